#include "benchmarks.h"

#include "ceilings.h"
#include "paired.h"
#include "reference.h"
#include "sampler.h"
#include "single.h"

static void run_jobs(struct session *session)
{
    ceilings_check_names(&session->selection);
    if (session->options->json)
        session->about->host.reference = reference_measure();
    if (session->options->paired)
        paired_run(session);
    else
        single_run(session);
}

/* A reproducer repeats every iteration. Two show what one leaves behind for the next. */
static struct sampler run_twice(struct worker *worker, struct job *job,
                                const struct checks *finished)
{
    struct sampler sampler = sampler_begin(worker, job, finished);
    sampler_sample(&sampler, 1, false);
    sampler_sample(&sampler, 1, true);
    sampler_finish(&sampler);
    return sampler;
}

/* For confirming a failure, where only the outcome matters. */
static struct attempt run_attempt(struct worker *worker, struct job *job,
                                  const struct checks *finished)
{
    struct sampler sampler = worker->is_tracing ? run_twice(worker, job, finished)
                                                : sampler_run(worker, job, finished, 0);
    reading_free(&sampler.reading);
    return sampler.attempt;
}

const struct runner benchmark_runner = {OCL_BENCHMARK_RUN, run_jobs, run_attempt};
