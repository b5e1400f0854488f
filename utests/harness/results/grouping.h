/* Sorts a run's results so that it reads at a glance: by standing, by area, and by like cause. */
#ifndef CLAFOUTIS_RESULTS_GROUPING_H
#define CLAFOUTIS_RESULTS_GROUPING_H

#include "run.h"
#include "table.h"

enum standing {
    STANDING_NEW,   /* a failure or a lost feature that fails the run */
    STANDING_KNOWN, /* a failure that does not */
    STANDING_FIXED, /* passes, though it is listed as a fault or failed in the baseline */
    STANDING_SKIPPED,
    STANDING_PASSED,
    STANDING_COUNT
};

enum standing result_standing(const struct result *result);
const char *standing_name(enum standing standing);

/* The folder of its case, or else the first word of its name. To be freed. */
char *result_area(const struct result *result);

/* Results with the same standing, kind and key are a group. */
struct cause {
    const char *kind; /* "crash", "fail", "skip" and so on */
    int rank;         /* lower kinds are shown first */
    char *key;
    char *title; /* the known fault's description, or the message's first line */
};

/* The length of the "file.c:12: " that begins a message, or 0. */
size_t source_line_length(const char *text);

struct cause result_cause(const struct result *result);
void cause_free(struct cause *cause);

/* The number of results of each standing in each area. Prints nothing if that would sum
 * nothing up, as when all passed. */
void grouping_print_areas(const struct run *run, FILE *out, enum table_style style);

struct group_limits {
    size_t groups, names; /* the most to print; the rest are counted */
};

/* A heading and the groups of one standing, if it has any: crashes first, then larger groups. */
void grouping_print_causes(const struct run *run, enum standing standing,
                           struct group_limits limits, FILE *out, enum table_style style);

#endif
