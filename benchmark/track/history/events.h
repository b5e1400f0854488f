/* What happened in a series, and between which commits. */
#ifndef CLAFOUTIS_TRACK_EVENTS_H
#define CLAFOUTIS_TRACK_EVENTS_H

#include "series.h"
#include "table.h"

#define DEFAULT_STEP_THRESHOLD 0.03

enum event_kind {
    EVENT_BROKE,
    EVENT_LOST, /* a pass became a skip */
    EVENT_SLOWER,
    EVENT_FIXED,
    EVENT_REGAINED,
    EVENT_FASTER,
    EVENT_NEW_WORK,
    EVENT_NEW_REFERENCE
};

struct event {
    enum event_kind kind;
    /* It happened between `before` and `after`, and most likely at `likely`. `before` is NULL if
     * it was so from the start, and for a verdict. */
    const struct point *before, *likely, *after;
    bool stands;     /* it is for the worse, and has not been undone since */
    bool is_verdict; /* of a recorded comparison, against its own baseline */
    bool is_ratio;   /* a step in the ratio to a pinned reference */

    const struct point *first, *last; /* the far ends of a step's two levels; else NULL */
    double value_before, value_after; /* of a step or verdict, in event_unit; else NaN */
    double change;                    /* relative, in time */
};

/* Oldest first. They point into the series; `list` is to be freed. */
struct events {
    struct event *list;
    size_t count;
    bool too_few_runs; /* a step may yet be hidden among the latest figures */
    bool too_noisy;    /* the latest ratios' intervals are too wide to show a small step */
};

struct events events_find(const struct series *series, double threshold);

const char *event_name(enum event_kind kind);
const char *event_unit(const struct event *event);
/* "slower +10.2%" */
struct cell event_describe(const struct event *event);
bool event_is_for_the_better(const struct event *event);
enum colour event_colour(const struct event *event);
/* Whether more than one commit may have caused a step. */
bool event_is_doubtful(const struct series *series, const struct event *event);
/* What else there is to say of it, or "". To be freed. */
char *event_note(const struct series *series, const struct event *event);

#endif
