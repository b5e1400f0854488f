/* No one quantile suits every benchmark. A busy host only adds to a kernel's time, so its quiet
 * samples are the lowest; a launch is now and then twice as fast, when no thread has to be woken.
 * So the sides are compared at many quantiles, and those count most around which the samples of
 * both lie close together. */
#include "levels.h"

#include "order.h"

#include <math.h>

#define QUANTILE_STEP 0.05
/* Samples that differ by less than this, relatively, are as close as any. */
#define LEAST_WIDTH 0.004

/* In steps: the highest quantile that counts, and how far to each side the neighbours of one reach.
 * Those of the lowest cover over a quarter of the samples, so a few that a slowdown spares cannot
 * outweigh the rest. */
enum { HIGHEST = 13, REACH = 3 };

struct quantiles {
    double logarithms[HIGHEST + REACH + 1];
};

static struct quantiles quantiles_of(struct numbers *samples)
{
    struct quantiles all;
    sort_numbers(samples->items, samples->count);
    for (int i = 0; i <= HIGHEST + REACH; i++)
        all.logarithms[i] =
            log(quantile_of_sorted(samples->items, samples->count, i * QUANTILE_STEP));
    return all;
}

static double width_around(const struct quantiles *all, int step)
{
    return all->logarithms[step + REACH] - all->logarithms[step - REACH];
}

struct levels levels_of(struct numbers *tested, struct numbers *baseline)
{
    const struct quantiles of_tested = quantiles_of(tested), of_baseline = quantiles_of(baseline);
    struct levels sums = {0};
    double weights = 0;
    for (int i = REACH; i <= HIGHEST; i++) {
        const double width =
            width_around(&of_tested, i) + width_around(&of_baseline, i) + LEAST_WIDTH;
        const double weight = 1 / (width * width);
        sums.tested += weight * of_tested.logarithms[i];
        sums.baseline += weight * of_baseline.logarithms[i];
        weights += weight;
    }
    return (struct levels){exp(sums.tested / weights), exp(sums.baseline / weights)};
}
