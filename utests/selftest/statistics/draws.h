/* What the tests of statistics share: seeded random numbers, and bounds on a rate. */
#ifndef CLAFOUTIS_SELFTEST_DRAWS_H
#define CLAFOUTIS_SELFTEST_DRAWS_H

#include "hash.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>

static uint64_t state = 1;
static int failures;

static inline double draw_unit(void)
{
    return random_unit(&state);
}

static inline double draw_normal(void)
{
    const double radius = sqrt(-2 * log(1 - draw_unit()));
    return radius * cos(2 * M_PI * draw_unit());
}

static inline void expect(const char *setting, const char *what, double value, double least,
                          double most)
{
    const bool holds = value >= least && value <= most + 1e-9;
    printf("%s %s: %s is %.4g, wanted %g to %g\n", holds ? "ok  " : "FAIL", setting, what, value,
           least, most);
    failures += !holds;
}

#endif
