/* Verdicts on figures that were measured at different times, so that the machine may have
 * drifted in between. */
#ifndef CLAFOUTIS_TRACK_DRIFT_H
#define CLAFOUTIS_TRACK_DRIFT_H

#include "run.h"

/* Two figures for the same work on the same hardware. */
struct pair {
    const struct result *before;
    struct result *after;
};

/* Sets the change, its interval and the verdict of each `after`, which belongs to `new_run`. */
void drift_judge(const struct run *old_run, const struct run *new_run, const struct pair *pairs,
                 size_t count, double threshold);

#endif
