/* The command line of both runners. */
#ifndef CLAFOUTIS_RUNNER_OPTIONS_H
#define CLAFOUTIS_RUNNER_OPTIONS_H

#include "selection.h"

enum action { ACTION_RUN, ACTION_LIST, ACTION_DESCRIBE, ACTION_LIST_DEVICES };

struct driver_request {
    const char *flag;      /* the option that named it, for messages */
    const char *path;      /* NULL: the system's drivers */
    struct words settings; /* K=V */
};

struct options {
    char **arguments;
    enum action action;
    struct selection_request selection;
    struct driver_request driver, baseline;
    bool paired;
    const char *device;
    const char *json, *junit;
    const char *expect, *write_expectations;
    struct words skips, flakes, wrapper;
    const char *wrap;
    size_t workers, repeat, shard_index, shard_count;
    uint64_t seed;
    double timeout, threshold;
    double max_time; /* 0 if not given */
    bool timeout_given, fail_fast, in_process, shuffle, resume, verbose, benchmarks;
};

extern struct options options;

enum { DEFAULT_SEED = 1 };

/* Dies at a usage error; exits after --help or --version. */
void options_parse(int argc, char **argv, enum ocl_runner runner);
/* The command line as typed, and one that runs a single variant again. Both are to be freed. */
char *options_command(void);
char *options_command_for(const struct choice *choice, const char *device_index);

#endif
