/* How often a step is placed right in a history of paired runs against a pinned reference. Each run
 * is the real sequential test, on pairs whose noise was measured. */
#include "die.h"
#include "rates.h"
#include "steps.h"
#include "verdict.h"

#include <stdlib.h>

enum { BEFORE = 32, AFTER = 8, LENGTH = BEFORE + AFTER, RUNS = 60, SERIES = 1000, VARIANTS = 3 };
#define STEP 1.05
#define THRESHOLD 0.03

/* How far the two sides of a pair differed, in thousandths of the logarithm: vector_add/15000576
 * and scalar_15000576, PoCL 3.1 against itself, on 2 cores under a load of 6 to 10. */
static const short differences[] = {
    0,   1,   2,   3,   3,   3,   4,   6,   7,   10,  12,  13,  13,  14,  14,  15,  15,  21,
    23,  23,  27,  28,  28,  29,  29,  31,  32,  32,  32,  34,  36,  36,  37,  37,  37,  39,
    41,  48,  51,  53,  56,  57,  57,  58,  60,  63,  63,  66,  67,  69,  69,  71,  73,  75,
    75,  76,  78,  78,  80,  81,  81,  82,  88,  88,  91,  92,  93,  94,  96,  96,  96,  97,
    98,  101, 103, 105, 105, 106, 107, 112, 113, 118, 120, 122, 126, 127, 133, 137, 139, 143,
    144, 148, 151, 152, 158, 159, 161, 167, 172, 182, 190, 190, 190, 192, 196, 198, 207, 211,
    216, 217, 219, 223, 224, 239, 244, 245, 248, 256, 263, 279, 292, 301, 317, 322, 323, 349,
    353, 357, 376, 406, 420, 451, 490, 516, 527, 554, 575, 591, 1214};

struct outcome {
    struct observation ratio;
    double time, pairs;
};

/* A slow spell also makes the pairs noisier. */
static struct outcome paired_run(double truth, size_t most_pairs)
{
    const double slowness = pow(1.5, 2 * random_unit(&seed) - 1);
    struct sequential_test test;
    sequential_start(&test, THRESHOLD, FALSE_ALARM_RATE / VARIANTS);
    while (test.verdict == VERDICT_NONE && test.pairs < most_pairs) {
        const size_t count = COUNT(differences),
                     which = (size_t)(random_unit(&seed) * (double)count);
        const double noise = differences[which] / 1000.0 * slowness * (chance(0.5) ? 1 : -1);
        sequential_add(&test, slowness * truth * exp(noise / 2), slowness * exp(-noise / 2));
    }
    sequential_finish(&test);
    return (struct outcome){observe_ratio(test.change, test.change_low, test.change_high, 0),
                            slowness * (1 + test.change), (double)test.pairs};
}

/* Runs are costly to simulate, so the series draw from one stock of them. */
struct stock {
    struct outcome level[RUNS], stepped[RUNS];
};

static void fill(struct stock *stock, size_t most_pairs)
{
    for (size_t i = 0; i < RUNS; i++) {
        stock->level[i] = paired_run(1, most_pairs);
        stock->stepped[i] = paired_run(STEP, most_pairs);
    }
}

enum reading { RATIOS, RATIOS_WITHOUT_INTERVALS, TIMES };

/* The share of series in which the step, if there is one, is found and nothing else is. */
static double share_right(const struct stock *stock, bool has_step, enum reading reading)
{
    size_t right = 0;
    for (size_t each = 0; each < SERIES; each++) {
        struct observation series[LENGTH];
        for (size_t i = 0; i < LENGTH; i++) {
            const struct outcome *runs = has_step && i >= BEFORE ? stock->stepped : stock->level;
            const struct outcome *run = &runs[(size_t)(random_unit(&seed) * RUNS)];
            series[i] = (struct observation){reading == TIMES ? run->time : run->ratio.cost, i,
                                             reading == RATIOS ? run->ratio.width : 0};
        }
        size_t count;
        struct step *steps = steps_find(series, LENGTH, THRESHOLD, &count);
        right += has_step ? count == 1 && steps->after > steps->before && steps->at + 1 >= BEFORE &&
                                steps->at <= BEFORE + 1
                          : count == 0;
        free(steps);
    }
    return (double)right / SERIES;
}

int main(void)
{
    static struct stock settled, hurried, halfway;
    /* First, so that its draws do not depend on how soon the others settle. */
    fill(&hurried, 12);
    fill(&settled, MAX_PAIRS);
    fill(&halfway, 100);
    double pairs = 0;
    for (size_t i = 0; i < RUNS; i++)
        pairs += settled.level[i].pairs / RUNS;
    printf("A run of an unchanged driver takes %.0f pairs to settle.\n", pairs);
    expect_rate("5% step, runs that go on until they settle", share_right(&settled, true, RATIOS),
                0.9, 1);
    expect_rate("flat, the same", share_right(&settled, false, RATIOS), 0.99, 1);
    expect_rate("5% step, in those runs' own times", share_right(&settled, true, TIMES), 0, 0.1);
    expect_rate("5% step, runs cut off at 100 pairs", share_right(&halfway, true, RATIOS), 0.9, 1);
    expect_rate("flat, the same", share_right(&halfway, false, RATIOS), 0.99, 1);
    expect_rate("5% step, runs cut off at 12 pairs", share_right(&hurried, true, RATIOS), 0, 0.1);
    expect_rate("flat, the same", share_right(&hurried, false, RATIOS), 0.99, 1);

    for (size_t i = 0; i < RUNS; i += 5) {
        settled.level[i] = hurried.level[i];
        settled.stepped[i] = hurried.stepped[i];
    }
    const double weighed = share_right(&settled, true, RATIOS);
    expect_rate("5% step, a fifth of the runs cut off", weighed, 0.7, 1);
    expect_rate("the same, with the intervals ignored",
                share_right(&settled, true, RATIOS_WITHOUT_INTERVALS), 0, weighed - 0.03);
    expect_rate("flat, a fifth of the runs cut off", share_right(&settled, false, RATIOS), 0.99, 1);
    return failures > 0;
}
