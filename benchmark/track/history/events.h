/* What happened in a series, and between which commits. */
#ifndef CLAFOUTIS_TRACK_EVENTS_H
#define CLAFOUTIS_TRACK_EVENTS_H

#include "series.h"
#include "table.h"

#define DEFAULT_STEP_THRESHOLD 0.03

enum event_kind { EVENT_BROKE, EVENT_SLOWER, EVENT_FIXED, EVENT_FASTER, EVENT_NEW_WORK };

struct event {
    enum event_kind kind;
    const struct point *before; /* NULL if the case has failed from the start */
    const struct point *after;
    bool stands; /* a slowdown or failure that has not been undone since */

    /* Of a step; otherwise NULL and NaN. */
    const struct point *first, *last; /* the far ends of the two levels */
    double value_before, value_after; /* in after->unit */
    double change;                    /* relative, in time */
};

/* Oldest first. They point into the series; `list` is to be freed. */
struct events {
    struct event *list;
    size_t count;
};

struct events events_find(const struct series *series, double threshold);

const char *event_name(enum event_kind kind);
/* "slower +10.2%" */
struct cell event_describe(const struct event *event);
enum colour event_colour(const struct event *event);

#endif
