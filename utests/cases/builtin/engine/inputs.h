/* What a function is called with: edge values, crossed; then random values that are the same on
 * every run, so that a fault they find is always found; then some that depend on the seed. */
#ifndef CLAFOUTIS_BUILTIN_INPUTS_H
#define CLAFOUTIS_BUILTIN_INPUTS_H

#include "signature.h"

struct builtin_inputs {
    size_t count;
    real *operands[BUILTIN_MAX_OPERANDS]; /* zeros beyond the function's arity */
};

struct builtin_inputs builtin_make_inputs(const struct builtin_signature *signature);

#endif
