#include "contest.h"

#include "text.h"

#include <math.h>
#include <stdlib.h>

/* A disturbance only ever adds time, so a process is judged by its quicker samples. */
#define UNDISTURBED_QUANTILE 0.25

struct figure_test {
    char *phase; /* "" for the variant's own figure, which comes first */
    struct sequential_test test;
};

/* The variant's own figure gets half of the error rate, and its phases share the rest. */
static void start_tests(struct contest *contest)
{
    const struct series_list *figures = &contest->sides[SIDE_TESTED].series;
    const size_t phases = figures->count - 1;
    contest->tests = allocate(phases + 1, sizeof *contest->tests);
    for (size_t i = 0; i < figures->count; i++) {
        const char *phase = figures->items[i].phase;
        const double share = *phase ? 0.5 / (double)phases : phases ? 0.5 : 1;
        struct figure_test *figure = &contest->tests[contest->test_count++];
        figure->phase = text_copy(phase);
        sequential_start(&figure->test, contest->threshold, share * contest->false_alarm_rate);
    }
}

void contest_add_pair(struct contest *contest, const struct trial trials[SIDE_COUNT])
{
    for (size_t side = 0; side < SIDE_COUNT; side++)
        measurement_add(&contest->sides[side], &trials[side]);
    if (!contest->tests)
        start_tests(contest);
    for (struct figure_test *figure = contest->tests; figure < contest->tests + contest->test_count;
         figure++) {
        double costs[SIDE_COUNT];
        for (size_t side = 0; side < SIDE_COUNT; side++)
            costs[side] = measurement_cost(&contest->sides[side], &trials[side], figure->phase,
                                           UNDISTURBED_QUANTILE);
        if (costs[SIDE_TESTED] > 0 && costs[SIDE_BASELINE] > 0)
            sequential_add(&figure->test, costs[SIDE_TESTED], costs[SIDE_BASELINE]);
    }
}

bool contest_is_settled(const struct contest *contest)
{
    return contest->tests && contest->tests->test.verdict != VERDICT_NONE;
}

bool contest_looks_gross(const struct contest *contest)
{
    return contest->tests && sequential_is_lopsided(&contest->tests->test);
}

static void add_verdict(struct result *result, const struct result *baseline,
                        struct sequential_test *test)
{
    sequential_finish(test);
    result->verdict = test->verdict;
    result->change = test->change;
    result->change_low = test->change_low;
    result->change_high = test->change_high;
    result->baseline_value = baseline->value;
    result->baseline_samples = samples_copy(&baseline->samples);
    if (!text_equal(result->work, baseline->work))
        result->message = text_copy("the case chose another kernel or size for each driver");
    else if (test->verdict == VERDICT_UNSURE)
        result->message = text_format("%zu pairs did not settle it%s", test->pairs,
                                      result->phase ? "" : "; --max-time allows more");
}

struct run contest_results(struct contest *contest)
{
    struct run tested = measurement_results(&contest->sides[SIDE_TESTED], contest->job->variant);
    struct run baseline =
        measurement_results(&contest->sides[SIDE_BASELINE], contest->job->variant);
    for (size_t i = 0; i < contest->test_count; i++)
        for (size_t j = 0; j < baseline.count; j++)
            if (text_equal(tested.results[i].name, baseline.results[j].name))
                add_verdict(&tested.results[i], &baseline.results[j], &contest->tests[i].test);
    run_free(&baseline);
    return tested;
}

void contest_free(struct contest *contest)
{
    for (size_t side = 0; side < SIDE_COUNT; side++)
        measurement_free(&contest->sides[side]);
    for (size_t i = 0; i < contest->test_count; i++)
        free(contest->tests[i].phase);
    free(contest->tests);
}
