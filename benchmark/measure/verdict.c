#include "verdict.h"

#include "die.h"
#include "order.h"

#include <math.h>
#include <stdlib.h>

/* The part of the false-alarm budget that is kept for the early call of a gross change. */
#define GROSS_SHARE 0.25
/* The test looks at its pairs whenever there are this many times as many as at the last look. */
#define LOOK_GROWTH 1.25
/* Of the threshold: with less scatter than this, the fewest pairs settle a figure anyway. */
#define QUIET_SCATTER 0.4

/* By HALF_BUDGET_PAIRS pairs, the looks may have spent half of the budget. */
enum { FIRST_LOOK = 6, HALF_BUDGET_PAIRS = 16 };
/* The fewest whose signs agree by chance less than 1 time in 20. */
enum { AGREEING_PAIRS = 5 };
/* "Same" needs this many pairs for each gross outlier that none in the other direction offsets. */
enum { PAIRS_PER_OUTLIER = 12 };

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
            means[(*count)++] = (test->wager.differences[i] + test->wager.differences[j]) / 2;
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

static void look(struct sequential_test *test, bool last)
{
    const struct ranking ranking = rank_differences(test);
    const double released =
        last ? 1 : (double)test->pairs / (double)(test->pairs + HALF_BUDGET_PAIRS);
    const struct interval interval = narrowest_interval(&ranking, &test->false_alarm, released);
    const double centre = median(ranking.means, ranking.count), band = log1p(test->threshold);
    free(ranking.means);
    free(ranking.chances);

    test->change = expm1(centre);
    if (interval.low > 0 && centre > band)
        settle(test, VERDICT_SLOWER, interval);
    else if (interval.high < 0 && centre < -band)
        settle(test, VERDICT_FASTER, interval);
    else if (last)
        settle(test, VERDICT_UNSURE, interval);
}

/* A driver that is grossly slower in only some of its processes leaves most pairs as they were.
 * Returns 0 if there are too few to matter. */
static size_t one_sided_outliers(const struct wager *wager)
{
    const double gross = fmax(log1p(GROSS_CHANGE), 2 * wager->band);
    size_t above = 0, below = 0;
    for (size_t i = 0; i < wager->count; i++) {
        above += wager->differences[i] > gross;
        below += wager->differences[i] < -gross;
    }
    const size_t more = above > below ? above : below, fewer = above + below - more;
    return (more - fewer) * PAIRS_PER_OUTLIER > wager->count ? more : 0;
}

static bool is_shown_within_band(const struct wager *wager)
{
    return wager_shows(wager, ABOVE, -wager->band) && wager_shows(wager, BELOW, wager->band);
}

static void look_for_same(struct sequential_test *test)
{
    const struct wager *wager = &test->wager;
    if (!is_shown_within_band(wager) || one_sided_outliers(wager))
        return;
    const double centre = estimate(test);
    if (fabs(centre) > wager->band)
        return;
    test->change = expm1(centre);
    settle(test, VERDICT_SAME,
           (struct interval){fmin(wager_bound(wager, ABOVE, -wager->band), centre),
                             fmax(wager_bound(wager, BELOW, wager->band), centre)});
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
                                     .next_look = FIRST_LOOK,
                                     .change = NAN};
    wager_start(&test->wager, log1p(threshold));
}

void sequential_add(struct sequential_test *test, double tested, double baseline)
{
    if (test->verdict != VERDICT_NONE)
        return;
    test->tested[test->pairs] = log(tested);
    test->baseline[test->pairs++] = log(baseline);
    wager_add(&test->wager, log(tested / baseline));
    look_for_same(test);
    if (test->verdict == VERDICT_NONE &&
        (test->pairs >= test->next_look || test->pairs == MAX_PAIRS)) {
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
        const double difference = test->wager.differences[i];
        slower += difference > 2 * log1p(GROSS_CHANGE);
        faster += difference < -2 * log1p(GROSS_CHANGE);
    }
    return test->pairs && (slower == test->pairs || faster == test->pairs);
}

size_t sequential_outliers_against_same(const struct sequential_test *test)
{
    return is_shown_within_band(&test->wager) ? one_sided_outliers(&test->wager) : 0;
}

bool sequential_is_noisy(const struct sequential_test *test)
{
    return test->wager.scatter > QUIET_SCATTER * test->wager.band;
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
    const struct wager *wager = &test->wager;
    const double centre = estimate(test);
    const enum direction direction = centre > 0 ? ABOVE : BELOW;
    const double hindmost = quantile(wager->differences, wager->count, direction == BELOW);
    return fabs(centre) > wager->band &&
           (direction * hindmost > 0 || wager_shows(wager, direction, 0));
}

void sequential_finish(struct sequential_test *test)
{
    if (test->verdict == VERDICT_NONE)
        look(test, true);
}
