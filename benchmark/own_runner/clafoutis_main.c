#include "clafoutis_main.h"

#include "benchmarks.h"
#include "data_folders.h"
#include "files.h"
#include "runner.h"
#include "text.h"
#include "utests.h"

#include <stdlib.h>
#include <string.h>

int clafoutis_utest_main(int argc, char **argv)
{
    return runner_main(argc, argv, &utest_runner);
}

int clafoutis_benchmark_main(int argc, char **argv)
{
    return runner_main(argc, argv, &benchmark_runner);
}

static bool has_case(enum ocl_runner runner, const char *pattern)
{
    registry_open(runner);
    return selection_knows_case(pattern);
}

static bool is_only_benchmarks(const char *pattern)
{
    return !has_case(OCL_UTEST_RUN, pattern) && has_case(OCL_BENCHMARK_RUN, pattern);
}

static bool wants_benchmarks(int argc, char **argv)
{
    enum ocl_runner kind;
    if (runner_is_worker(argc, argv, &kind))
        return kind == OCL_BENCHMARK_RUN;
    struct options options = options_peek(argc, argv);
    runner_choose_cases(&options);
    bool by_name = options.kind == WANTED_ANY && is_only_benchmarks("*");
    for (size_t i = 0; options.kind == WANTED_ANY && i < options.selection.include.count; i++)
        by_name |= is_only_benchmarks(options.selection.include.items[i]);
    options_free_peeked(&options);
    return by_name || options.kind == WANTED_BENCHMARKS;
}

void clafoutis_add_saved_cases(const char *const *folders)
{
    if (!*folders)
        return;
    char *relative = text_format("../share/%s/cases", basename(own_executable()));
    char *installed = path_beside_executable(relative);
    if (!path_is_folder(*folders) && path_is_folder(installed))
        runner_add_cases(installed);
    else
        for (; *folders; folders++)
            runner_add_cases(*folders);
    free(installed);
    free(relative);
}

int clafoutis_main(int argc, char **argv, const char *const *kernels,
                   const char *const *expectations)
{
    for (; *kernels; kernels++)
        data_folder_add(DATA_KERNELS, *kernels);
    for (; *expectations; expectations++)
        data_folder_add(DATA_EXPECTATIONS, *expectations);
    return runner_main(argc, argv,
                       wants_benchmarks(argc, argv) ? &benchmark_runner : &utest_runner);
}
