/* The paired verdict's error rates and power, on seeded synthetic times. */
#include "comparison.h"
#include "die.h"
#include "hash.h"
#include "text.h"
#include "verdict.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { CASES = 3, PAIRS_IN_TIME = 60, SAMPLES = 12, STALL_FACTOR = 20 };
#define THRESHOLD 0.03

static uint64_t state = 1;
static int failures;

static double normal(void)
{
    const double radius = sqrt(-2 * log(1 - random_unit(&state)));
    return radius * cos(2 * M_PI * random_unit(&state));
}

/* Each gives the logarithm of one process's time in pair number `pair`. */
static double steady(size_t pair)
{
    (void)pair;
    return 0.014 * normal();
}

static double bimodal(size_t pair)
{
    return steady(pair) + (random_unit(&state) < 0.1 ? log(2) : 0);
}

static double evenly_bimodal(size_t pair)
{
    return steady(pair) + (random_unit(&state) < 0.5 ? log(2) : 0);
}

static double drifting(size_t pair)
{
    return steady(pair) + 0.02 * (double)pair + 0.3 * sin((double)pair / 3);
}

static double heavy_tailed(size_t pair)
{
    return steady(pair) + fmin(0.004 / (1 - random_unit(&state)), 3);
}

static const struct noise {
    const char *name;
    double (*draw)(size_t pair);
    bool resolvable; /* a few percent can be seen through it */
} noises[] = {{"steady", steady, true},
              {"bimodal", bimodal, true},
              {"evenly bimodal", evenly_bimodal, false},
              {"drifting", drifting, true},
              {"heavy-tailed", heavy_tailed, true}};

struct rates {
    double of[VERDICT_COUNT];
    double covered, gross_but_unsure, mean_pairs;
};

/* Time is up after `pairs_in_time`, as it is in a paired run: not for a gross slowdown. */
static struct rates simulate_within(size_t pairs_in_time, const struct noise *noise, double change,
                                    double threshold, int runs)
{
    struct rates rates = {0};
    for (int run = 0; run < runs; run++) {
        struct sequential_test test;
        sequential_start(&test, threshold, FALSE_ALARM_RATE / CASES);
        for (size_t pair = 0; pair < pairs_in_time ? test.verdict == VERDICT_NONE
                                                   : sequential_suspects_slowdown(&test);
             pair++) {
            const double baseline = exp(noise->draw(pair));
            sequential_add(&test, (1 + change) * exp(noise->draw(pair)), baseline);
        }
        sequential_finish(&test);
        rates.of[test.verdict] += 1.0 / runs;
        rates.covered += (test.change_low <= change && change <= test.change_high) / (double)runs;
        rates.gross_but_unsure += test.verdict == VERDICT_UNSURE && test.change > GROSS_CHANGE;
        rates.mean_pairs += (double)test.pairs / runs;
    }
    return rates;
}

static struct rates simulate(const struct noise *noise, double change, double threshold, int runs)
{
    return simulate_within(PAIRS_IN_TIME, noise, change, threshold, runs);
}

static struct reading draw_reading(const struct noise *noise, size_t pair, double stall_chance)
{
    struct reading reading = {.facts.identity = text_copy("")};
    const double seconds = exp(noise->draw(pair));
    for (int i = 0; i < SAMPLES; i++)
        reading_add_sample(&reading, OWN_FIGURE,
                           seconds * (random_unit(&state) < stall_chance ? STALL_FACTOR : 1));
    return reading;
}

/* The verdict of a whole comparison, which tests both the quartiles and the means. */
static enum verdict compare_with_stalls(size_t pairs_in_time, const struct noise *noise,
                                        double tested_chance, double baseline_chance)
{
    const struct ocl_variant declared = {.name = "case"};
    const struct variant variant = {.declared = &declared, .name = "case", .params = ""};
    struct job job = {.variant = &variant};
    struct comparison comparison = {&job, .false_alarm_rate = FALSE_ALARM_RATE / CASES};
    for (size_t pair = 0; !comparison_is_settled(&comparison) &&
                          (pair < pairs_in_time || comparison_suspects_slowdown(&comparison));
         pair++) {
        struct reading tested = draw_reading(noise, pair, tested_chance);
        struct reading baseline = draw_reading(noise, pair, baseline_chance);
        comparison_add_pair(&comparison, &tested, &baseline);
    }
    struct run results = comparison_results(&comparison);
    const enum verdict verdict = results.results->verdict;
    run_free(&results);
    comparison_free(&comparison);
    return verdict;
}

static void expect(const struct noise *noise, const char *what, double value, double least,
                   double most)
{
    const bool holds = value >= least && value <= most + 1e-9;
    printf("%s %s: %s is %.4g, wanted %g to %g\n", holds ? "ok  " : "FAIL", noise->name, what,
           value, least, most);
    failures += !holds;
}

static void test_error_rates(const struct noise *noise)
{
    /* With no threshold to hide behind, the test alone must hold the rate over all its looks. */
    const struct rates alike = simulate(noise, 0, 0, 2500);
    expect(noise, "false alarms in a comparison",
           CASES * (alike.of[VERDICT_SLOWER] + alike.of[VERDICT_FASTER]), 0, 0.01);
    expect(noise, "'same' for a change at the threshold",
           simulate(noise, THRESHOLD, THRESHOLD, 400).of[VERDICT_SAME], 0, 0.05);
    expect(noise, "'slower' for a doubling", simulate(noise, 1, THRESHOLD, 200).of[VERDICT_SLOWER],
           0.99, 1);
}

static void test_time_running_out(const struct noise *noise)
{
    for (size_t pairs = 1; pairs <= 12; pairs += 11) {
        printf("With time for %zu pairs:\n", pairs);
        const struct rates alike = simulate_within(pairs, noise, 0, 0, 2500);
        expect(noise, "false alarms in a comparison",
               CASES * (alike.of[VERDICT_SLOWER] + alike.of[VERDICT_FASTER]), 0, 0.01);
        expect(noise, "further pairs for no change", alike.mean_pairs - (double)pairs, -1, 1.5);
        expect(noise, "'slower' for a hundredfold time",
               simulate_within(pairs, noise, 99, THRESHOLD, 200).of[VERDICT_SLOWER], 0.999, 1);
        expect(noise, "doublings that are shown as gross but 'unsure'",
               simulate_within(pairs, noise, 1, THRESHOLD, 200).gross_but_unsure, 0, 0);
    }
}

static void test_stalls(const struct noise *noise)
{
    enum { RUNS_ALIKE = 2500, RUNS_UNLIKE = 200 };
    for (size_t pairs = 1; pairs <= 12; pairs += 11) {
        double alarms = 0;
        for (int run = 0; run < RUNS_ALIKE; run++) {
            const enum verdict verdict = compare_with_stalls(pairs, noise, 0.05, 0.05);
            alarms += verdict == VERDICT_SLOWER || verdict == VERDICT_FASTER;
        }
        expect(noise, "false alarms in a comparison where both sides stall",
               CASES * alarms / RUNS_ALIKE, 0, 0.01);
    }
    double found = 0;
    for (int run = 0; run < RUNS_UNLIKE; run++)
        found += compare_with_stalls(12, noise, 0.2, 0) == VERDICT_SLOWER;
    expect(noise, "'slower' for stalls in a fifth of the samples", found / RUNS_UNLIKE, 0.99, 1);
}

static void test_power(const struct noise *noise)
{
    expect(noise, "'same' for no change", simulate(noise, 0, THRESHOLD, 400).of[VERDICT_SAME], 0.9,
           1);
    const struct rates slower = simulate(noise, 0.1, THRESHOLD, 400);
    expect(noise, "'slower' for +10%", slower.of[VERDICT_SLOWER], 0.9, 1);
    expect(noise, "intervals that hold the true change", slower.covered, 0.98, 1);
    expect(noise, "'faster' for -10%", simulate(noise, -0.1, THRESHOLD, 400).of[VERDICT_FASTER],
           0.9, 1);
}

static void test_steady_machine(const struct noise *noise)
{
    expect(noise, "'slower' for +5%", simulate(noise, 0.05, THRESHOLD, 400).of[VERDICT_SLOWER],
           0.97, 1);
    expect(noise, "'slower' for +1%, under the threshold",
           simulate(noise, 0.01, THRESHOLD, 400).of[VERDICT_SLOWER], 0, 0.01);
    expect(noise, "pairs to call a doubling", simulate(noise, 1, THRESHOLD, 50).mean_pairs, 2, 7);
}

static void test_too_few_pairs(const struct noise *noise)
{
    struct sequential_test test;
    sequential_start(&test, THRESHOLD, FALSE_ALARM_RATE);
    for (int pair = 0; pair < 3; pair++)
        sequential_add(&test, 10 + pair, 1);
    sequential_finish(&test);
    expect(noise, "'unsure' from three pairs", test.verdict == VERDICT_UNSURE, 1, 1);
}

int main(void)
{
    for (const struct noise *noise = noises; noise < noises + COUNT(noises); noise++) {
        test_error_rates(noise);
        test_time_running_out(noise);
        if (noise->resolvable)
            test_power(noise);
    }
    test_steady_machine(noises);
    test_too_few_pairs(noises);
    for (const struct noise *noise = noises; noise < noises + COUNT(noises); noise++)
        test_stalls(noise);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
