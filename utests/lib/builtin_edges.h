/* The values of a type at which functions change their ways. */
#ifndef CLAFOUTIS_LIB_BUILTIN_EDGES_H
#define CLAFOUTIS_LIB_BUILTIN_EDGES_H

#include "utests/lib/types.h"

/* The most telling come first, so that a function of several operands can cross the first few. */
struct ocl_edges {
    size_t count;
    ocl_real values[512];
};

const struct ocl_edges *ocl_edges_of(const struct ocl_type *type);

#endif
