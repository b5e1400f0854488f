#include "benchmarks.h"

#include "paired.h"
#include "reference.h"
#include "single.h"
#include "trial.h"

static void run_benchmarks(struct session *session)
{
    if (session->options->json)
        session->about->host.reference = reference_measure();
    if (session->options->paired)
        paired_run(session);
    else
        single_run(session);
}

static struct attempt run_attempt(struct worker *worker, struct job *job,
                                  const struct checks *finished)
{
    struct trial trial = trial_run(worker, job, finished, &(size_t){0});
    series_list_free(&trial.series);
    return trial.attempt;
}

const struct runner benchmark_runner = {OCL_BENCHMARK_RUN, run_benchmarks, run_attempt};
