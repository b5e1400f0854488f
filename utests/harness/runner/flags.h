/* The runners' flags, for getopt_long and for --help. */
#ifndef CLAFOUTIS_RUNNER_FLAGS_H
#define CLAFOUTIS_RUNNER_FLAGS_H

#include "utests/api/case.h"

#include <getopt.h>

/* A flag with a short form goes by its letter. */
enum flag {
    FLAG_DESCRIBE = 256,
    FLAG_BENCHMARKS,
    FLAG_UTESTS,
    FLAG_PARAM,
    FLAG_DEVICE,
    FLAG_LIST_DEVICES,
    FLAG_DRIVER,
    FLAG_ENV,
    FLAG_BASELINE_DRIVER,
    FLAG_BASELINE_ENV,
    FLAG_THRESHOLD,
    FLAG_MAX_TIME,
    FLAG_JSON,
    FLAG_JUNIT,
    FLAG_TIMEOUT,
    FLAG_SEED,
    FLAG_FAIL_FAST,
    FLAG_IN_PROCESS,
    FLAG_WRAP,
    FLAG_REPEAT,
    FLAG_SHUFFLE,
    FLAG_RESUME,
    FLAG_EXPECT,
    FLAG_SKIPS,
    FLAG_FLAKES,
    FLAG_WRITE_EXPECTATIONS,
    FLAG_SHARD,
    FLAG_VERSION
};

#define SHORT_FLAGS "c:x:l::naj:vh"

const struct option *flags_for_getopt(enum ocl_runner runner);
void flags_print_help(enum ocl_runner runner);

#endif
