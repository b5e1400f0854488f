#ifndef CLAFOUTIS_GENERATOR_GROW_H
#define CLAFOUTIS_GENERATOR_GROW_H

#include "script.h"

/* A valid script that depends on the seed alone. */
struct script script_grow(uint64_t seed);

#endif
