/* The environment variables that can change what a driver does. */
#ifndef CLAFOUTIS_SUPERVISOR_VARIABLES_H
#define CLAFOUTIS_SUPERVISOR_VARIABLES_H

#include "words.h"

#include <stdint.h>

/* Those of this process, as "K=V", less any that `overridden` sets. To be freed. */
struct words variables_inherited(const struct words *overridden);
/* Of those among them that may change a compiled kernel; 0 if there are none. */
uint64_t variables_hash_for_cache(const struct words *inherited);
/* Adds each "K=V" to a result's `environment`. */
void variables_record(struct named_texts *environment, const struct words *settings);

/* Adds "K=V" to the settings, unless they or the user's environment have K already. */
void variables_add_default(struct words *settings, const char *name, const char *value);
/* The same for each variable that tells a driver where to keep its compiled kernels. */
void variables_add_caches(struct words *settings, const char *folder);
/* Sets each "K=V" in this process, and unsets each "K". True if that changed anything. */
bool variables_apply(const struct words *settings);

#endif
