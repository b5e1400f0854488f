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

/* Both are relative. */
struct tolerance {
    double threshold; /* the smallest change to report */
    double drift;     /* how far the host may drift unseen */
};

#define DEFAULT_TOLERANCE ((struct tolerance){.threshold = 0.1, .drift = 0.6})

/* Whether its host had more work than cores. */
bool run_was_overloaded(const struct run *run);

/* Sets the change, its interval and the verdict of each `after`, which belongs to `new_run`. */
void drift_judge(const struct run *old_run, const struct run *new_run, const struct pair *pairs,
                 size_t count, struct tolerance tolerance);

#endif
