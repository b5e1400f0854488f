#include "events.h"

#include "figures.h"
#include "steps.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

const char *event_name(enum event_kind kind)
{
    static const char *const names[] = {"began to fail", "slower", "ceased to fail", "faster",
                                        "case changed"};
    return names[kind];
}

struct cell event_describe(const struct event *event)
{
    struct cell cell;
    snprintf(cell.text, sizeof cell.text, "%s%s%.32s", event_name(event->kind),
             event->first ? " " : "", cell_change(event->change).text);
    return cell;
}

enum colour event_colour(const struct event *event)
{
    if (event->kind == EVENT_FIXED || event->kind == EVENT_FASTER)
        return COLOUR_GREEN;
    return event->stands ? COLOUR_RED : COLOUR_DIM;
}

static struct event *add_event(struct events *events, enum event_kind kind,
                               const struct point *before, const struct point *after)
{
    APPEND(events->list, events->count,
           (struct event){kind, before, after, .value_before = NAN, .value_after = NAN,
                          .change = NAN});
    return &events->list[events->count - 1];
}

/* Moves *next past one commit's points. Returns a faulty one, else any that ran, else NULL. */
static const struct point *worst_of_commit(const struct series *series, size_t *next)
{
    const size_t age = point_age(series, &series->points[*next]);
    const struct point *worst = NULL;
    for (; *next < series->count && point_age(series, &series->points[*next]) == age; ++*next) {
        const struct point *point = &series->points[*next];
        if (point->status != STATUS_SKIP && !(worst && status_is_faulty(worst->status)))
            worst = point;
    }
    return worst;
}

static void find_failures(const struct series *series, struct events *events)
{
    const struct point *previous = NULL;
    for (size_t next = 0; next < series->count;) {
        const struct point *point = worst_of_commit(series, &next);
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
    for (size_t i = events->count; i && events->list[i - 1].kind == EVENT_BROKE; i--)
        events->list[i - 1].stands = true;
}

/* Whether later steps have won back most of steps[which]. */
static bool is_undone(const struct step *steps, size_t count, size_t which)
{
    const double halfway = sqrt(steps[which].before * steps[which].after);
    for (size_t later = which + 1; later < count; later++)
        if (steps[later].after < halfway)
            return true;
    return false;
}

/* `points` all have figures for the same work. */
static void find_steps(const struct series *series, const struct point *const *points,
                       size_t length, double threshold, struct events *events)
{
    struct observation *observations = allocate(length, sizeof *observations);
    const char *unit = points[0]->unit;
    for (size_t i = 0; i < length; i++)
        observations[i] = (struct observation){value_cost(points[i]->value, unit),
                                               point_run(series, points[i])->commit_index};
    size_t count;
    struct step *steps = steps_find(observations, length, threshold, &count);
    for (size_t i = 0; i < count; i++) {
        const struct step *step = &steps[i];
        const bool slower = step->after > step->before;
        struct event *event = add_event(events, slower ? EVENT_SLOWER : EVENT_FASTER,
                                        points[step->at - 1], points[step->at]);
        event->stands = slower && !is_undone(steps, count, i);
        event->first = points[step->first];
        event->last = points[step->end - 1];
        event->value_before = cost_value(step->before, unit);
        event->value_after = cost_value(step->after, unit);
        event->change = step->after / step->before - 1;
    }
    free(steps);
    free(observations);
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
            find_steps(series, stretch, length, threshold, events);
            add_event(events, EVENT_NEW_WORK, last, point);
            length = 0;
        }
        stretch[length++] = point;
    }
    if (length)
        find_steps(series, stretch, length, threshold, events);
    free(stretch);
}

static int oldest_first(const void *a, const void *b)
{
    const struct event *x = a, *y = b;
    if (x->after != y->after)
        return x->after < y->after ? -1 : 1;
    return (int)x->kind - (int)y->kind;
}

struct events events_find(const struct series *series, double threshold)
{
    struct events events = {0};
    find_failures(series, &events);
    find_steps_for_each_work(series, threshold, &events);
    if (events.count)
        qsort(events.list, events.count, sizeof *events.list, oldest_first);
    return events;
}
