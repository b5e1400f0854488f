#ifndef CLAFOUTIS_GENERATOR_TRIAL_H
#define CLAFOUTIS_GENERATOR_TRIAL_H

#include "script.h"

/* Runs a valid script on the device. Returns NULL if the results are right, and else a list of
 * wrong ones, as lines of a comment. If the driver does not come back, the script stays behind as
 * a reproducer of the kind STOPPED. */
const char *trial_run(const struct script *script);

#endif
