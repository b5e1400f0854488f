#ifndef CLAFOUTIS_GENERATOR_GROW_H
#define CLAFOUTIS_GENERATOR_GROW_H

#include "script.h"

enum { FEWEST_ITEMS = 4 };

/* A valid script. It depends on the seed alone, unless that asks for groups of over `most_items`,
 * which is at least FEWEST_ITEMS. */
struct script script_grow(uint64_t seed, size_t most_items);

#endif
