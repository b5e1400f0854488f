/* One variant's paired comparison: both sides' samples, and a test for each of its figures. */
#ifndef CLAFOUTIS_MEASURE_CONTEST_H
#define CLAFOUTIS_MEASURE_CONTEST_H

#include "measurement.h"
#include "session.h"
#include "verdict.h"

struct contest {
    struct job *job;
    double threshold, false_alarm_rate;
    struct measurement sides[SIDE_COUNT];
    struct figure_test *tests;
    size_t test_count;
};

/* Both trials must have passed. */
void contest_add_pair(struct contest *contest, const struct trial trials[SIDE_COUNT]);
/* Whether the variant's own figure has its verdict. Its phases get what the same pairs show. */
bool contest_is_settled(const struct contest *contest);
bool contest_looks_gross(const struct contest *contest);
/* The tested side's results, with verdicts. */
struct run contest_results(struct contest *contest);
void contest_free(struct contest *contest);

#endif
