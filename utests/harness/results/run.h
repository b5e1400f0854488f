/* A run: its results, what it was run on, and the JSON file that holds both. */
#ifndef CLAFOUTIS_RESULTS_RUN_H
#define CLAFOUTIS_RESULTS_RUN_H

#include "result.h"

enum { RUN_SCHEMA = 1 };

struct run {
    json_t *about; /* the file's members other than "schema" and "results" */
    struct result *results;
    size_t count;
};

/* Takes over what the result owns. The pointer holds until the next addition. */
struct result *run_add(struct run *run, struct result result);
void run_free(struct run *run);

/* A member of `about` by its dotted path, "host.name"; NULL, "" or NaN if it is absent. */
json_t *run_member(const struct run *run, const char *path);
const char *run_text(const struct run *run, const char *path);
double run_number(const struct run *run, const char *path);
/* A string that describes one of the run's devices, or "". */
const char *run_device_text(const struct run *run, size_t device, const char *key);

/* Each dies with a message that names the file and the cause. */
struct run run_read(const char *path);
void run_write(const struct run *run, const char *path);

#endif
