/* The values of a type at which functions change their ways. */
#ifndef CLAFOUTIS_BUILTIN_EDGES_H
#define CLAFOUTIS_BUILTIN_EDGES_H

#include "types.h"

/* The most telling come first, so that a function of several operands can cross the first few. */
struct builtin_edges {
    size_t count;
    real values[512];
};

const struct builtin_edges *builtin_edges_of(const struct builtin_type *type);

#endif
