/* Fits the logarithms with constant levels, by dynamic programming over the candidate levels.
 * A point costs its squared distance from its level, in units of the noise, up to a cap, so that
 * a wild one weighs no more than one that is just out of line. Each step costs a penalty. */
#include "steps.h"

#include "die.h"
#include "order.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#define OUTLIER_DISTANCE 3.0
#define POINT_CAP (OUTLIER_DISTANCE * OUTLIER_DISTANCE)
/* Further out, so that cutting off the tails hardly lowers the estimate of the noise. */
#define INLIER_DISTANCE 3.5
/* The share of outliers up to which step_penalty keeps their chance clusters from being steps. */
#define USUAL_OUTLIER_SHARE 0.1
#define LEAST_NOISE 0.004
/* From a median absolute deviation to a standard deviation. */
#define MAD_TO_SIGMA 1.4826
/* A step may really lie wherever the fit would cost less than this much more. */
#define DOUBT_MARGIN 7.0
#define GROSS_FACTOR 2.0
/* Too few pairs give no interval. Such a ratio counts as one known to within a factor of e. */
#define WIDTH_WITHOUT_INTERVAL 2.0
enum { SHORTEST_LEVEL = 3 };

struct fit {
    const struct observation *series;
    size_t length;
    double *logs;
    double *weights; /* the usual noise over each point's own; at most 1 */
    double noise, inverse_noise, penalty;
    size_t *start; /* where the last level begins in the best fit of points 0 to i */
};

struct observation observe_ratio(double change, double low, double high, size_t commit)
{
    const double width = log1p(high) - log1p(low);
    return (struct observation){1 + change, commit,
                                isfinite(width) ? width : WIDTH_WITHOUT_INTERVAL};
}

/* A long series gives chance more places to make a step, and a short one may seem calmer than it
 * is. The constants keep false steps under 1 series in 100 at every length. */
static double step_penalty(size_t length)
{
    return 5.3 * log((double)length) + 130 / (double)length - 5.8;
}

static bool begins_commit(const struct fit *fit, size_t at)
{
    return fit->series[at].commit != fit->series[at - 1].commit;
}

static bool may_step_at(const struct fit *fit, size_t at)
{
    return at >= SHORTEST_LEVEL && at + SHORTEST_LEVEL <= fit->length && begins_commit(fit, at);
}

/* A point with a wider interval than most is noisier by as much. A narrower one earns nothing: it
 * may be narrow by luck. */
static double *weigh_points(const struct observation *series, size_t length)
{
    double *weights = allocate(length, sizeof *weights);
    for (size_t i = 0; i < length; i++)
        weights[i] = series[i].width;
    const double usual = median(weights, length);
    for (size_t i = 0; i < length; i++)
        weights[i] = usual > 0 && series[i].width > usual ? usual / series[i].width : 1;
    return weights;
}

static double gap_before(const struct fit *fit, size_t at)
{
    return fabs(fit->logs[at] - fit->logs[at - 1]) * fmin(fit->weights[at], fit->weights[at - 1]);
}

/* Differences between neighbours hardly notice the steps, so they give the first estimate. */
static double noise_between_neighbours(const struct fit *fit)
{
    double *gaps = allocate(fit->length, sizeof *gaps);
    for (size_t i = 1; i < fit->length; i++)
        gaps[i - 1] = gap_before(fit, i);
    const double noise = median(gaps, fit->length - 1) * MAD_TO_SIGMA / M_SQRT2;
    free(gaps);
    return fmax(LEAST_NOISE, noise);
}

/* The observed values, thinned until their number depends on their range and not their count. */
static double *candidate_levels(const struct fit *fit, size_t *count)
{
    double *levels = allocate(fit->length, sizeof *levels);
    const double spacing = fit->noise / 3;
    for (size_t i = 0; i < fit->length; i++)
        levels[i] = round(fit->logs[i] / spacing) * spacing;
    sort_numbers(levels, fit->length);
    *count = 1;
    for (size_t i = 1; i < fit->length; i++)
        if (levels[i] > levels[*count - 1])
            levels[(*count)++] = levels[i];
    return levels;
}

static double point_cost(const struct fit *fit, size_t point, double level, double cap)
{
    const double distance = (fit->logs[point] - level) * fit->weights[point] * fit->inverse_noise;
    return distance * distance < cap ? distance * distance : cap;
}

static void fit_levels(struct fit *fit)
{
    size_t count;
    double *levels = candidate_levels(fit, &count);
    struct path {
        double cost;
        size_t start;
    } *paths = allocate(count, sizeof *paths), best = {0};
    fit->inverse_noise = 1 / fit->noise;

    for (size_t i = 0; i < fit->length; i++) {
        const struct path stepped = {may_step_at(fit, i) ? best.cost + fit->penalty : INFINITY, i};
        best.cost = INFINITY;
        for (size_t level = 0; level < count; level++) {
            struct path *path = &paths[level];
            if (stepped.cost <= path->cost)
                *path = stepped;
            path->cost += point_cost(fit, i, levels[level], POINT_CAP);
            if (path->cost < best.cost)
                best = *path;
        }
        fit->start[i] = best.start;
    }
    free(paths);
    free(levels);
}

/* What a fit leaves over tells the noise better, slow wander included. */
static double noise_around_levels(const struct fit *fit)
{
    double *residuals = allocate(fit->length, sizeof *residuals);
    double levels = 0;
    for (size_t end = fit->length; end; end = fit->start[end - 1]) {
        const size_t first = fit->start[end - 1];
        const double level = median(fit->logs + first, end - first);
        for (size_t i = first; i < end; i++)
            residuals[i] = fabs(fit->logs[i] - level) * fit->weights[i];
        levels++;
    }
    const double rough = fmax(fit->noise, MAD_TO_SIGMA * median(residuals, fit->length));
    double squares = 0, inliers = 0;
    for (size_t i = 0; i < fit->length; i++) {
        if (residuals[i] <= INLIER_DISTANCE * rough) {
            squares += residuals[i] * residuals[i];
            inliers++;
        }
    }
    free(residuals);
    return fmax(LEAST_NOISE, sqrt(squares / fmax(1, inliers - levels)));
}

/* Where outliers are common, as in a case with two modes, a step needs more evidence. With a share
 * p of them, 2p(1 - p) of the neighbours are far apart, and a cluster of k has a chance of about
 * (p / (1 - p))^k. */
static double extra_caution(const struct fit *fit)
{
    double jumps = 0;
    for (size_t i = 1; i < fit->length; i++)
        jumps += gap_before(fit, i) > OUTLIER_DISTANCE * M_SQRT2 * fit->noise;
    /* A short series may hold a few more than its share. */
    const double jump_share = fmin(0.48, (jumps - sqrt(jumps) / 2) / (double)fit->length);
    const double share = fmax(USUAL_OUTLIER_SHARE, (1 - sqrt(1 - 2 * jump_share)) / 2);
    return log(1 / USUAL_OUTLIER_SHARE - 1) / log(1 / share - 1);
}

/* A few runs cannot repay the penalty, however large their step. So the last level is split if all
 * its points after some commit are twice those before it. `sign` is -1 for half. */
static void split_at_gross_step(struct fit *fit, double sign)
{
    const size_t first = fit->start[fit->length - 1];
    double *least_from = allocate(fit->length + 1, sizeof *least_from);
    least_from[fit->length] = INFINITY;
    for (size_t i = fit->length; i > first; i--)
        least_from[i - 1] = fmin(least_from[i], sign * fit->logs[i - 1]);
    double most = -INFINITY;
    for (size_t at = first + 1; at < fit->length; at++) {
        most = fmax(most, sign * fit->logs[at - 1]);
        if (at >= first + SHORTEST_LEVEL && may_step_at(fit, at) &&
            least_from[at] - most > log(GROSS_FACTOR)) {
            fit->start[at - 1] = first;
            fit->start[fit->length - 1] = at;
            break;
        }
    }
    free(least_from);
}

/* With a higher cap, so that a point that fits its own level leaves no doubt about a large step. */
static double cost_of_moving(const struct fit *fit, size_t point, double from, double to)
{
    const double cap = POINT_CAP + DOUBT_MARGIN;
    return point_cost(fit, point, to, cap) - point_cost(fit, point, from, cap);
}

/* Moves the step a point at a time, each way, and notes how far the fit stays nearly as good. */
static void find_doubt(const struct fit *fit, struct step *step)
{
    const double before = log(step->before), after = log(step->after);
    step->earliest = step->latest = step->at;
    double extra = 0;
    for (size_t at = step->at - 1; at > step->first; at--) {
        extra += cost_of_moving(fit, at, before, after);
        if (extra < DOUBT_MARGIN && begins_commit(fit, at))
            step->earliest = at;
    }
    extra = 0;
    for (size_t at = step->at + 1; at < step->end; at++) {
        extra += cost_of_moving(fit, at - 1, after, before);
        if (extra < DOUBT_MARGIN && begins_commit(fit, at))
            step->latest = at;
    }
}

static struct step *list_steps(const struct fit *fit, double threshold, size_t *count)
{
    struct step *steps = NULL;
    for (size_t end = fit->length, at; (at = fit->start[end - 1]); end = at) {
        const size_t first = fit->start[at - 1];
        const double before = median(fit->logs + first, at - first);
        const double after = median(fit->logs + at, end - at);
        if (fabs(after - before) < log1p(threshold))
            continue;
        struct step step = {
            .first = first, .at = at, .end = end, .before = exp(before), .after = exp(after)};
        find_doubt(fit, &step);
        APPEND(steps, *count, step);
    }
    for (size_t i = 0; i < *count / 2; i++) {
        const struct step later = steps[i];
        steps[i] = steps[*count - 1 - i];
        steps[*count - 1 - i] = later;
    }
    return steps;
}

struct step *steps_find(const struct observation *series, size_t length, double threshold,
                        size_t *count)
{
    *count = 0;
    if (length < 2)
        return NULL;
    struct fit fit = {.series = series, .length = length};
    fit.logs = allocate(length, sizeof *fit.logs);
    fit.weights = weigh_points(series, length);
    fit.start = allocate(length, sizeof *fit.start);
    for (size_t i = 0; i < length; i++)
        fit.logs[i] = log(series[i].cost);

    /* The first fit is eager, as a step that it missed would be taken for noise. */
    fit.penalty = step_penalty(length) / 2;
    fit.noise = noise_between_neighbours(&fit);
    fit_levels(&fit);
    fit.noise = noise_around_levels(&fit);
    fit.penalty = step_penalty(length) * extra_caution(&fit);
    fit_levels(&fit);
    split_at_gross_step(&fit, 1);
    split_at_gross_step(&fit, -1);

    struct step *steps = list_steps(&fit, threshold, count);
    free(fit.logs);
    free(fit.weights);
    free(fit.start);
    return steps;
}
