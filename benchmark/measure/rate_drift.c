#include "rate_drift.h"

#include "order.h"
#include "text.h"

#include <math.h>

/* Workers on a shared machine differ by less than this for no lasting reason. */
#define LEAST_DRIFT 0.1

/* For a drift inside each worker. */
enum { FEWEST_WORKERS = 3, FEWEST_SAMPLES = 6 };

/* Some of a worker's samples, in numbers that are in proportion to time. */
struct level {
    double fastest, typical, upper_quartile;
};

static double cost_at(const struct reading *reading, const double *samples, size_t count,
                      double share)
{
    const double value = quantile(samples, count, share);
    return reading->facts.work.unit ? value_cost(value, reading->facts.work.unit) : value;
}

static struct level level_between(const struct reading *reading, double from, double to)
{
    const struct numbers *samples = reading_samples(reading, OWN_FIGURE);
    const size_t first = (size_t)(from * (double)samples->count),
                 count = (size_t)(to * (double)samples->count) - first;
    const double *part = samples->items + first;
    return (struct level){cost_at(reading, part, count, 0), cost_at(reading, part, count, 0.5),
                          cost_at(reading, part, count, 0.75)};
}

static struct level level_of(const struct measurement *measurement, size_t worker)
{
    return level_between(&measurement->items[worker], 0, 1);
}

/* Even in its best moment, so that a burst of other work does not count. */
static bool is_slower(struct level level, struct level other)
{
    return level.fastest > (1 + LEAST_DRIFT) * other.upper_quartile;
}

/* How many of the latest workers are all slower than the first, or all faster than the first two.
 * A single slow start is no drift: it may have been disturbed. */
static size_t streak(const struct measurement *measurement)
{
    const size_t count = measurement->count;
    size_t slower = 0, faster = 0;
    while (slower + 1 < count &&
           is_slower(level_of(measurement, count - 1 - slower), level_of(measurement, 0)))
        slower++;
    while (faster + 2 < count &&
           is_slower(level_of(measurement, 0), level_of(measurement, count - 1 - faster)) &&
           is_slower(level_of(measurement, 1), level_of(measurement, count - 1 - faster)))
        faster++;
    return ocl_max(slower, faster);
}

bool rate_drift_is_in_doubt(const struct measurement *measurement)
{
    const size_t workers = streak(measurement);
    return workers > 0 && workers < DRIFT_WORKERS;
}

static double drift_between_workers(const struct measurement *measurement)
{
    if (streak(measurement) < DRIFT_WORKERS)
        return NAN;
    double latest[DRIFT_WORKERS];
    for (size_t i = 0; i < DRIFT_WORKERS; i++)
        latest[i] = level_of(measurement, measurement->count - 1 - i).typical;
    return median(latest, DRIFT_WORKERS) / level_of(measurement, 0).typical - 1;
}

/* The least by which a worker slowed down, if all did. A device that cools between workers shows
 * only this. */
static double drift_inside_workers(const struct measurement *measurement)
{
    if (measurement->count < FEWEST_WORKERS)
        return NAN;
    double least = INFINITY;
    for (size_t i = 0; i < measurement->count; i++) {
        const struct reading *reading = &measurement->items[i];
        if (reading_samples(reading, OWN_FIGURE)->count < FEWEST_SAMPLES)
            return NAN;
        const struct level early = level_between(reading, 0, 1.0 / 3),
                           late = level_between(reading, 2.0 / 3, 1);
        least = fmin(least, fmin(late.fastest / early.fastest, late.typical / early.typical) - 1);
    }
    return least > LEAST_DRIFT ? least : NAN;
}

void rate_drift_note(const struct measurement *measurement, struct result *result)
{
    const double between = drift_between_workers(measurement);
    result->drift = isnan(between) ? drift_inside_workers(measurement) : between;
    if (!isnan(result->drift))
        result->message =
            text_format("the rate drifted: %s took %.0f%% %s time than the first",
                        isnan(between) ? "each worker's last samples" : "the last workers",
                        100 * fabs(result->drift), result->drift > 0 ? "more" : "less");
}
