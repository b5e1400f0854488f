/* How often steps_find is right, on seeded series. */
#include "die.h"
#include "rates.h"
#include "steps.h"

#include <stdlib.h>

enum { MAX_LENGTH = 2000, POINTS_A_SCENARIO = 100000 };

struct scenario {
    const char *name;
    size_t length;
    double noise;
    double outlier_share, outlier; /* the factor on one; 0 for 1.3 or its reciprocal */
    double wander;                 /* the noise that lingers from run to run */
    size_t at, until;              /* the runs with the factor `step`; `until` may be 0 */
    double step;
    size_t runs_a_commit;
    double least; /* the share of series in which exactly the planted steps are found */
};

#define NOISY .noise = 0.03, .outlier_share = 0.05, .outlier = 1.3

static const struct scenario scenarios[] = {
    {"10% step, 16 runs before and 8 after", 24, NOISY, .at = 16, .step = 1.1, .least = 0.9},
    {"10% step, 32 runs before and 8 after", 40, NOISY, .at = 32, .step = 1.1, .least = 0.9},
    {"10% step, 192 runs before and 8 after", 200, NOISY, .at = 192, .step = 1.1, .least = 0.9},
    {"10% step down, 8 runs after", 60, NOISY, .at = 52, .step = 0.9, .least = 0.9},
    {"10% step, a tenth are outliers either way", 60, .noise = 0.03, .outlier_share = 0.1, .at = 52,
     .step = 1.1, .least = 0.9},
    {"10% step that is undone after 20 runs", 100, NOISY, .at = 40, .until = 60, .step = 1.1,
     .least = 0.9},
    {"doubling, 4 runs after", 30, .noise = 0.03, .at = 26, .step = 2, .least = 0.98},
    {"step without noise, 3 runs a side", 6, .at = 3, .step = 1.1, .least = 1},
    {"step between two commits of 6 runs each", 12, NOISY, .at = 6, .step = 2, .runs_a_commit = 6,
     .least = 0.8},
    {"flat, 8 runs", 8, NOISY, .least = 0.99},
    {"flat, 20 runs", 20, NOISY, .least = 0.99},
    {"flat, 200 runs", 200, NOISY, .least = 0.99},
    {"flat, 2,000 runs", 2000, NOISY, .least = 0.99},
    {"flat, a tenth are outliers", 200, .noise = 0.03, .outlier_share = 0.1, .outlier = 1.3,
     .least = 0.99},
    {"flat, a third in a slow mode", 200, .noise = 0.03, .outlier_share = 0.33, .outlier = 2,
     .least = 0.95},
    {"flat, wandering", 200, NOISY, .wander = 0.02, .least = 0.9},
    {"flat, without noise", 50, .least = 1},
    {"tenfold step between two commits of 3 runs each", 6, NOISY, .at = 3, .step = 10,
     .runs_a_commit = 3, .least = 1},
};

static void generate(const struct scenario *scenario, struct observation *series)
{
    double lingering = 0;
    for (size_t i = 0; i < scenario->length; i++) {
        lingering = 0.7 * lingering + 0.714 * scenario->wander * normal();
        double cost = 0.002 * (1 + scenario->noise * normal() + lingering);
        if (chance(scenario->outlier_share))
            cost *= scenario->outlier ? scenario->outlier : chance(0.5) ? 1.3 : 1 / 1.3;
        if (scenario->at && i >= scenario->at && (!scenario->until || i < scenario->until))
            cost *= scenario->step;
        series[i] = (struct observation){
            cost, scenario->runs_a_commit ? i / scenario->runs_a_commit : i, 0};
    }
}

static bool is_near(const struct step *step, size_t at, double factor)
{
    return step->at + 1 >= at && step->at <= at + 1 &&
           fabs(log(step->after / step->before / factor)) < 0.7 * fabs(log(factor));
}

static bool finds_what_was_planted(const struct scenario *scenario)
{
    static struct observation series[MAX_LENGTH];
    generate(scenario, series);
    size_t count;
    struct step *steps = steps_find(series, scenario->length, 0.03, &count);
    const bool right = count == (size_t)(scenario->at > 0) + (scenario->until > 0) &&
                       (count < 1 || is_near(&steps[0], scenario->at, scenario->step)) &&
                       (count < 2 || is_near(&steps[1], scenario->until, 1 / scenario->step));
    free(steps);
    return right;
}

/* How often the range of doubt holds the planted step, and `slack` other places at most. */
static double share_of_steps_in_their_range(const struct scenario *scenario, size_t slack)
{
    enum { SERIES = 2000 };
    static struct observation series[MAX_LENGTH];
    double found = 0, in_range = 0;
    for (size_t i = 0; i < SERIES; i++) {
        generate(scenario, series);
        size_t count;
        struct step *steps = steps_find(series, scenario->length, 0.03, &count);
        found += count == 1;
        in_range += count == 1 && steps->earliest <= scenario->at &&
                    scenario->at <= steps->latest && steps->latest - steps->earliest <= slack;
        free(steps);
    }
    return in_range / found;
}

/* However wild, and wherever they fall, one or two points are not a step. */
static double share_of_wild_points_ignored(size_t width)
{
    enum { LENGTH = 20 };
    size_t ignored = 0;
    for (size_t at = 0; at < LENGTH; at++) {
        struct observation series[LENGTH];
        for (size_t i = 0; i < LENGTH; i++)
            series[i] = (struct observation){i >= at && i < at + width ? 100 : 1, i, 0};
        size_t count;
        free(steps_find(series, LENGTH, 0.03, &count));
        ignored += count == 0;
    }
    return (double)ignored / LENGTH;
}

int main(void)
{
    for (const struct scenario *scenario = scenarios; scenario < scenarios + COUNT(scenarios);
         scenario++) {
        const size_t count = 300 + POINTS_A_SCENARIO / scenario->length;
        size_t right = 0;
        for (size_t i = 0; i < count; i++)
            right += finds_what_was_planted(scenario);
        expect_rate(scenario->name, (double)right / (double)count, scenario->least, 1);
    }
    expect_rate("the range holds a 10% step",
                share_of_steps_in_their_range(&scenarios[1], SIZE_MAX), 0.98, 1);
    const struct scenario large = {"", 40, .noise = 0.03, .at = 32, .step = 1.5};
    expect_rate("a 50% step leaves no doubt", share_of_steps_in_their_range(&large, 0), 0.97, 1);
    expect_rate("one wild point", share_of_wild_points_ignored(1), 1, 1);
    expect_rate("two wild points", share_of_wild_points_ignored(2), 1, 1);
    return failures > 0;
}
