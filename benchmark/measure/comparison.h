/* One job in a paired run: both sides' readings, and the tests that make verdicts of them. */
#ifndef CLAFOUTIS_MEASURE_COMPARISON_H
#define CLAFOUTIS_MEASURE_COMPARISON_H

#include "measurement.h"
#include "session.h"

struct comparison {
    struct job *job;
    double threshold, false_alarm_rate;
    struct measurement sides[SIDE_COUNT];
    struct figure_test *tests; /* the variant's own figure, then its phases */
    size_t test_count;
    struct figure_test *stalls; /* the variant's own figure again, by its mean */
    size_t spoilt_pairs;        /* the baseline did not pass in them, though it had before */
};

/* Takes over a reading of each side. */
void comparison_add_pair(struct comparison *comparison, struct reading *tested,
                         struct reading *baseline);
/* Whether the variant's own figure has its verdict, no phase without one seems to have changed, and
 * nothing suspects a gross slowdown. */
bool comparison_is_settled(const struct comparison *comparison);
/* Whether any figure without a verdict looks grossly slower. */
bool comparison_suspects_slowdown(const struct comparison *comparison);
/* Whether the sides differ so much that precise samples add nothing. */
bool comparison_is_lopsided(const struct comparison *comparison);
/* Whether the pairs scatter enough for better samples to save some. */
bool comparison_is_noisy(const struct comparison *comparison);
/* The tested side's results, with verdicts. There must have been a pair. */
struct run comparison_results(struct comparison *comparison);
void comparison_free(struct comparison *comparison);

#endif
