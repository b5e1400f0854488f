/* A run that could not run must not leave an earlier run's results to be taken for its own. */
#ifndef CLAFOUTIS_SUPERVISOR_STALE_OUTPUTS_H
#define CLAFOUTIS_SUPERVISOR_STALE_OUTPUTS_H

/* If this program exits with 2 and has not written the command line's --json or --junit file, an
 * earlier run's file of that name becomes NAME.stale. Any other file is left alone. */
void stale_outputs_guard(int argc, char **argv);

#endif
