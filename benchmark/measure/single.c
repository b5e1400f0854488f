#include "single.h"

#include "blame.h"
#include "ceilings.h"
#include "console.h"
#include "rate_drift.h"
#include "retry.h"
#include "sampler.h"
#include "signals.h"
#include "summary.h"

#include <math.h>
#include <stdlib.h>

/* A job gets a second worker unless its iteration is this long, and more while they are cheap. The
 * first worker is left out of the cost, because it may have been compiling. */
#define ONE_WORKER_SECONDS 2.0
#define FURTHER_WORKERS_SECONDS 0.7
/* A round takes no further case after this long. A machine stays fast or slow for seconds on end,
 * so a case's workers should be this far apart, for their range to show it. */
#define ROUND_SECONDS 5.0

enum { MOST_WORKERS = 5 };

struct single_run {
    struct session *session;
    struct measurement *measurements; /* for each job */
    struct ceilings ceilings;
    size_t jobs_begun;
};

static bool has_enough(const struct measurement *measurement)
{
    const struct reading *first = measurement->items, *latest = first + measurement->count - 1;
    if (rate_drift_is_in_doubt(measurement))
        return measurement->count >= MOST_WORKERS + DRIFT_WORKERS - 1;
    if (measurement->count == 1)
        return !first->facts.work.unit &&
               reading_statistic(first, OWN_FIGURE, STATISTIC_MEDIAN) > ONE_WORKER_SECONDS;
    /* The median of three leaves out a first worker that was compiling. */
    if (measurement->count == 2 && first->duration > 2 * latest->duration)
        return false;
    return measurement->count >= MOST_WORKERS ||
           measurement_duration(measurement) - first->duration + latest->duration >
               FURTHER_WORKERS_SECONDS;
}

/* The jobs that have begun may use only their share of --max-time. */
static bool has_time(const struct single_run *run)
{
    const struct session *session = run->session;
    const double share = (double)run->jobs_begun / (double)session->plan.count;
    return !session->options->max_time ||
           signals_clock() < session->start + share * session->options->max_time;
}

static bool needs_worker(const struct single_run *run, size_t job)
{
    const struct measurement *measurement = &run->measurements[job];
    return !run->session->plan.jobs[job].done.count && !session_should_stop(run->session) &&
           (!measurement->count || (has_time(run) && !has_enough(measurement)));
}

static void measure_once(struct session *session, struct job *job, struct measurement *measurement,
                         struct worker *worker)
{
    if (worker->device != job->device)
        worker_retire(worker);
    session_note_running(session, 0, job);
    console_progress("[%zu/%zu] worker %zu of %s", session->finished_jobs, session->plan.count,
                     measurement->count + 1, job->variant->name);
    if (!worker->process)
        worker_start(worker, session, SIDE_TESTED, job->device);
    struct sampler sampler = sampler_run(worker, job, NULL, measurement_batch(measurement));
    if (attempt_passed(&sampler.attempt)) {
        journal_add_progress(session->journal, job - session->plan.jobs, &reading_shape,
                             &sampler.reading);
        measurement_add(measurement, &sampler.reading);
    } else {
        retry_until_recorded(&sampler.attempt);
    }
    sampler_free(&sampler);
}

/* Jobs [first, end) are of one case, and share a fresh worker. */
static void measure_case_once(struct single_run *run, size_t first, size_t end)
{
    struct session *session = run->session;
    struct worker worker = {0};
    run->jobs_begun = ocl_max(run->jobs_begun, end);
    for (size_t job = first; job < end; job++)
        if (needs_worker(run, job))
            measure_once(session, &session->plan.jobs[job], &run->measurements[job], &worker);
    session_note_running(session, 0, NULL);
    worker_retire(&worker);
}

static void print_table(const struct session *session, size_t first, size_t end)
{
    struct run results = session_results(session, first, end);
    bool has_figure = false;
    for (size_t i = 0; i < results.count; i++)
        has_figure |= result_has_figure(&results.results[i]);
    if (has_figure) {
        FILE *out = console_stream();
        fputc('\n', out);
        summary_print_figures(&results, 0, results.count, out, TABLE_TEXT);
        if (session->finished_jobs < session->plan.count)
            fputc('\n', out);
        fflush(out);
    }
    run_free(&results);
}

static void record_job(struct single_run *run, struct job *job,
                       const struct measurement *measurement)
{
    struct run results = measurement_results(measurement, job->variant);
    rate_drift_note(measurement, results.results);
    ceilings_add_share(&run->ceilings, run->session, job, &measurement->items->facts.work,
                       results.results);
    session_record(run->session, job, results);
}

/* Records the jobs that need no further worker. True, after the case's table, if that is all. */
static bool record_case(struct single_run *run, size_t first, size_t end)
{
    bool is_whole = true;
    for (size_t i = first; i < end; i++) {
        struct job *job = &run->session->plan.jobs[i];
        if (needs_worker(run, i))
            is_whole = false;
        else if (!job->done.count && run->measurements[i].count)
            record_job(run, job, &run->measurements[i]);
    }
    if (is_whole)
        print_table(run->session, first, end);
    return is_whole;
}

static struct measurement resume_measurement(const struct job *job)
{
    struct measurement measurement = {0};
    for (size_t i = 0; i < job->progress.count; i++) {
        struct reading reading;
        journal_read_progress(job->progress.items[i], &reading_shape, &reading);
        measurement_add(&measurement, &reading);
    }
    return measurement;
}

/* Each round gives the first unfinished cases a worker each. */
void single_run(struct session *session)
{
    const struct plan *plan = &session->plan;
    struct single_run run = {session,
                             .measurements = allocate(plan->count, sizeof *run.measurements)};
    bool *recorded = allocate(plan->count, sizeof *recorded); /* at each case's first job */
    for (size_t job = 0; job < plan->count; job++)
        run.measurements[job] = resume_measurement(&plan->jobs[job]);

    for (bool unfinished = true; unfinished;) {
        const double round_end = signals_clock() + ROUND_SECONDS;
        unfinished = false;
        for (size_t first = 0, end; first < plan->count; first = end) {
            end = plan_case_end(plan, first);
            if (!recorded[first] && signals_clock() < round_end) {
                measure_case_once(&run, first, end);
                recorded[first] = record_case(&run, first, end);
            }
            unfinished |= !recorded[first];
        }
    }
    for (size_t job = 0; job < plan->count; job++)
        measurement_free(&run.measurements[job]);
    free(recorded);
    free(run.measurements);
    ceilings_free(&run.ceilings);
}
