#include "benchmarks.h"

#include "paired.h"
#include "reference.h"
#include "runner.h"
#include "single.h"

static void run_benchmarks(struct session *session)
{
    if (options.json)
        json_object_set_new(run_member(&session->run, "host"), "reference", reference_measure());
    if (options.paired)
        paired_run(session);
    else
        single_run(session);
}

int benchmark_main(int argc, char **argv)
{
    return runner_main(argc, argv, OCL_BENCHMARK_RUN, run_benchmarks);
}
