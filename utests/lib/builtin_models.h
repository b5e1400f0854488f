/* The host models that several tables of built-in functions share. */
#ifndef CLAFOUTIS_LIB_BUILTIN_MODELS_H
#define CLAFOUTIS_LIB_BUILTIN_MODELS_H

#include "utests/lib/builtin_row.h"

ocl_builtin_model ocl_model_powr, ocl_model_quotient;
ocl_real ocl_model_rsqrt(ocl_real x);

/* The fields of remquo's row. Only seven bits of its quotient are required. */
#define OCL_REMQUO(space)                                                                          \
    "gentype remquo(gentype, gentype, " space " intn *)",                                          \
        .expression = "remquo(x, y, out); *out %= 128", .binary = remainderl,                      \
        .stored = ocl_model_quotient

#endif
