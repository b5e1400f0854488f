/* One result, as docs/file-formats.md describes it. */
#ifndef CLAFOUTIS_RESULTS_RESULT_H
#define CLAFOUTIS_RESULTS_RESULT_H

#include <jansson.h>
#include <stdbool.h>

enum status {
    STATUS_PASS,
    STATUS_FAIL,
    STATUS_CRASH,
    STATUS_TIMEOUT,
    STATUS_SKIP,
    STATUS_EXPECTED_FAIL,
    STATUS_UNEXPECTED_PASS,
    STATUS_FLAKE,
    STATUS_COUNT
};

enum verdict {
    VERDICT_NONE,
    VERDICT_SLOWER,
    VERDICT_FASTER,
    VERDICT_SAME,
    VERDICT_UNSURE,
    VERDICT_COUNT
};

/* It owns its strings and JSON values. An absent one is NULL, and an absent number is NaN. */
struct result {
    char *name;
    enum status status;
    size_t device;  /* index into the run's "devices" */
    char *message;  /* why it failed, was skipped or has no verdict */
    char *output;   /* what the case and the driver printed */
    char *command;  /* reproduces it */
    char *observed; /* for an expected failure or a flake: "fail", "crash" or "timeout" */
    bool tolerated; /* a flake or unexpected pass that does not fail the run */
    double duration;

    double value; /* in `unit`; a time is in "ms" or "us" */
    char *unit;
    double seconds;               /* one iteration; absent if the case reported its own rate */
    double value_low, value_high; /* the range of the processes' medians */
    double spread;                /* half the interquartile range of all samples, relative */
    double bandwidth;             /* GB/s, where `value` is another rate */
    double ceiling_share;         /* from 0 to 1 */
    char *ceiling;                /* the benchmark that measured the ceiling */
    char *clock;                  /* "host", or "case" if it timed itself */
    char *counts;                 /* what the figure counts */
    char *phase;                  /* set if this is one phase of the result named before the '.' */
    char *family;                 /* the name with its parameters left open: "vector_add/{n}" */
    char *work;                   /* hash of the kernels, options, parameters and counts */
    json_t *params;               /* {"n": 4096} */
    json_t *details;              /* {"kernels": {file: hash}, "launches": {kernel: shape}, ...} */
    json_t *samples;              /* an array for each process, of seconds, else of values */

    enum verdict verdict;
    double change, change_low, change_high; /* relative, in time: 0.05 is 5% slower */
    double baseline_value;                  /* in `unit` */
    json_t *baseline_samples;
};

const char *status_name(enum status status);
/* STATUS_COUNT for an unknown name. */
enum status status_from_name(const char *name);
/* Fail, crash or timeout. */
bool status_is_failure(enum status status);
/* NULL for VERDICT_NONE. */
const char *verdict_name(enum verdict verdict);

struct result result_new(const char *name, enum status status);
struct result result_copy(const struct result *result);
void result_free(struct result *result);

bool result_has_figure(const struct result *result);
/* Whether it makes the exit status 1. */
bool result_fails_run(const struct result *result);

/* Seconds in one `unit`, or 0 if the unit is not a time. */
double unit_seconds(const char *unit);
/* A positive number that is proportional to time, for a value in `unit`. */
double value_cost(double value, const char *unit);

json_t *result_to_json(const struct result *result);
/* Returns NULL, or what is wrong with the object, to be freed; `result` is then empty. */
char *result_from_json(json_t *object, struct result *result);

/* A JSON string of any bytes, made printable; NULL for NULL. */
json_t *json_printable(const char *text);

#endif
