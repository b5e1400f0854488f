/* The main program behind clafoutis_add_runner. Its cases may be utests and benchmarks alike, and
 * each run is of one kind. */
#include "benchmarks.h"
#include "data_folders.h"
#include "flags.h"
#include "selection.h"
#include "supervisor.h"
#include "text.h"
#include "worker.h"

#include <stdlib.h>

#define KIND_VARIABLE "CLAFOUTIS_WORKER_KIND"

static bool has_case(enum ocl_runner runner, const char *pattern)
{
    registry_open(runner);
    return selection_knows_case(pattern);
}

static bool is_only_benchmarks(const char *pattern)
{
    return !has_case(OCL_UTEST_RUN, pattern) && has_case(OCL_BENCHMARK_RUN, pattern);
}

static bool asks_for_benchmarks(int argc, char **argv)
{
    bool by_name = is_only_benchmarks("*");
    for (int i = 1; i < argc; i++)
        if (text_equal(argv[i], "--utests") || text_equal(argv[i], "--benchmarks"))
            return text_equal(argv[i], "--benchmarks");
    /* The leading '-' gives bare names as option 1, in place. The runner reports any errors. */
    const struct option *long_flags = flags_for_getopt(OCL_BENCHMARK_RUN);
    opterr = 0;
    for (int flag; (flag = getopt_long(argc, argv, "-" SHORT_FLAGS, long_flags, NULL)) != -1;)
        by_name |= (flag == 1 || flag == 'c') && is_only_benchmarks(optarg);
    opterr = 1;
    optind = 0;
    return by_name;
}

static bool wants_benchmarks(int argc, char **argv)
{
    if (text_equal(argv[1], WORKER_FLAG))
        return text_equal(getenv(KIND_VARIABLE), "benchmark");
    const bool wanted = asks_for_benchmarks(argc, argv);
    setenv(KIND_VARIABLE, wanted ? "benchmark" : "utest", true);
    return wanted;
}

int clafoutis_main(int argc, char **argv, const char *const *kernels,
                   const char *const *expectations)
{
    for (; *kernels; kernels++)
        data_folder_add(DATA_KERNELS, *kernels);
    for (; *expectations; expectations++)
        data_folder_add(DATA_EXPECTATIONS, *expectations);
    return wants_benchmarks(argc, argv) ? benchmark_main(argc, argv) : utest_main(argc, argv);
}
