/* Known faults, skips and flakes for one device. Start from {0}. */
#ifndef CLAFOUTIS_RESULTS_EXPECTATIONS_H
#define CLAFOUTIS_RESULTS_EXPECTATIONS_H

#include "list_file.h"
#include "run.h"

struct expectations {
    char *path;
    bool strict;      /* an unexpected pass fails the run */
    json_t *statuses; /* lower-case name -> a bit for each expected enum status */
    struct patterns skips, flakes;
};

/* Reads a "name,Status" file. Dies, with the file and line, at a bad one. */
void expectations_read(struct expectations *expectations, const char *path);
/* Reads the shipped X-fails.txt whose header names this device, if there is one, with its
 * X-skips.txt and X-flakes.txt. */
void expectations_read_shipped(struct expectations *expectations, const struct device *device);
void expectations_free(struct expectations *expectations);

/* Whether the result's failure is listed, so that it needs no second try. */
bool expectations_foresee(const struct expectations *expectations, const struct result *result);
/* Turns the result into an expected failure, an unexpected pass or a tolerated flake. */
void expectations_apply(const struct expectations *expectations, struct result *result);

/* Makes the file list the run's failures. Of an existing file it keeps the comments, and the lines
 * of cases that were not run. */
void expectations_write(const struct run *run, const char *path);

#endif
