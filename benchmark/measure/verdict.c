#include "verdict.h"

#include "die.h"
#include "order.h"

#include <math.h>
#include <stdlib.h>

/* The chance that one figure is called "same" though it changed by the threshold. */
#define FALSE_SAME_RATE 0.05
/* The part of the false-alarm budget that is kept for the early call of a gross change. */
#define GROSS_SHARE 0.25
/* The test looks at its pairs whenever there are this many times as many as at the last look. */
#define LOOK_GROWTH 1.25
/* Pairs agree closely if each differs by no more than this part of the threshold. */
#define CLOSE_AGREEMENT 0.75

/* By HALF_BUDGET_PAIRS pairs, the looks may have spent half of each budget. */
enum { FIRST_LOOK = 6, HALF_BUDGET_PAIRS = 16 };
/* The fewest whose signs can agree by less chance than FALSE_SAME_RATE. */
enum { AGREEING_PAIRS = 5 };

struct interval {
    double low, high;
};

/* What the signed-rank test needs: the means of all couples of differences, in order, and the
 * chance of each rank sum when every difference is as likely to have either sign. */
struct ranking {
    double *means, *chances;
    size_t count;
};

static double *means_of_couples(const struct sequential_test *test, size_t *count)
{
    double *means = allocate(test->pairs * (test->pairs + 1) / 2, sizeof *means);
    *count = 0;
    for (size_t i = 0; i < test->pairs; i++)
        for (size_t j = i; j < test->pairs; j++)
            means[(*count)++] =
                (test->tested[i] - test->baseline[i] + test->tested[j] - test->baseline[j]) / 2;
    return means;
}

static struct ranking rank_differences(const struct sequential_test *test)
{
    const size_t pairs = test->pairs;
    size_t count;
    double *means = means_of_couples(test, &count);
    struct ranking ranking = {means, allocate(count + 1, sizeof(double)), count};
    sort_numbers(means, count);

    ranking.chances[0] = ldexp(1, -(int)pairs);
    for (size_t rank = 1; rank <= pairs; rank++)
        for (size_t sum = count / 2; sum >= rank; sum--)
            ranking.chances[sum] += ranking.chances[sum - rank];
    return ranking;
}

/* The narrowest interval whose chance of missing fits in what is left of `released_share` of the
 * budget. That chance is spent. The ranks are discrete, so some is usually left for later looks. */
static struct interval narrowest_interval(const struct ranking *ranking,
                                          struct error_budget *budget, double released_share)
{
    const double limit = budget->total * released_share;
    size_t trimmed = 0;
    while (2 * trimmed < ranking->count && budget->spent + ranking->chances[trimmed] <= limit)
        budget->spent += ranking->chances[trimmed++];
    if (!trimmed)
        return (struct interval){NAN, NAN};
    return (struct interval){ranking->means[trimmed - 1], ranking->means[ranking->count - trimmed]};
}

static void settle(struct sequential_test *test, enum verdict verdict, struct interval interval)
{
    test->verdict = verdict;
    test->change_low = expm1(interval.low);
    test->change_high = expm1(interval.high);
}

/* The logarithm of the ratio of the costs, as Hodges and Lehmann estimate it. */
static double estimate(const struct sequential_test *test)
{
    size_t count;
    double *means = means_of_couples(test, &count);
    const double centre = median(means, count);
    free(means);
    return centre;
}

static bool settle_if_same(struct sequential_test *test, double centre)
{
    const double band = log1p(test->threshold);
    const struct interval usual = {fmin(test->usual_low, centre), fmax(test->usual_high, centre)};
    if (usual.low < -band || usual.high > band)
        return false;
    settle(test, VERDICT_SAME, usual);
    return true;
}

static void look(struct sequential_test *test, bool last)
{
    const struct ranking ranking = rank_differences(test);
    const double released =
        last ? 1 : (double)test->pairs / (double)(test->pairs + HALF_BUDGET_PAIRS);
    const struct interval strict = narrowest_interval(&ranking, &test->false_alarm, released);
    /* The budgets cover a miss at any look, so the ends of earlier intervals still hold. */
    test->usual_low = fmax(test->usual_low,
                           narrowest_interval(&ranking, &test->false_same_if_faster, released).low);
    test->usual_high = fmin(
        test->usual_high, narrowest_interval(&ranking, &test->false_same_if_slower, released).high);
    const double centre = median(ranking.means, ranking.count), band = log1p(test->threshold);
    free(ranking.means);
    free(ranking.chances);

    test->change = expm1(centre);
    if (strict.low > 0 && centre > band)
        settle(test, VERDICT_SLOWER, strict);
    else if (strict.high < 0 && centre < -band)
        settle(test, VERDICT_FASTER, strict);
    else if (!settle_if_same(test, centre) && last)
        settle(test, VERDICT_UNSURE, strict);
}

/* Whether the pairs are as far from a change of `edge` as close agreement would put them. It does
 * not ask on which side of it they lie, so spending on this answer leaves the test exact. */
static bool is_worth_early_look(const struct sequential_test *test, double edge)
{
    for (size_t i = 0; i < test->pairs; i++) {
        const double distance = fabs(test->tested[i] - test->baseline[i] - edge);
        if (fabs(distance - fabs(edge)) > CLOSE_AGREEMENT * fabs(edge))
            return false;
    }
    return true;
}

static struct interval range_of_differences(const struct sequential_test *test)
{
    struct interval range = {INFINITY, -INFINITY};
    for (size_t i = 0; i < test->pairs; i++) {
        range.low = fmin(range.low, test->tested[i] - test->baseline[i]);
        range.high = fmax(range.high, test->tested[i] - test->baseline[i]);
    }
    return range;
}

/* A look this early takes most of a budget, which a noisy figure needs later. */
static void look_for_close_agreement(struct sequential_test *test)
{
    const double band = log1p(test->threshold), chance = ldexp(1, -AGREEING_PAIRS);
    const struct interval range = range_of_differences(test);
    if (is_worth_early_look(test, -band)) {
        test->false_same_if_faster.total -= chance;
        test->usual_low = range.low;
    }
    if (is_worth_early_look(test, band)) {
        test->false_same_if_slower.total -= chance;
        test->usual_high = range.high;
    }
    const double centre = estimate(test);
    if (settle_if_same(test, centre))
        test->change = expm1(centre);
}

/* The chance that n times from one source all exceed n others from it: 1 in (2n choose n). */
static double chance_of_separation(size_t pairs)
{
    double chance = 1;
    for (size_t i = 1; i <= pairs; i++)
        chance *= (double)i / (double)(pairs + i);
    return chance;
}

/* Signs alone need ten pairs or more, however large the change. Two sides that do not overlap at
 * all are as unlikely with fewer. Sides that once overlap do so for good, so this is one look. */
static void look_for_gross_change(struct sequential_test *test)
{
    const size_t pairs = test->pairs;
    if (chance_of_separation(pairs) > test->false_alarm.total * GROSS_SHARE / (1 - GROSS_SHARE))
        return;
    const struct interval span = {
        quantile(test->tested, pairs, 0) - quantile(test->baseline, pairs, 1),
        quantile(test->tested, pairs, 1) - quantile(test->baseline, pairs, 0)};
    const double band = log1p(test->threshold);
    if (span.low <= band && span.high >= -band)
        return;
    const double centre = estimate(test);
    if (fabs(centre) > log1p(GROSS_CHANGE)) {
        test->change = expm1(centre);
        settle(test, span.low > 0 ? VERDICT_SLOWER : VERDICT_FASTER, span);
    }
}

void sequential_start(struct sequential_test *test, double threshold, double false_alarm_rate)
{
    *test = (struct sequential_test){.threshold = threshold,
                                     .false_alarm.total = false_alarm_rate / 2 * (1 - GROSS_SHARE),
                                     .false_same_if_faster.total = FALSE_SAME_RATE,
                                     .false_same_if_slower.total = FALSE_SAME_RATE,
                                     .next_look = FIRST_LOOK,
                                     .usual_low = -INFINITY,
                                     .usual_high = INFINITY,
                                     .change = NAN};
}

void sequential_add(struct sequential_test *test, double tested, double baseline)
{
    if (test->verdict != VERDICT_NONE)
        return;
    test->tested[test->pairs] = log(tested);
    test->baseline[test->pairs++] = log(baseline);
    if (test->pairs == AGREEING_PAIRS)
        look_for_close_agreement(test);
    if (test->pairs >= test->next_look || test->pairs == MAX_PAIRS) {
        test->next_look = (size_t)ceil((double)test->pairs * LOOK_GROWTH);
        look(test, test->pairs == MAX_PAIRS);
    }
    if (test->verdict == VERDICT_NONE)
        look_for_gross_change(test);
}

bool sequential_is_lopsided(const struct sequential_test *test)
{
    size_t slower = 0, faster = 0;
    for (size_t i = 0; i < test->pairs; i++) {
        const double difference = test->tested[i] - test->baseline[i];
        slower += difference > 2 * log1p(GROSS_CHANGE);
        faster += difference < -2 * log1p(GROSS_CHANGE);
    }
    return test->pairs && (slower == test->pairs || faster == test->pairs);
}

bool sequential_suspects_slowdown(const struct sequential_test *test)
{
    return test->verdict == VERDICT_NONE && test->pairs &&
           estimate(test) > log1p(fmax(GROSS_CHANGE, test->threshold));
}

bool sequential_suggests_change(const struct sequential_test *test)
{
    if (test->verdict != VERDICT_NONE || test->pairs < AGREEING_PAIRS)
        return false;
    const double centre = estimate(test), band = log1p(test->threshold);
    /* Until the usual interval has its ends, the pairs' whole range stands in for them. */
    const struct interval range = range_of_differences(test);
    return (centre > band && fmax(test->usual_low, range.low) > 0) ||
           (centre < -band && fmin(test->usual_high, range.high) < 0);
}

void sequential_finish(struct sequential_test *test)
{
    if (test->verdict == VERDICT_NONE)
        look(test, true);
}
