/* What a function is called with: edge values, crossed; then random values that are the same on
 * every run, so that a fault they find is always found; then some that depend on the seed. A
 * function of one half gets every half in place of the fixed random values. */
#ifndef CLAFOUTIS_LIB_BUILTIN_INPUTS_H
#define CLAFOUTIS_LIB_BUILTIN_INPUTS_H

#include "utests/lib/builtin_kernel.h"

/* Inputs come in blocks, which hold whole vectors of every width. */
enum { OCL_BUILTIN_BLOCK = 48 };

struct ocl_builtin_inputs {
    size_t count, seeded;                 /* the last `seeded` depend on the seed */
    ocl_real *operands[OCL_MAX_OPERANDS]; /* NULL beyond the function's arity */
};

struct ocl_builtin_inputs ocl_builtin_make_inputs(const struct ocl_signature *signature);

#endif
