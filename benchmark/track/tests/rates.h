/* Seeded noise, and checks of how often something happens. */
#ifndef CLAFOUTIS_TRACK_TESTS_RATES_H
#define CLAFOUTIS_TRACK_TESTS_RATES_H

#include "hash.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>

static uint64_t seed = 1;
static int failures;

static inline bool chance(double probability)
{
    return random_unit(&seed) < probability;
}

static inline double normal(void)
{
    const double radius = sqrt(-2 * log(1 - random_unit(&seed)));
    return radius * cos(2 * M_PI * random_unit(&seed));
}

static inline void expect_rate(const char *what, double rate, double least, double most)
{
    const bool met = rate >= least && rate <= most;
    printf("%s %6.2f%% (%g%% to %g%%)  %s\n", met ? "ok  " : "FAIL", 100 * rate, 100 * least,
           100 * most, what);
    failures += !met;
}

#endif
