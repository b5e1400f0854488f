/* The sequential test behind a paired verdict. docs/measuring.md gives the method. */
#ifndef CLAFOUTIS_MEASURE_VERDICT_H
#define CLAFOUTIS_MEASURE_VERDICT_H

#include "result.h"

/* The chance of any "slower" or "faster" in one comparison of identical drivers. It keeps a
 * margin to the 1 in 100 that is promised. */
#define FALSE_ALARM_RATE 0.008

enum { MAX_PAIRS = 300 };

struct error_budget {
    double total, spent; /* for one direction */
};

struct sequential_test {
    double threshold; /* relative */
    struct error_budget alarm, sameness;
    double tested[MAX_PAIRS], baseline[MAX_PAIRS]; /* logarithms of times */
    size_t pairs, next_look;
    enum verdict verdict;                   /* VERDICT_NONE while it is open */
    double change, change_low, change_high; /* relative; no interval (NaN) from too few pairs */
};

/* `false_alarm_rate` is this figure's share of FALSE_ALARM_RATE. */
void sequential_start(struct sequential_test *test, double threshold, double false_alarm_rate);
/* Adds the times of one pair of processes, which may settle the verdict. */
void sequential_add(struct sequential_test *test, double tested, double baseline);
/* Whether every pair so far differs grossly in one direction, so that precision adds nothing. */
bool sequential_looks_gross(const struct sequential_test *test);
/* Settles it, as "unsure" if need be. */
void sequential_finish(struct sequential_test *test);

#endif
