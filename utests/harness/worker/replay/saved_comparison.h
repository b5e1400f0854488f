/* Comparing a memory with what a saved case expects of it. */
#ifndef CLAFOUTIS_REPLAY_SAVED_COMPARISON_H
#define CLAFOUTIS_REPLAY_SAVED_COMPARISON_H

#include "saved_launch.h"

/* Tallies the numbers that differ by more than that share of their tolerance, and returns how many
 * numbers the memory has. */
size_t saved_compare(const struct saved_launch *launch, const struct live_memory *memory,
                     const char *actual, double share, struct ocl_tally *tally);

#endif
