/* The readings of one job on one driver, and the results that they make. Start from {0}. */
#ifndef CLAFOUTIS_MEASURE_MEASUREMENT_H
#define CLAFOUTIS_MEASURE_MEASUREMENT_H

#include "reading.h"
#include "run.h"
#include "selection.h"

struct measurement {
    struct reading *items; /* one from each worker */
    size_t count;
};

/* Takes over the reading, which is of an attempt that passed, and leaves it empty. */
void measurement_add(struct measurement *measurement, struct reading *reading);
/* The batch size that further workers keep to; 0 before the first. */
size_t measurement_batch(const struct measurement *measurement);
double measurement_duration(const struct measurement *measurement);
/* The result of one phase, or OWN_FIGURE. Its figure is the median of each worker's `statistic`. */
struct result measurement_result(const struct measurement *measurement,
                                 const struct variant *variant, const char *phase,
                                 enum statistic statistic);
/* The variant's result, then its phases', by medians. */
struct run measurement_results(const struct measurement *measurement,
                               const struct variant *variant);
void measurement_free(struct measurement *measurement);

/* The first count that the work declares; 1 if it has none. */
double work_amount(const struct work *work);
/* What to hold against a ceiling's figure in `unit`; NaN if the work has no such count. */
double work_rate(const struct work *work, double seconds, const char *unit);

#endif
