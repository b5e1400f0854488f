/* Writing into a saved case what its kernel gives on this driver. */
#ifndef CLAFOUTIS_REPLAY_SAVED_OUTPUTS_H
#define CLAFOUTIS_REPLAY_SAVED_OUTPUTS_H

#include "saved_launch.h"

/* Launches the kernel several times. A memory that expects nothing yet gets the first output, and
 * one whose output differs is marked as varying, which ends in a skip that says so. */
void saved_outputs_settle(const struct saved_launch *launch);

#endif
