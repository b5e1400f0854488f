/* What mapping a buffer and mapping an image have in common. */
#ifndef CLAFOUTIS_CASES_MAPPING_H
#define CLAFOUTIS_CASES_MAPPING_H

#include "pitched.h"

enum { MAP_MODES = 4 };

extern const struct map_mode {
    const char *name;
    cl_map_flags flags;
} map_modes[MAP_MODES];

/* Does all that `flags` allow with a mapped region: compares it with the model, then stores
 * `fresh`, which is tightly packed, in both. */
void use_mapping(cl_map_flags flags, struct pitched mapped, struct pitched expected,
                 const size_t region[3], void *fresh);
void unmap_in_turn(cl_mem object, void *mapped, size_t turn);

#endif
