/* The words and colours for events. */
#include "events.h"

#include "reference.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

const char *event_name(enum event_kind kind)
{
    static const char *const names[] = {
        [EVENT_BROKE] = "began to fail",     [EVENT_LOST] = "began to skip",
        [EVENT_SLOWER] = "slower",           [EVENT_FIXED] = "ceased to fail",
        [EVENT_REGAINED] = "ceased to skip", [EVENT_FASTER] = "faster",
        [EVENT_NEW_WORK] = "case changed",   [EVENT_NEW_REFERENCE] = "reference changed"};
    return names[kind];
}

const char *event_unit(const struct event *event)
{
    return event->is_ratio ? RATIO_UNIT : event->after->unit;
}

struct cell event_describe(const struct event *event)
{
    struct cell cell;
    snprintf(cell.text, sizeof cell.text, "%s%s%.32s", event_name(event->kind),
             isnan(event->change) ? "" : " ", cell_change(event->change).text);
    return cell;
}

bool event_is_for_the_better(const struct event *event)
{
    return event->kind == EVENT_FIXED || event->kind == EVENT_REGAINED ||
           event->kind == EVENT_FASTER;
}

enum colour event_colour(const struct event *event)
{
    if (event_is_for_the_better(event))
        return COLOUR_GREEN;
    return event->stands ? COLOUR_RED : COLOUR_DIM;
}

bool event_is_doubtful(const struct series *series, const struct event *event)
{
    return event->first && point_age(series, event->before) > point_age(series, event->after) + 1;
}

static void add_note(char **notes, char *note)
{
    text_append(notes, "%s%s", **notes ? "; " : "", note);
    free(note);
}

char *event_note(const struct series *series, const struct event *event)
{
    const struct point *after = event->after;
    const char *old_driver = event->before ? point_run(series, event->before)->driver_version : "";
    const char *new_driver = point_run(series, after)->driver_version;
    char *notes = text_copy("");
    if (event->is_ratio)
        add_note(&notes, text_copy("in its time against the pinned reference"));
    if (event->kind == EVENT_NEW_REFERENCE)
        add_note(&notes, text_format("%s against the new one; the ratios are not compared",
                                     cell_change(after->change).text));
    else if (event->kind == EVENT_NEW_WORK)
        add_note(&notes, text_copy("its work differs, so the figures are not compared"));
    else if (!event->stands && !event_is_for_the_better(event))
        add_note(&notes, text_copy(series_has_ended(series) ? "no longer run" : "undone since"));
    if (point_run(series, event->likely)->tied)
        add_note(&notes, text_copy("commits here share a date, so their order is unknown"));
    if (event->before && !text_equal(old_driver, new_driver))
        add_note(&notes, text_format("driver %s to %s", old_driver, new_driver));
    if (event->kind == EVENT_LOST && after->status != STATUS_SKIP && !after->regressed)
        add_note(&notes, text_copy("some of its checks are no longer made"));
    else if (event->kind == EVENT_BROKE || event->kind == EVENT_LOST)
        add_note(&notes,
                 text_format("%s%s%s", status_name(after->status), after->message ? ": " : "",
                             after->message ? after->message : ""));
    return notes;
}
