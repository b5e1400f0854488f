#include "events.h"

#include "figures.h"
#include "order.h"
#include "reference.h"
#include "steps.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

/* So many runs at a new level make a step. */
enum { RUNS_A_LEVEL = 3 };
/* Among ratios with wider intervals, a step of twice the threshold is often missed. */
enum { WIDEST_IN_THRESHOLDS = 5 };

static struct event *add_event(struct events *events, enum event_kind kind,
                               const struct point *before, const struct point *after)
{
    APPEND(events->list, events->count,
           (struct event){kind, before, after, after, .value_before = NAN, .value_after = NAN,
                          .change = NAN});
    return &events->list[events->count - 1];
}

static size_t rank_of(const struct series *series, const struct point *point)
{
    return point_run(series, point)->rank;
}

/* Moves *next past the points of one commit, or of commits whose order is unknown. Returns the
 * first of those that weigh the most, or NULL if none weighs anything. */
static const struct point *worst_of_rank(const struct series *series, size_t *next,
                                         int (*weight)(const struct point *))
{
    const size_t rank = rank_of(series, &series->points[*next]);
    const struct point *worst = NULL;
    for (; *next < series->count && rank_of(series, &series->points[*next]) == rank; ++*next) {
        const struct point *point = &series->points[*next];
        if (weight(point) > (worst ? weight(worst) : 0))
            worst = point;
    }
    return worst;
}

/* The events of this kind at the end of the list have not been undone. */
static void let_last_stand(struct events *events, enum event_kind kind)
{
    for (size_t i = events->count; i && events->list[i - 1].kind == kind; i--)
        events->list[i - 1].stands = true;
}

static int failure_weight(const struct point *point)
{
    return (point->status != STATUS_SKIP) + status_is_faulty(point->status) +
           status_is_failure(point->status);
}

static void find_failures(const struct series *series, struct events *events)
{
    const struct point *previous = NULL;
    for (size_t next = 0; next < series->count;) {
        const struct point *point = worst_of_rank(series, &next, failure_weight);
        if (!point)
            continue;
        const bool faulty = status_is_faulty(point->status);
        /* A known fault that was there from the start is no news; one that gets worse is. */
        const bool fails_anew =
            status_is_failure(point->status) && !(previous && status_is_failure(previous->status));
        if (fails_anew || (previous && faulty != status_is_faulty(previous->status)))
            add_event(events, faulty ? EVENT_BROKE : EVENT_FIXED, previous, point);
        previous = point;
    }
    let_last_stand(events, EVENT_BROKE);
}

/* A skip for want of the host's memory or time says nothing of the driver. */
static int skip_weight(const struct point *point)
{
    return point->host_skip ? 0 : 1 + (point->status == STATUS_SKIP) + 2 * point->regressed;
}

/* Whether `point` makes fewer checks than *fullest, which it otherwise replaces. Another release of
 * Clafoutis may have other checks. */
static bool has_lost_checks(const struct series *series, const struct point *point,
                            const struct point **fullest)
{
    if (*fullest && point->checks_made < (*fullest)->checks_made &&
        text_equal(point_run(series, point)->version, point_run(series, *fullest)->version))
        return true;
    *fullest = point;
    return false;
}

static void find_losses(const struct series *series, struct events *events)
{
    const struct point *previous = NULL, *fullest = NULL;
    bool was_lost = false, lacks_checks = false;
    for (size_t next = 0; next < series->count;) {
        const struct point *point = worst_of_rank(series, &next, skip_weight);
        if (!point)
            continue;
        const bool passed = previous && status_seen(previous->status, NULL) == STATUS_PASS;
        if (!isnan(point->checks_made))
            lacks_checks = has_lost_checks(series, point, &fullest);
        /* A run's own expectations or baseline may know of a loss from before the history began. */
        const bool lost = (point->status == STATUS_SKIP && (passed || was_lost)) || lacks_checks ||
                          (point->regressed && !status_is_faulty(point->status));
        if (lost != was_lost)
            add_event(events, lost ? EVENT_LOST : EVENT_REGAINED, previous, point);
        was_lost = lost;
        previous = point;
    }
    let_last_stand(events, EVENT_LOST);
}

static bool share_a_baseline(const struct series *series, const struct point *a,
                             const struct point *b)
{
    const char *baseline = point_run(series, a)->baseline;
    return baseline && text_equal(baseline, point_run(series, b)->baseline);
}

/* Against a pinned baseline it is enough to be no slower. Where each commit is compared with the
 * one before, a later one must win back most of the slowdown. */
static bool undoes_verdict(const struct series *series, const struct point *later,
                           const struct point *slower)
{
    if (rank_of(series, later) == rank_of(series, slower))
        return false;
    if (share_a_baseline(series, later, slower))
        return later->verdict != VERDICT_SLOWER;
    return later->verdict == VERDICT_FASTER && -log1p(later->change) > log1p(slower->change) / 2;
}

/* Against a pinned baseline, a verdict is news only once, unless the slowdown grows. */
static bool repeats_verdict(const struct series *series, const struct point *point,
                            const struct point *news)
{
    return news && point->verdict == news->verdict && share_a_baseline(series, point, news) &&
           !(point->change_low > news->change_high);
}

static void find_verdicts(const struct series *series, struct events *events)
{
    const size_t first = events->count;
    const struct point *news = NULL;
    for (size_t i = 0; i < series->count; i++) {
        const struct point *point = &series->points[i];
        if (point->verdict == VERDICT_NONE || point->verdict == VERDICT_UNSURE)
            continue;
        for (size_t j = first; j < events->count; j++)
            if (events->list[j].stands && undoes_verdict(series, point, events->list[j].after))
                events->list[j].stands = false;
        if (repeats_verdict(series, point, news))
            continue;
        news = point;
        if (point->verdict == VERDICT_SAME)
            continue;
        const bool slower = point->verdict == VERDICT_SLOWER;
        struct event *event = add_event(events, slower ? EVENT_SLOWER : EVENT_FASTER, NULL, point);
        event->is_verdict = true;
        event->stands = slower;
        event->value_before = point->baseline_value;
        event->value_after = point->value;
        event->change = point->change;
    }
}

/* Whether later steps have won back most of steps[which]. Runs of commits that may really be
 * earlier ones are no evidence of that. */
static bool is_undone(const struct series *series, const struct point *const *points,
                      const struct step *steps, size_t count, size_t which)
{
    const double halfway = sqrt(steps[which].before * steps[which].after);
    for (const struct step *later = &steps[which + 1]; later < steps + count; later++) {
        const struct point *last_slow = points[later->at - 1];
        if (later->after < halfway &&
            (!point_run(series, last_slow)->tied ||
             rank_of(series, points[later->end - RUNS_A_LEVEL]) > rank_of(series, last_slow)))
            return true;
    }
    return false;
}

/* Points with figures for the same work: all with a ratio to one reference, or all without. */
struct stretch {
    const struct point **points;
    size_t length;
    const struct recorded_run *reference;
};

static const struct recorded_run *reference_of(const struct series *series,
                                               const struct point *point)
{
    return isnan(point_ratio(series, point)) ? NULL : point_run(series, point)->reference;
}

static struct observation observe(const struct series *series, const struct point *point)
{
    const size_t commit = point_run(series, point)->commit_index;
    if (reference_of(series, point))
        return observe_ratio(point->change, point->change_low, point->change_high, commit);
    return (struct observation){value_cost(point->value, point->unit), commit, 0};
}

/* Takes out the verdicts on points [first, end) that say no more than that they lie at `level`. */
static void drop_verdicts_at_level(const struct stretch *stretch, size_t first, size_t end,
                                   double level, double threshold, struct events *events)
{
    size_t kept = 0;
    for (size_t i = 0; i < events->count; i++) {
        const struct event *event = &events->list[i];
        const struct point *point = event->after;
        bool explained = false;
        for (size_t at = first; event->is_verdict && at < end; at++)
            explained = explained || stretch->points[at] == point;
        if (!explained || 1 + point->change_low > level * (1 + threshold) ||
            1 + point->change_high < level / (1 + threshold))
            events->list[kept++] = *event;
    }
    events->count = kept;
}

/* A verdict tells of a change at once, and gives way to the step when that shows. How far the
 * driver stands from a foreign reference at first is no change in the driver. */
static void drop_explained_verdicts(const struct series *series, const struct stretch *stretch,
                                    const struct step *steps, size_t count, double threshold,
                                    struct events *events)
{
    for (const struct step *step = steps; step != steps + count; step++)
        drop_verdicts_at_level(stretch, step->earliest, step->end, step->after, threshold, events);
    if (!stretch->reference->foreign_reference)
        return;
    const size_t end = count ? steps->at : stretch->length;
    double *ratios = allocate(end, sizeof *ratios);
    for (size_t i = 0; i < end; i++)
        ratios[i] = point_ratio(series, stretch->points[i]);
    drop_verdicts_at_level(stretch, 0, end, median(ratios, end), threshold, events);
    free(ratios);
}

/* Returns whether a step may yet be hidden in it. */
static bool find_steps(const struct series *series, const struct stretch *stretch, double threshold,
                       struct events *events)
{
    const struct point *const *points = stretch->points;
    const size_t length = stretch->length;
    struct observation *observations = allocate(length, sizeof *observations);
    const char *unit = points[0]->unit;
    for (size_t i = 0; i < length; i++)
        observations[i] = observe(series, points[i]);
    size_t count;
    struct step *steps = steps_find(observations, length, threshold, &count);
    for (size_t i = 0; i < count; i++) {
        const struct step *step = &steps[i];
        const bool slower = step->after > step->before;
        struct event *event = add_event(events, slower ? EVENT_SLOWER : EVENT_FASTER,
                                        points[step->earliest - 1], points[step->latest]);
        event->likely = points[step->at];
        event->stands = slower && !is_undone(series, points, steps, count, i);
        event->is_ratio = stretch->reference;
        event->first = points[step->first];
        event->last = points[step->end - 1];
        event->value_before = event->is_ratio ? step->before : cost_value(step->before, unit);
        event->value_after = event->is_ratio ? step->after : cost_value(step->after, unit);
        event->change = step->after / step->before - 1;
    }
    if (stretch->reference)
        drop_explained_verdicts(series, stretch, steps, count, threshold, events);
    const bool one_commit = observations[0].commit == observations[length - 1].commit;
    free(steps);
    free(observations);
    return !count && (length < ENOUGH_OBSERVATIONS || one_commit);
}

static bool is_too_noisy(const struct series *series, const struct stretch *stretch,
                         double threshold)
{
    double widths[ENOUGH_OBSERVATIONS];
    size_t count = 0;
    for (size_t i = stretch->length; i && count < COUNT(widths); i--)
        widths[count++] = observe(series, stretch->points[i - 1]).width;
    return median(widths, count) > WIDEST_IN_THRESHOLDS * threshold;
}

static bool spans(const struct series *series, const struct stretch *stretch,
                  const struct point *point)
{
    return point_age(series, stretch->points[0]) >= point_age(series, point) &&
           point_age(series, stretch->points[stretch->length - 1]) <= point_age(series, point);
}

/* `points` all have figures for the same work. Each reference has a stretch of its own. Plain
 * figures make one more, but for the commits that ratios span: there they would add only drift. */
static void find_steps_for_each_reference(const struct series *series,
                                          const struct point *const *points, size_t length,
                                          double threshold, struct events *events)
{
    struct stretch *stretches = NULL, plain = {0};
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        const struct recorded_run *reference = reference_of(series, points[i]);
        if (!reference)
            continue;
        size_t which = 0;
        while (which < count && stretches[which].reference != reference)
            which++;
        if (which == count) {
            const struct stretch *old = count ? &stretches[count - 1] : NULL;
            if (old)
                add_event(events, EVENT_NEW_REFERENCE, old->points[old->length - 1], points[i]);
            APPEND(stretches, count, (struct stretch){.reference = reference});
        }
        APPEND(stretches[which].points, stretches[which].length, points[i]);
    }
    for (size_t i = 0; i < length; i++) {
        size_t which = 0;
        while (which < count && !spans(series, &stretches[which], points[i]))
            which++;
        if (which == count)
            APPEND(plain.points, plain.length, points[i]);
    }
    if (plain.length)
        APPEND(stretches, count, plain);

    const struct point *latest = points[0];
    for (const struct stretch *stretch = stretches; stretch != stretches + count; stretch++) {
        const bool too_few_runs = find_steps(series, stretch, threshold, events);
        if (stretch->points[stretch->length - 1] >= latest) {
            latest = stretch->points[stretch->length - 1];
            events->too_few_runs = too_few_runs;
            events->too_noisy = is_too_noisy(series, stretch, threshold);
        }
        free(stretch->points);
    }
    free(stretches);
}

/* Figures from before and after a change to the case itself are never set against each other. */
static void find_steps_for_each_work(const struct series *series, double threshold,
                                     struct events *events)
{
    const struct point **stretch = allocate(series->count, sizeof *stretch);
    size_t length = 0;
    for (const struct point *point = series->points; point < series->points + series->count;
         point++) {
        if (!point_has_figure(point))
            continue;
        const struct point *last = length ? stretch[length - 1] : point;
        if (!text_equal(last->work, point->work) || !text_equal(last->unit, point->unit)) {
            find_steps_for_each_reference(series, stretch, length, threshold, events);
            add_event(events, EVENT_NEW_WORK, last, point);
            length = 0;
        }
        stretch[length++] = point;
    }
    if (length)
        find_steps_for_each_reference(series, stretch, length, threshold, events);
    free(stretch);
}

static int oldest_first(const void *a, const void *b)
{
    const struct event *x = a, *y = b;
    if (x->likely != y->likely)
        return x->likely < y->likely ? -1 : 1;
    return (int)x->kind - (int)y->kind;
}

struct events events_find(const struct series *series, double threshold)
{
    struct events events = {0};
    find_failures(series, &events);
    find_losses(series, &events);
    find_verdicts(series, &events);
    find_steps_for_each_work(series, threshold, &events);
    if (series_has_ended(series)) {
        for (size_t i = 0; i < events.count; i++)
            events.list[i].stands = false;
        events.too_few_runs = events.too_noisy = false;
    }
    if (events.count)
        qsort(events.list, events.count, sizeof *events.list, oldest_first);
    return events;
}
