#include "report.h"

#include "events.h"
#include "figures.h"
#include "page.h"
#include "reference.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

void report_run(const struct run *run, FILE *out)
{
    page_begin(out);
    page_add(out, "run", codec_write(&about_shape, run->about));
    for (size_t i = 0; i < run->count; i++)
        page_add(out, "result", page_result(&run->results[i]));
    page_end(out);
}

struct writer {
    FILE *out;
    double threshold;
};

static void write_setup(const struct setup *setup, void *context)
{
    const struct writer *writer = context;
    json_t *runs = json_array();
    for (const struct recorded_run *run = setup->runs; run < setup->runs + setup->run_count; run++)
        json_array_append_new(runs, json_pack("{ss ss sI}", "commit", run->commit, "driver",
                                              run->driver_version, "date", (json_int_t)run->date));
    page_add(writer->out, "setup",
             json_pack("{ss sf so}", "title", setup->title, "threshold", writer->threshold, "runs",
                       runs));
}

static json_t *run_of(const struct point *point)
{
    return point ? json_integer((json_int_t)point->run) : NULL;
}

static json_t *event_to_json(const struct series *series, const struct event *event)
{
    char *note = event_note(series, event);
    json_t *object = json_pack("{ss sb sb sb sb ss ss*}", "kind", event_name(event->kind), "stands",
                               event->stands, "better", event_is_for_the_better(event), "paired",
                               event->is_verdict, "doubtful", event_is_doubtful(series, event),
                               "note", note, "unit", event_unit(event));
    free(note);
    /* Jansson leaves out a member that is given NULL, as json_real gives for a NaN. */
    json_object_set_new(object, "before", run_of(event->before));
    json_object_set_new(object, "likely", run_of(event->likely));
    json_object_set_new(object, "after", run_of(event->after));
    json_object_set_new(object, "first", run_of(event->first));
    json_object_set_new(object, "last", run_of(event->last));
    json_object_set_new(object, "value_before", json_real(event->value_before));
    json_object_set_new(object, "value_after", json_real(event->value_after));
    json_object_set_new(object, "change", json_real(event->change));
    return object;
}

/* Whole thousandths of the value are short to write, and finer than a chart can show. */
static json_t *band_edge(double edge, double value)
{
    const double distance = fabs(edge / value - 1);
    return json_integer(isfinite(distance) ? lround(1000 * fmin(distance, 1000)) : 0);
}

struct mark {
    double value, low, high;
};

/* All NaN if the point has nothing to plot in that unit. */
static struct mark mark_of(const struct series *series, const struct point *point, const char *unit)
{
    if (point && series->follows_ratio)
        return (struct mark){point_ratio(series, point), 1 + point->change_low,
                             1 + point->change_high};
    if (point && point_has_figure(point) && text_equal(point->unit, unit))
        return (struct mark){point->value, point->value_low, point->value_high};
    return (struct mark){NAN, NAN, NAN};
}

/* An array with an entry for each of the setup's runs: a ratio or a figure in the latest unit, the
 * status of a fault, or null. NULL if there is no figure at all. */
static json_t *trend_to_json(const struct series *series)
{
    const char *unit = NULL;
    for (size_t i = 0; i < series->count; i++)
        unit = point_has_figure(&series->points[i]) ? series->points[i].unit : unit;
    if (!unit)
        return NULL;
    if (series->follows_ratio)
        unit = RATIO_UNIT;
    json_t *values = json_array(), *below = json_array(), *above = json_array();
    const struct point *next = series->points, *end = next + series->count;
    for (size_t run = 0; run < series->setup->run_count; run++) {
        const struct point *point = next < end && next->run == run ? next++ : NULL;
        const struct mark mark = mark_of(series, point, unit);
        json_t *value = json_null();
        if (!isnan(mark.value))
            value = json_real(mark.value);
        else if (point && status_is_faulty(point->status))
            value = json_string(status_name(point->status));
        json_array_append_new(values, value);
        json_array_append_new(below, band_edge(mark.low, mark.value));
        json_array_append_new(above, band_edge(mark.high, mark.value));
    }
    return json_pack("{ss sb sb so so so}", "unit", unit, "is_ratio", series->follows_ratio,
                     "is_time", series->follows_ratio || unit_seconds(unit) > 0, "values", values,
                     "below", below, "above", above);
}

static void write_series(const struct series *series, void *context)
{
    const struct writer *writer = context;
    const struct events events = events_find(series, writer->threshold);
    struct result latest = series->latest; /* borrows its strings */
    json_t *list = json_array();
    for (const struct event *event = events.list; event != events.list + events.count; event++) {
        json_array_append_new(list, event_to_json(series, event));
        latest.regressed = latest.regressed || (event->kind == EVENT_LOST && event->stands);
    }
    json_t *result = page_result(&latest);
    if (series_has_ended(series)) {
        json_object_set_new(result, "standing", json_string("gone"));
        json_object_set_new(result, "last_run", run_of(&series->points[series->count - 1]));
        json_object_del(result, "failing");
    }
    json_object_set_new(result, "events", list);
    json_object_set_new(result, "trend", trend_to_json(series));
    page_add(writer->out, "result", result);
    free(events.list);
}

void report_history(const struct history_selection *selection, double threshold, FILE *out)
{
    struct writer writer = {.out = out, .threshold = threshold};
    page_begin(out);
    history_visit(selection, &(struct history_visitor){write_setup, write_series, NULL, &writer});
    page_end(out);
}
