/* The sequential test behind a paired verdict. docs/measuring.md gives the method. */
#ifndef CLAFOUTIS_MEASURE_VERDICT_H
#define CLAFOUTIS_MEASURE_VERDICT_H

#include "result.h"
#include "wager.h"

/* The chance of any "slower" or "faster" in one comparison of identical drivers. It keeps a
 * margin to the 1 in 100 that is promised. */
#define FALSE_ALARM_RATE 0.008
/* A change beyond this is gross. */
#define GROSS_CHANGE 0.25

/* The chance of a wrong call that is allowed in one direction, and how much the looks have used. */
struct error_budget {
    double total, spent;
};

struct sequential_test {
    double threshold; /* relative */
    struct error_budget false_alarm;
    double tested[MAX_PAIRS], baseline[MAX_PAIRS]; /* logarithms of costs */
    size_t pairs, next_look;
    struct wager wager;   /* on the differences of those logarithms; it shows "same" */
    enum verdict verdict; /* VERDICT_NONE while it is open */
    double change, change_low, change_high; /* relative; no interval (NaN) from too few pairs */
};

/* `false_alarm_rate` is this figure's share of FALSE_ALARM_RATE. */
void sequential_start(struct sequential_test *test, double threshold, double false_alarm_rate);
/* Adds one pair of workers' costs, in time for equal work, which may settle the verdict. */
void sequential_add(struct sequential_test *test, double tested, double baseline);
/* Whether every pair so far differs by far more than any noise between samples. */
bool sequential_is_lopsided(const struct sequential_test *test);
/* How many gross outliers in one direction withhold a "same" that the other pairs show. */
size_t sequential_outliers_against_same(const struct sequential_test *test);
/* Whether the pairs scatter enough for better samples to save some. */
bool sequential_is_noisy(const struct sequential_test *test);
/* Whether it is open, and the pairs so far put the change at a gross slowdown. Such a test gets
 * more pairs whatever the time, as it must not end "unsure". */
bool sequential_suspects_slowdown(const struct sequential_test *test);
/* Whether it is open, and the pairs point to a change, on evidence as weak as that for "same". */
bool sequential_suggests_change(const struct sequential_test *test);
/* Settles it, as "unsure" if need be. */
void sequential_finish(struct sequential_test *test);

#endif
