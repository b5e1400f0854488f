/* Generators: variants that make up their work from a seed. --fuzz tries new seeds on them, and
 * shrinks one that fails by running it again with fewer of its parts. See docs/fuzzing.md. */
#ifndef CLAFOUTIS_API_FUZZ_H
#define CLAFOUTIS_API_FUZZ_H

#include "case.h"

/* In the block after OCL_CASE: the variants that are declared with this name, which ends in
 * "{seed}", are a generator's fixed seeds. Any other seed can then be run by name, and their random
 * input depends on that seed alone. --fuzz divides its time among generators by their `share`. */
void ocl_fuzzable(const char *name, unsigned share);

/* Whether this part of the work, such as a statement or a call, is to be kept. Generate all of the
 * work first, so that a part's number does not depend on what is dropped. Give neighbouring parts
 * neighbouring numbers, and do not ask about a part that has gone with another. Any parts may be
 * dropped; if those that are left make no legal work, call ocl_skip. */
bool ocl_keeps_part(size_t number);

/* Call this after the last question and before the driver gets the work. `traits` are words, with
 * spaces between, for what the kept parts hold: "barrier loop double". They may repeat, and NULL is
 * none. Two shrunk failures are merged if they end alike, and one has all the other's traits. */
void ocl_parts_chosen(const char *traits);

#endif
