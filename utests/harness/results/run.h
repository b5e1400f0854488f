/* A run: its results, what it was run on, and the JSON file that holds both. */
#ifndef CLAFOUTIS_RESULTS_RUN_H
#define CLAFOUTIS_RESULTS_RUN_H

#include "about.h"
#include "result.h"

enum { RUN_SCHEMA = 1 };

struct run {
    struct about *about; /* NULL where this is only a list of results */
    struct result *results;
    size_t count;
};

/* Takes over what the result owns. The pointer holds until the next addition. */
struct result *run_add(struct run *run, struct result result);
void run_free(struct run *run);

/* One of which nothing is known, if the run does not describe it. */
const struct device *run_device(const struct run *run, size_t index);

/* Each dies with a message that names the file and the cause. */
struct run run_read(const char *path);
void run_write(const struct run *run, const char *path);

#endif
