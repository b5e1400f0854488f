/* The cases linked into this program, and their variants for one runner. */
#ifndef CLAFOUTIS_REGISTRY_REGISTRY_H
#define CLAFOUTIS_REGISTRY_REGISTRY_H

#include "utests/api/case.h"

struct registered_case {
    struct ocl_case declared;
    struct ocl_variant *variants; /* `name` is whole, and may hold "{n}": "vector_add/{n}" */
    size_t variant_count;
    bool variants_known;
};

/* Sorts the cases by name, so that an index means the same in every process. */
void registry_open(enum ocl_runner runner);
enum ocl_runner registry_runner(void);
size_t registry_count(void);
/* A case declares its variants when it is first asked for. */
const struct registered_case *registry_case(size_t index);

#endif
