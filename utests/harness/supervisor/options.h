/* The command line of both runners. */
#ifndef CLAFOUTIS_SUPERVISOR_OPTIONS_H
#define CLAFOUTIS_SUPERVISOR_OPTIONS_H

#include "selection.h"

enum action {
    ACTION_RUN,
    ACTION_LIST,
    ACTION_DESCRIBE,
    ACTION_COVERAGE,
    ACTION_LIST_DEVICES,
    ACTION_VERSION
};
enum wanted_kind { WANTED_ANY, WANTED_UTESTS, WANTED_BENCHMARKS };
enum { DEFAULT_SEED = 1, MAX_WORKERS = 256 };

/* Where --fuzz leaves its reproducers without --dump. */
#define FINDINGS_FOLDER "clafoutis-findings"

struct driver_request {
    const char *flag;      /* the option that named it, for messages */
    const char *path;      /* NULL: the system's drivers */
    struct words settings; /* K=V */
};

struct options {
    char **arguments;
    enum action action;
    enum wanted_kind kind; /* --utests or --benchmarks */
    struct selection_request selection;
    struct words cases; /* folders of saved cases */
    bool write_outputs, mark_varying;
    struct driver_request driver, baseline;
    bool paired;
    const char *device;
    const char *json, *junit, *dump;
    const char *rerun, *write_expectations;
    struct words expect, skips, flakes, wrapper;
    const char *wrap;
    const char *via; /* a form's name, or NULL */
    size_t workers, repeat, shard_index, shard_count;
    uint64_t seed;
    double timeout, threshold;
    double fuzz;     /* seconds; 0 if not given */
    double max_time; /* 0 if not given */
    bool timeout_given, fail_fast, in_process, shuffle, resume, quiet, verbose;
    /* The worker's main function, which --in-process runs on a thread. */
    void (*serve)(int socket);
};

/* Dies at a usage error; exits after --help. */
struct options options_parse(int argc, char **argv, enum ocl_runner runner);
/* Only the flags that need no checking, and the names, whatever mistakes the line holds. */
struct options options_peek(int argc, char **argv);
void options_free_peeked(struct options *options);

#endif
