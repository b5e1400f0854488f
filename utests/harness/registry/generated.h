/* The variants of a generator, of which there is one for every seed and choice of parts. */
#ifndef CLAFOUTIS_REGISTRY_GENERATED_H
#define CLAFOUTIS_REGISTRY_GENERATED_H

#include "parts.h"
#include "selection.h"

/* `sibling` is any variant of the same generator. With NULL for `kept`, it has all its parts. */
struct variant generated_variant(const struct variant *sibling, uint64_t seed,
                                 const struct parts *kept);
/* A copy that lasts as long as the program, for a job. */
const struct variant *generated_keep(const struct variant *variant);
/* To be freed with variant_free. */
struct variant variant_copy(const struct variant *variant);
/* False if no generator has a variant of this name. */
bool generated_find(const char *name, struct variant *variant);

#endif
