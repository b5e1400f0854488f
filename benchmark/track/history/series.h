/* Reads a history one series at a time, so that memory does not grow with their number. */
#ifndef CLAFOUTIS_TRACK_SERIES_H
#define CLAFOUTIS_TRACK_SERIES_H

#include "result.h"

struct recorded_run {
    char *commit, *driver_version;
    size_t commit_index; /* among the setup's commits, from 0 */
    long long date;      /* the commit's */
    size_t rank;         /* the same for commits that have one date, and so no known order */
    bool tied;           /* another commit has this rank */
    char *baseline;      /* tells the baselines of comparisons apart; may be NULL */
    char *version;       /* of Clafoutis; may be NULL */
    bool paired;         /* it took turns with a baseline that it names */
    char *build;         /* that a comparison tested; may be NULL */
    /* If the baseline is a pinned reference: the first run that was paired with it. */
    const struct recorded_run *reference;
    bool foreign_reference; /* it replaced another, and is no build that this history tested */
};

/* What series are kept apart by: machine, device, platform, branch and runner. */
struct setup {
    char *title;
    struct recorded_run *runs; /* oldest commit first; never empty */
    size_t run_count;
};

struct point {
    size_t run; /* index into the setup's */
    enum status status;
    double value, value_low, value_high; /* NaN if absent */
    char *unit, *work, *message;
    bool regressed, host_skip;
    double checks_made;   /* how many named checks were not skipped; NaN if unknown */
    enum verdict verdict; /* the next four are set only if there is one */
    double change, change_low, change_high, baseline_value;
};

struct series {
    const struct setup *setup;
    struct result latest; /* in full, but for its samples */
    struct point *points; /* in the order of the runs; never empty */
    size_t count;
    bool follows_ratio; /* its trend shows the ratios to a pinned reference, not the figures */
};

/* NULL and an empty list select everything. */
struct history_selection {
    const char *path, *branch, *machine;
    char *const *patterns;
    size_t pattern_count;
};

/* Any function may be NULL. A setup without a selected series is passed over. */
struct history_visitor {
    void (*begin_setup)(const struct setup *setup, void *context);
    void (*series)(const struct series *series, void *context);
    void (*end_setup)(const struct setup *setup, void *context);
    void *context;
};

/* Dies if the selection, or one of its patterns, matches nothing. Call it before anything is
 * printed: it holds back standard output. */
void history_visit(const struct history_selection *selection,
                   const struct history_visitor *visitor);

bool point_has_figure(const struct point *point);
const struct recorded_run *point_run(const struct series *series, const struct point *point);
/* How many of the setup's commits came after the point's. */
size_t point_age(const struct series *series, const struct point *point);
/* Whether the case has left the suite, rather than missed some runs. */
bool series_has_ended(const struct series *series);

#endif
