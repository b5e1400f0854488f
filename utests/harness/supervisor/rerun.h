/* --rerun: what failed in an earlier run. */
#ifndef CLAFOUTIS_SUPERVISOR_RERUN_H
#define CLAFOUTIS_SUPERVISOR_RERUN_H

#include "words.h"

#include <stdint.h>

/* The variants that made the run in a results file fail; `seed` becomes that run's. If there are
 * none it ends the program, with status 0 only if that run was complete. A `*via` of NULL becomes
 * that run's form. */
struct words rerun_names(const char *path, const char *runner, uint64_t *seed, const char **via);

#endif
