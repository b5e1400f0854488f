#include "comparison.h"

#include "levels.h"
#include "result_checks.h"
#include "text.h"
#include "verdict.h"

#include <math.h>
#include <stdlib.h>

/* The part of a job's false alarms that goes to the test for stalls. */
#define STALLS_SHARE (1.0 / 16)

struct figure_test {
    const char *phase;
    enum statistic statistic;
    struct sequential_test test;
};

/* The variant's own figure gets half of the false alarms, and its phases share the rest. */
static void start_tests(struct comparison *comparison, const struct reading *first)
{
    const size_t count = comparison->test_count = first->series.count;
    comparison->tests = allocate(count, sizeof *comparison->tests);
    for (size_t i = 0; i < count; i++) {
        struct figure_test *figure = &comparison->tests[i];
        const double share = i ? 0.5 / (double)(count - 1) : count > 1 ? 0.5 : 1;
        figure->phase = first->series.items[i].phase;
        figure->statistic = STATISTIC_LOWER_QUARTILE;
        sequential_start(&figure->test, comparison->threshold,
                         share * (1 - STALLS_SHARE) * comparison->false_alarm_rate);
    }
    comparison->stalls = allocate(1, sizeof *comparison->stalls);
    comparison->stalls->phase = OWN_FIGURE;
    comparison->stalls->statistic = STATISTIC_MEAN;
    /* Twice the share, as only its "slower" is ever reported. */
    sequential_start(&comparison->stalls->test, fmax(comparison->threshold, GROSS_CHANGE),
                     2 * STALLS_SHARE * comparison->false_alarm_rate);
}

/* Numbers in proportion to the time for one unit of work, to be freed. The test for stalls gets
 * only their mean. */
static struct numbers costs_of(const struct reading *reading, const struct figure_test *figure)
{
    const struct work *work = &reading->facts.work;
    const struct numbers *samples = reading_samples(reading, figure->phase);
    const bool is_mean = figure->statistic == STATISTIC_MEAN;
    struct numbers costs = {0};
    for (size_t i = 0; samples && i < (is_mean ? 1 : samples->count); i++) {
        const double value =
            is_mean ? reading_statistic(reading, figure->phase, STATISTIC_MEAN) : samples->items[i];
        APPEND(costs.items, costs.count,
               work->unit && text_equal(figure->phase, OWN_FIGURE) ? value_cost(value, work->unit)
                                                                   : value / work_amount(work));
    }
    return costs;
}

static void add_costs(struct figure_test *figure, const struct reading *tested,
                      const struct reading *baseline)
{
    struct numbers tested_costs = costs_of(tested, figure),
                   baseline_costs = costs_of(baseline, figure);
    if (tested_costs.count && baseline_costs.count) {
        const struct levels levels = levels_of(&tested_costs, &baseline_costs);
        sequential_add(&figure->test, levels.tested, levels.baseline);
    }
    free(tested_costs.items);
    free(baseline_costs.items);
}

void comparison_add_pair(struct comparison *comparison, struct reading *tested,
                         struct reading *baseline)
{
    if (!comparison->tests)
        start_tests(comparison, tested);
    /* Nothing says how a phase's time follows the amount of work, so it needs equal amounts. */
    const bool equal_work = work_amount(&tested->facts.work) == work_amount(&baseline->facts.work);
    for (size_t i = 0; i < (equal_work ? comparison->test_count : 1); i++)
        add_costs(&comparison->tests[i], tested, baseline);
    add_costs(comparison->stalls, tested, baseline);
    measurement_add(&comparison->sides[SIDE_TESTED], tested);
    measurement_add(&comparison->sides[SIDE_BASELINE], baseline);
}

/* The test whose verdict the variant's own figure gets. */
static struct figure_test *deciding_test(const struct comparison *comparison)
{
    const bool only_stalls = comparison->stalls->test.verdict == VERDICT_SLOWER &&
                             comparison->tests->test.verdict != VERDICT_SLOWER;
    return only_stalls ? comparison->stalls : comparison->tests;
}

bool comparison_suspects_slowdown(const struct comparison *comparison)
{
    if (!comparison->tests)
        return false;
    const bool is_slower = deciding_test(comparison)->test.verdict == VERDICT_SLOWER;
    for (size_t i = is_slower; i < comparison->test_count; i++)
        if (sequential_suspects_slowdown(&comparison->tests[i].test))
            return true;
    return !is_slower && sequential_suspects_slowdown(&comparison->stalls->test);
}

bool comparison_is_settled(const struct comparison *comparison)
{
    if (comparison->sides[SIDE_TESTED].count >= MAX_PAIRS)
        return true;
    for (size_t i = 1; i < comparison->test_count; i++)
        if (sequential_suggests_change(&comparison->tests[i].test))
            return false;
    return comparison->tests && deciding_test(comparison)->test.verdict != VERDICT_NONE &&
           !comparison_suspects_slowdown(comparison);
}

bool comparison_is_lopsided(const struct comparison *comparison)
{
    return comparison->tests && sequential_is_lopsided(&comparison->tests->test);
}

bool comparison_is_noisy(const struct comparison *comparison)
{
    return comparison->tests && sequential_is_noisy(&comparison->tests->test);
}

static char *explain_unsure(const struct sequential_test *test)
{
    const size_t outliers = sequential_outliers_against_same(test);
    const char *hint = test->pairs < MAX_PAIRS ? "; --max-time allows more" : "";
    if (outliers)
        return text_format("%zu of %zu pairs differ grossly in one direction, so some processes "
                           "may have changed%s",
                           outliers, test->pairs, hint);
    return text_format("%zu pair%s did not settle it%s", test->pairs, test->pairs > 1 ? "s" : "",
                       hint);
}

static struct result result_with_verdict(const struct comparison *comparison,
                                         struct figure_test *figure)
{
    const struct variant *variant = comparison->job->variant;
    struct result result = measurement_result(&comparison->sides[SIDE_TESTED], variant,
                                              figure->phase, figure->statistic);
    struct sequential_test *test = &figure->test;
    if (!test->pairs) {
        result.message = text_copy("no verdict: the case gave the baseline other work");
        return result;
    }
    struct result baseline = measurement_result(&comparison->sides[SIDE_BASELINE], variant,
                                                figure->phase, figure->statistic);
    /* A phase gets pairs of its own only while it seems to have changed. Any other was never put
     * to the question, so it is not "unsure". */
    const bool is_pursued =
        !result.phase || sequential_suggests_change(test) || sequential_suspects_slowdown(test);
    sequential_finish(test);
    result.verdict = test->verdict == VERDICT_UNSURE && !is_pursued ? VERDICT_NONE : test->verdict;
    result.change = test->change;
    result.change_low = test->change_low;
    result.change_high = test->change_high;
    /* The change is taken within pairs, so the machine's drift cancels. A median of the baseline's
     * own samples would keep that drift, and disagree with it. */
    result.baseline_value = unit_seconds(result.unit) > 0 ? result.value / (1 + test->change)
                                                          : result.value * (1 + test->change);
    result.baseline_samples = samples_copy(&baseline.samples);
    if (figure == comparison->stalls)
        result.message = text_copy("it stalls now and then; these figures are means");
    else if (!text_equal(result.work, baseline.work))
        result.message = text_copy("the case chose another kernel or size for each driver");
    else if (result.verdict == VERDICT_NONE)
        result.message = text_copy("its variant's pairs are too few for a verdict on it");
    else if (result.verdict == VERDICT_UNSURE)
        result.message = explain_unsure(test);
    result_free(&baseline);
    return result;
}

/* A case leaves out the checks of a feature that the driver lacks. */
static void note_lost_checks(struct result *result, const struct checks *baseline)
{
    for (size_t i = 0; i < baseline->count; i++) {
        const char *name = baseline->items[i].name;
        if (*name && !checks_find(&result->checks, name)) {
            result->regressed = true;
            text_replace(&result->message,
                         text_format("its check %s runs only on the baseline", name));
        }
    }
}

struct run comparison_results(struct comparison *comparison)
{
    struct run results = {0};
    struct result *own =
        run_add(&results, result_with_verdict(comparison, deciding_test(comparison)));
    note_lost_checks(own, &comparison->sides[SIDE_BASELINE].items->checks);
    for (size_t i = 1; i < comparison->test_count; i++)
        run_add(&results, result_with_verdict(comparison, &comparison->tests[i]));
    return results;
}

void comparison_free(struct comparison *comparison)
{
    for (size_t side = 0; side < SIDE_COUNT; side++)
        measurement_free(&comparison->sides[side]);
    free(comparison->tests);
    free(comparison->stalls);
}
