/* A run that ends badly must not leave an earlier run's results to be taken for its own. */
#ifndef CLAFOUTIS_SUPERVISOR_STALE_OUTPUTS_H
#define CLAFOUTIS_SUPERVISOR_STALE_OUTPUTS_H

#include "about.h"

/* If this program exits with 2 and has not written the command line's --json or --junit file, an
 * earlier run's file of that name becomes NAME.stale. Any other file is left alone. */
void stale_outputs_guard(int argc, char **argv);
/* For a run that is starting, and may be killed: such a file is kept as NAME.stale, and its place
 * is taken by an incomplete run without results. */
void stale_outputs_replace(const struct about *about);
/* Once this run's files are written, removes what that kept. */
void stale_outputs_remove(void);

#endif
