#ifndef CLAFOUTIS_GENERATOR_SHRINK_H
#define CLAFOUTIS_GENERATOR_SHRINK_H

#include "script.h"

/* Replaces the script with ever simpler valid ones for which `fails` holds, calling that at most
 * `attempts` times. Returns false if it ran out of attempts. */
bool script_shrink(struct script *script, bool (*fails)(const struct script *), size_t attempts);

#endif
