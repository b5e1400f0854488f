/* The checked samples of one variant on one driver, from several processes. Start from {0}. */
#ifndef CLAFOUTIS_MEASURE_MEASUREMENT_H
#define CLAFOUTIS_MEASURE_MEASUREMENT_H

#include "run.h"
#include "trial.h"

struct measurement {
    struct series_list series;
    struct facts facts; /* like the checks and the output, from the first process */
    struct checks checks;
    char *output;
    size_t processes, batch;
    double duration;
};

/* The trial must have passed. */
void measurement_add(struct measurement *measurement, const struct trial *trial);
/* A quantile of a trial's samples of `phase`, as a number that is proportional to time. */
double measurement_cost(const struct measurement *measurement, const struct trial *trial,
                        const char *phase, double share);
/* The variant's result, then its phases'. */
struct run measurement_results(const struct measurement *measurement,
                               const struct variant *variant);
/* What to hold against a ceiling's figure in `unit`; NaN if the work has no such count. */
double measurement_rate(const struct measurement *measurement, double seconds, const char *unit);
void measurement_free(struct measurement *measurement);

#endif
