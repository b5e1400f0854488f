/* One result, as docs/file-formats.md describes it. */
#ifndef CLAFOUTIS_RESULTS_RESULT_H
#define CLAFOUTIS_RESULTS_RESULT_H

#include "details.h"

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

/* One of a variant's named checks. What happens outside them all has the name "". */
struct check {
    char *name;
    enum status status;
    char *message;
    char *observed; /* as in a result */
    char *fault;    /* the description of the known fault that it shows, or no longer shows */
    bool host_skip; /* skipped for want of the host's memory or time, not of a driver's feature */
};

/* The last part of the name of a check that holds a report of a sanitizer or of Oclgrind. */
#define CHECKER_CHECK "checker"
/* How the reason for a skip starts if a card with more memory would not skip. */
#define TOO_LARGE_FOR_CARD "too large for this card: "

struct checks {
    struct check *items;
    size_t count;
};

/* It owns its strings and lists. An absent string is NULL, and an absent number is NaN. */
struct result {
    char *name;
    enum status status;
    char *area;     /* the folder of its case under cases/ */
    size_t device;  /* index into the run's "devices" */
    char *message;  /* why it failed, was skipped or has no verdict */
    char *output;   /* what the case and the driver printed */
    char *command;  /* reproduces it */
    char *observed; /* for an expected failure or a flake: "fail", "crash" or "timeout" */
    bool tolerated; /* its status does not fail the run */
    bool regressed; /* worse than expected, though its status is no failure */
    char *fault;    /* the description of its known fault */
    bool host_skip; /* as in a check */
    double duration;
    struct checks checks; /* in the order in which they ended */

    double value; /* in `unit`; a time is in "ms" or "us" */
    char *unit;
    double seconds;               /* one iteration; absent if the case reported its own rate */
    double value_low, value_high; /* the range of the processes' medians */
    double spread;                /* half the interquartile range of all samples, relative */
    double drift;                 /* relative, in time, if the rate drifted during the run */
    double bandwidth;             /* GB/s, where `value` is another rate */
    double ceiling_share;         /* from 0 to 1 */
    char *ceiling;                /* the benchmark that measured the ceiling */
    char *clock;                  /* "host", or "case" if it timed itself */
    char *counts;                 /* what the figure counts */
    char *phase;                  /* set if this is one phase of the result named before the '.' */
    char *family;                 /* the name with its parameters left open: "vector_add/{n}" */
    char *work;                   /* hash of the kernels, options, parameters and counts */
    struct parameters params;
    struct details details;
    struct samples samples; /* of seconds, or of values if the case timed itself */

    enum verdict verdict;
    double change, change_low, change_high; /* relative, in time: 0.05 is 5% slower */
    double baseline_value;                  /* in `unit` */
    struct samples baseline_samples;
};

extern const struct shape status_shape, check_shape, checks_shape, result_shape;

const char *status_name(enum status status);
/* STATUS_COUNT for an unknown name. */
enum status status_from_name(const char *name);
/* Fail, crash or timeout. */
bool status_is_failure(enum status status);
/* Those, expectedly or not, and a flake. */
bool status_is_faulty(enum status status);
/* What happened, whatever was expected: a pass, a skip or one of the failures. */
enum status status_seen(enum status status, const char *observed);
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

/* NULL, or which name a result that was read lacks. */
const char *result_missing_names(const struct result *result);
json_t *result_to_json(const struct result *result);
/* Returns NULL, or what is wrong with the object, to be freed; `result` is then empty. */
char *result_from_json(json_t *object, struct result *result);

#endif
