#include "single.h"

#include "blame.h"
#include "ceilings.h"
#include "console.h"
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

enum { MOST_WORKERS = 5 };

struct single_run {
    struct session *session;
    struct measurement *measurements; /* for each job */
    struct ceilings ceilings;
    double deadline; /* by signals_clock */
};

static bool has_enough(const struct measurement *measurement)
{
    const struct reading *first = measurement->items, *latest = first + measurement->count - 1;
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

static bool needs_worker(const struct single_run *run, size_t job)
{
    const struct measurement *measurement = &run->measurements[job];
    const bool has_time = signals_clock() < run->deadline;
    return !run->session->plan.jobs[job].done.count && !session_should_stop(run->session) &&
           (!measurement->count || (has_time && !has_enough(measurement)));
}

static void measure_once(struct session *session, struct job *job, struct measurement *measurement,
                         struct worker *worker)
{
    if (worker->device != job->device)
        worker_retire(worker);
    session_note_running(session, 0, job);
    console_progress("[round %zu of up to %d: %td/%zu] %s", measurement->count + 1, MOST_WORKERS,
                     job - session->plan.jobs + 1, session->plan.count, job->variant->name);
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

/* Jobs [first, end) are of one case, and share a fresh worker. False if they need no further one.
 */
static bool measure_case_once(struct single_run *run, size_t first, size_t end)
{
    struct session *session = run->session;
    struct worker worker = {0};
    bool needs_more = false;
    for (size_t job = first; job < end; job++)
        if (needs_worker(run, job))
            measure_once(session, &session->plan.jobs[job], &run->measurements[job], &worker);
    session_note_running(session, 0, NULL);
    worker_retire(&worker);
    for (size_t job = first; job < end; job++)
        needs_more |= needs_worker(run, job);
    return needs_more;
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

static void record_case(struct single_run *run, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        struct job *job = &run->session->plan.jobs[i];
        struct measurement *measurement = &run->measurements[i];
        if (!job->done.count && measurement->count) {
            struct run results = measurement_results(measurement, job->variant);
            ceilings_add_share(&run->ceilings, run->session, job, &measurement->items->facts.work,
                               results.results);
            session_record(run->session, job, results);
        }
        measurement_free(measurement);
    }
    print_table(run->session, first, end);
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

/* A machine stays fast or slow for many seconds on end. Going round all the cases spreads each
 * one's workers over the whole run, so that their range shows it. */
void single_run(struct session *session)
{
    const struct plan *plan = &session->plan;
    const double max_time = session->options->max_time;
    struct single_run run = {session, allocate(plan->count, sizeof *run.measurements),
                             .deadline = max_time ? session->start + max_time : INFINITY};
    bool *recorded = allocate(plan->count, sizeof *recorded); /* at each case's first job */
    for (size_t job = 0; job < plan->count; job++)
        run.measurements[job] = resume_measurement(&plan->jobs[job]);

    for (bool unfinished = true; unfinished;) {
        unfinished = false;
        for (size_t first = 0, end; first < plan->count; first = end) {
            end = plan_case_end(plan, first);
            if (recorded[first])
                continue;
            recorded[first] = !measure_case_once(&run, first, end);
            unfinished |= !recorded[first];
            if (recorded[first])
                record_case(&run, first, end);
        }
    }
    free(recorded);
    free(run.measurements);
    ceilings_free(&run.ceilings);
}
