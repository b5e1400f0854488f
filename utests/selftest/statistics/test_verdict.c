/* The paired verdict's error rates and power, on seeded synthetic times. */
#include "comparison.h"
#include "die.h"
#include "draws.h"
#include "text.h"
#include "verdict.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { CASES = 3, PAIRS_IN_TIME = 60, SAMPLES = 12, STALL_FACTOR = 20 };
#define THRESHOLD 0.03

/* Each gives the logarithm of one process's time in pair number `pair`. */
static double steady(size_t pair)
{
    (void)pair;
    return 0.014 * draw_normal();
}

static double bimodal(size_t pair)
{
    return steady(pair) + (draw_unit() < 0.1 ? log(2) : 0);
}

static double evenly_bimodal(size_t pair)
{
    return steady(pair) + (draw_unit() < 0.5 ? log(2) : 0);
}

static double drifting(size_t pair)
{
    return steady(pair) + 0.02 * (double)pair + 0.3 * sin((double)pair / 3);
}

static double heavy_tailed(size_t pair)
{
    return steady(pair) + fmin(0.004 / (1 - draw_unit()), 3);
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
    double covered, same_and_covered, gross_but_unsure, mean_pairs;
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
        const bool is_covered = test.change_low <= change && change <= test.change_high;
        rates.covered += is_covered / (double)runs;
        rates.same_and_covered += (is_covered && test.verdict == VERDICT_SAME) / (double)runs;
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
                           seconds * (draw_unit() < stall_chance ? STALL_FACTOR : 1));
    return reading;
}

/* Draws one side's reading in pair number `pair`. */
typedef struct reading side(const struct noise *noise, size_t pair);

static struct reading calm(const struct noise *noise, size_t pair)
{
    return draw_reading(noise, pair, 0);
}

static struct reading stalling_rarely(const struct noise *noise, size_t pair)
{
    return draw_reading(noise, pair, 0.05);
}

static struct reading stalling_often(const struct noise *noise, size_t pair)
{
    return draw_reading(noise, pair, 0.2);
}

/* Samples as a shared machine gives them: some are disturbed, and some are lucky. */
static struct reading jittery(const struct noise *noise, size_t pair)
{
    struct reading reading = calm(noise, pair);
    for (size_t i = 0; i < SAMPLES; i++) {
        const double luck = draw_unit();
        reading.series.items->samples.items[i] *=
            exp(0.01 * draw_normal()) * (luck < 0.15   ? 0.4
                                         : luck < 0.35 ? 1 + draw_unit()
                                                       : 1);
    }
    return reading;
}

static struct reading jittery_at_threshold(const struct noise *noise, size_t pair)
{
    struct reading reading = jittery(noise, pair);
    for (size_t i = 0; i < SAMPLES; i++)
        reading.series.items->samples.items[i] *= 1 + THRESHOLD;
    return reading;
}

/* Five samples in six are slower, by 5% to 25%. The others are the closest together. */
static struct reading mostly_slower(const struct noise *noise, size_t pair)
{
    struct reading reading = calm(noise, pair);
    for (size_t i = 0; i < SAMPLES; i++)
        reading.series.items->samples.items[i] *= i % 6 ? 1.05 + 0.2 * draw_unit() : 1;
    return reading;
}

static struct reading with_phase(struct reading reading, double seconds, double scatter)
{
    reading_add_sample(&reading, "phase", seconds * exp(scatter * draw_normal()));
    return reading;
}

static struct reading noisy_phase(const struct noise *noise, size_t pair)
{
    return with_phase(calm(noise, pair), 0.01, 0.04);
}

static struct reading slower_noisy_phase(const struct noise *noise, size_t pair)
{
    return with_phase(calm(noise, pair), 0.0115, 0.04);
}

/* Whole comparisons, from samples to the verdict of their last result. */
static struct rates compare(size_t pairs_in_time, const struct noise *noise, side *tested,
                            side *baseline, double threshold, int runs)
{
    const struct ocl_variant declared = {.name = "case"};
    const struct variant variant = {.declared = &declared, .name = "case", .params = ""};
    struct job job = {.variant = &variant};
    struct rates rates = {0};
    for (int run = 0; run < runs; run++) {
        struct comparison comparison = {&job, threshold,
                                        .false_alarm_rate = FALSE_ALARM_RATE / CASES};
        for (size_t pair = 0; !comparison_is_settled(&comparison) &&
                              (pair < pairs_in_time || comparison_suspects_slowdown(&comparison));
             pair++) {
            struct reading readings[] = {tested(noise, pair), baseline(noise, pair)};
            comparison_add_pair(&comparison, &readings[0], &readings[1]);
        }
        struct run results = comparison_results(&comparison);
        rates.of[results.results[results.count - 1].verdict] += 1.0 / runs;
        run_free(&results);
        comparison_free(&comparison);
    }
    return rates;
}

static void test_error_rates(const struct noise *noise)
{
    /* With no threshold to hide behind, the test alone must hold the rate over all its looks. */
    const struct rates alike = simulate(noise, 0, 0, 2500);
    expect(noise->name, "false alarms in a comparison",
           CASES * (alike.of[VERDICT_SLOWER] + alike.of[VERDICT_FASTER]), 0, 0.01);
    expect(noise->name, "'same' for a change at the threshold",
           simulate(noise, THRESHOLD, THRESHOLD, 2500).of[VERDICT_SAME], 0, 0.05);
    expect(noise->name, "'slower' for a doubling",
           simulate(noise, 1, THRESHOLD, 200).of[VERDICT_SLOWER], 0.99, 1);
}

static void test_time_running_out(const struct noise *noise)
{
    for (size_t pairs = 1; pairs <= 12; pairs += 11) {
        printf("With time for %zu pairs:\n", pairs);
        const struct rates alike = simulate_within(pairs, noise, 0, 0, 2500);
        expect(noise->name, "false alarms in a comparison",
               CASES * (alike.of[VERDICT_SLOWER] + alike.of[VERDICT_FASTER]), 0, 0.01);
        expect(noise->name, "further pairs for no change", alike.mean_pairs - (double)pairs, -1,
               1.5);
        expect(noise->name, "'slower' for a hundredfold time",
               simulate_within(pairs, noise, 99, THRESHOLD, 200).of[VERDICT_SLOWER], 0.999, 1);
        expect(noise->name, "doublings that are shown as gross but 'unsure'",
               simulate_within(pairs, noise, 1, THRESHOLD, 200).gross_but_unsure, 0, 0);
    }
}

static void test_stalls(const struct noise *noise)
{
    for (size_t pairs = 1; pairs <= 12; pairs += 11) {
        const struct rates alike = compare(pairs, noise, stalling_rarely, stalling_rarely, 0, 2500);
        expect(noise->name, "false alarms in a comparison where both sides stall",
               CASES * (alike.of[VERDICT_SLOWER] + alike.of[VERDICT_FASTER]), 0, 0.01);
    }
    expect(noise->name, "'slower' for stalls in a fifth of the samples",
           compare(12, noise, stalling_often, calm, 0, 200).of[VERDICT_SLOWER], 0.99, 1);
}

static void test_uneven_samples(const struct noise *noise)
{
    const struct rates alike = compare(20, noise, jittery, jittery, 0, 2500);
    expect("jittery", "false alarms in a comparison",
           CASES * (alike.of[VERDICT_SLOWER] + alike.of[VERDICT_FASTER]), 0, 0.01);
    expect("jittery", "'same' for no change",
           compare(PAIRS_IN_TIME, noise, jittery, jittery, THRESHOLD, 200).of[VERDICT_SAME], 0.9,
           1);
    expect("jittery", "'same' for a change at the threshold",
           compare(PAIRS_IN_TIME, noise, jittery_at_threshold, jittery, THRESHOLD, 1000)
               .of[VERDICT_SAME],
           0, 0.05);
    expect(noise->name, "'slower' for a slowdown that spares a sixth of the samples",
           compare(PAIRS_IN_TIME, noise, mostly_slower, calm, THRESHOLD, 200).of[VERDICT_SLOWER],
           0.99, 1);
}

static void test_phases(const struct noise *noise)
{
    const struct rates alike =
        compare(PAIRS_IN_TIME, noise, noisy_phase, noisy_phase, THRESHOLD, 400);
    expect("a noisy phase", "'unsure' for no change", alike.of[VERDICT_UNSURE], 0, 0.01);
    const struct rates slower =
        compare(PAIRS_IN_TIME, noise, slower_noisy_phase, noisy_phase, THRESHOLD, 400);
    expect("a noisy phase", "'slower' for +15% that the whole does not show",
           slower.of[VERDICT_SLOWER], 0.9, 1);
    expect("a noisy phase", "'same' for that", slower.of[VERDICT_SAME], 0, 0);
}

static double scatter;

static double scattered(size_t pair)
{
    (void)pair;
    return scatter * draw_normal();
}

/* The bets depend on how the noise compares with the threshold. */
static void test_early_same(void)
{
    const struct noise noise = {"scattered", scattered, true};
    for (int step = 0; step < 4; step++) {
        scatter = ldexp(THRESHOLD / 8, step);
        printf("With processes that scatter by %.2f%%:\n", 100 * scatter);
        expect(noise.name, "'same' for a change at the threshold",
               simulate(&noise, THRESHOLD, THRESHOLD, 2500).of[VERDICT_SAME], 0, 0.05);
    }
    scatter = THRESHOLD / 8;
    expect(noise.name, "pairs to call 'same' on a quiet machine",
           simulate(&noise, 0, THRESHOLD, 200).mean_pairs, 5, 5.1);
}

static size_t pairs_to_call_same(size_t outlying_pair, double factor)
{
    struct sequential_test test;
    sequential_start(&test, THRESHOLD, FALSE_ALARM_RATE / CASES);
    for (size_t pair = 0; test.verdict == VERDICT_NONE; pair++)
        sequential_add(&test, pair == outlying_pair ? factor : exp(THRESHOLD / 20 * draw_normal()),
                       1);
    return test.verdict == VERDICT_SAME ? test.pairs : MAX_PAIRS;
}

static void test_one_outlier(void)
{
    for (size_t pair = 0; pair < 5; pair++) {
        printf("With an outlier in pair %zu:\n", pair + 1);
        expect("+15%", "pairs to call 'same'", (double)pairs_to_call_same(pair, 1.15), 9, 9);
        expect("-15%", "pairs to call 'same'", (double)pairs_to_call_same(pair, 0.85), 9, 9);
        expect("a doubling", "pairs to call 'same'", (double)pairs_to_call_same(pair, 2), 12, 12);
    }
}

static void test_outliers_are_counted(void)
{
    struct sequential_test test;
    sequential_start(&test, THRESHOLD, FALSE_ALARM_RATE / CASES);
    for (size_t pair = 0; pair < 40; pair++)
        sequential_add(&test, pair % 8 ? exp(THRESHOLD / 20 * draw_normal()) : 2, 1);
    sequential_add(&test, 0.5, 1);
    expect("every eighth pair doubled, and one halved", "outliers against 'same'",
           (double)sequential_outliers_against_same(&test), 5, 5);
}

static struct reading doubled_now_and_then(const struct noise *noise, size_t pair)
{
    struct reading reading = calm(noise, pair);
    const double factor = draw_unit() < 0.3 ? 2 : 1;
    for (size_t i = 0; i < SAMPLES; i++)
        reading.series.items->samples.items[i] *= factor;
    return reading;
}

/* In 17 runs of 100, the first five processes are all spared. */
static void test_slow_minority(const struct noise *noise)
{
    expect(
        noise->name, "'same' for a doubling in 3 processes of 10",
        compare(PAIRS_IN_TIME, noise, doubled_now_and_then, calm, THRESHOLD, 400).of[VERDICT_SAME],
        0, 0.2);
}

/* Each end of the interval may miss 1 time in 20. */
static void test_interval_of_same(const struct noise *noise)
{
    for (int thirds = -1; thirds <= 1; thirds++) {
        const struct rates rates = simulate(noise, thirds * THRESHOLD / 3, THRESHOLD, 300);
        expect(noise->name, "intervals of 'same' that hold the true change",
               rates.same_and_covered / rates.of[VERDICT_SAME], 0.9, 1);
    }
}

/* Where the two modes meet, a pair can hide the change or reverse it. */
static double closely_bimodal(size_t pair)
{
    return steady(pair) / 8 + (draw_unit() < 0.5 ? 2 * log1p(THRESHOLD) : 0);
}

static void test_changes_over_the_threshold(void)
{
    const struct noise two_modes[] = {{"bimodal", bimodal, true},
                                      {"evenly bimodal", evenly_bimodal, false},
                                      {"closely bimodal", closely_bimodal, false}};
    const double changes[] = {1.1 * THRESHOLD, -1.1 * THRESHOLD, 2 * THRESHOLD, 1};
    for (size_t i = 0; i < COUNT(changes); i++) {
        printf("With a change of %+.1f%%:\n", 100 * changes[i]);
        for (const struct noise *noise = two_modes; noise < two_modes + COUNT(two_modes); noise++)
            expect(noise->name, "'same' for a change over the threshold",
                   simulate(noise, changes[i], THRESHOLD, 160).of[VERDICT_SAME], 0, 0.05);
    }
}

static void test_power(const struct noise *noise)
{
    expect(noise->name, "'same' for no change", simulate(noise, 0, THRESHOLD, 400).of[VERDICT_SAME],
           0.9, 1);
    const struct rates slower = simulate(noise, 0.1, THRESHOLD, 400);
    expect(noise->name, "'slower' for +10%", slower.of[VERDICT_SLOWER], 0.9, 1);
    expect(noise->name, "intervals that hold the true change", slower.covered, 0.98, 1);
    expect(noise->name, "'faster' for -10%",
           simulate(noise, -0.1, THRESHOLD, 400).of[VERDICT_FASTER], 0.9, 1);
}

static void test_steady_machine(const struct noise *noise)
{
    expect(noise->name, "'slower' for +5%",
           simulate(noise, 0.05, THRESHOLD, 400).of[VERDICT_SLOWER], 0.97, 1);
    expect(noise->name, "'slower' for +1%, under the threshold",
           simulate(noise, 0.01, THRESHOLD, 400).of[VERDICT_SLOWER], 0, 0.01);
    expect(noise->name, "pairs to call a doubling", simulate(noise, 1, THRESHOLD, 50).mean_pairs, 2,
           7);
}

static void test_too_few_pairs(const struct noise *noise)
{
    struct sequential_test test;
    sequential_start(&test, THRESHOLD, FALSE_ALARM_RATE);
    for (int pair = 0; pair < 3; pair++)
        sequential_add(&test, 10 + pair, 1);
    sequential_finish(&test);
    expect(noise->name, "'unsure' from three pairs", test.verdict == VERDICT_UNSURE, 1, 1);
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
    test_uneven_samples(noises);
    test_phases(noises);
    test_early_same();
    for (const struct noise *noise = noises; noise < noises + COUNT(noises); noise++)
        test_stalls(noise);
    test_one_outlier();
    test_outliers_are_counted();
    test_slow_minority(noises);
    for (const struct noise *noise = noises; noise < noises + COUNT(noises); noise++)
        if (noise->resolvable)
            test_interval_of_same(noise);
    test_changes_over_the_threshold();
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
