/* Finds the lasting steps in a noisy series. */
#ifndef CLAFOUTIS_TRACK_STEPS_H
#define CLAFOUTIS_TRACK_STEPS_H

#include <stddef.h>

/* In a shorter series, only a gross step is sure to show. */
enum { ENOUGH_OBSERVATIONS = 8 };

struct observation {
    double cost;   /* positive, and proportional to time */
    size_t commit; /* no step falls between neighbours with the same one */
    double width;  /* of its interval, in logarithms; 0 in a series without intervals */
};

/* From a comparison's relative change and its interval, which may be NaN. */
struct observation observe_ratio(double change, double low, double high, size_t commit);

/* Observations [first, at) lie at one level, and [at, end) at another. */
struct step {
    size_t first, at, end;
    size_t earliest, latest; /* `at` is the likeliest of these places */
    double before, after;    /* the median costs */
};

/* Returns the steps, in order, to be freed. `threshold` is the smallest relative one to report. */
struct step *steps_find(const struct observation *series, size_t length, double threshold,
                        size_t *count);

#endif
