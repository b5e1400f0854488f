/* Compares two stored runs. */
#ifndef CLAFOUTIS_TRACK_COMPARISON_H
#define CLAFOUTIS_TRACK_COMPARISON_H

#include "drift.h"

/* The new run as a comparison with the old; each must be free of repeats. Dies if they are of
 * different runners or hardware, or share no name.
 *
 * A result fails the comparison only if it is slower or newly broken. One that appeared, changed
 * status or can have no verdict says so in its message, and one that vanished is a skip. */
struct run comparison_of(const struct run *old_run, const struct run *new_run,
                         struct tolerance tolerance);

bool run_is_comparison(const struct run *run);
/* Like run_read_distinct, but without a comparison's stand-ins for results that vanished, and
 * without its tolerance of old failures. */
struct run run_read_own(const char *path);

#endif
