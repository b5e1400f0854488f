#include "single.h"

#include "blame.h"
#include "ceilings.h"
#include "clock.h"
#include "console.h"
#include "measurement.h"
#include "retry.h"
#include "summary.h"

#include <stdlib.h>

/* A variant gets a second process unless its iteration is this long, and more while they are
 * cheap. The first process is left out of the cost, because it may have been compiling. */
#define ONE_PROCESS_SECONDS 2.0
#define FURTHER_PROCESSES_SECONDS 0.7

enum { MOST_PROCESSES = 5 };

struct subject {
    struct job *job;
    struct measurement measurement;
    double first_duration;
    bool has_enough;
};

static bool has_enough(const struct subject *subject, const struct trial *latest, double duration)
{
    const struct measurement *measurement = &subject->measurement;
    if (measurement->processes == 1)
        return latest->latest > ONE_PROCESS_SECONDS;
    /* The median of three leaves out a first process that was compiling. */
    if (measurement->processes == 2 && subject->first_duration > 2 * duration)
        return false;
    return measurement->processes == MOST_PROCESSES ||
           measurement->duration - subject->first_duration + duration > FURTHER_PROCESSES_SECONDS;
}

static void measure_once(struct session *session, struct subject *subject, struct worker *worker)
{
    struct measurement *measurement = &subject->measurement;
    const double start = clock_now();
    session_note_running(session, 0, subject->job);
    console_progress("[round %zu of up to %d: %td/%zu] %s", measurement->processes + 1,
                     MOST_PROCESSES, subject->job - session->plan.jobs + 1, session->plan.count,
                     subject->job->variant->name);
    if (!worker->process)
        worker_start(worker, session, SIDE_TESTED, subject->job->device);
    struct trial trial = trial_run(worker, subject->job, NULL, &measurement->batch);
    const double duration = clock_now() - start;
    if (attempt_passed(&trial.attempt)) {
        measurement_add(measurement, &trial);
        measurement->duration += duration;
        if (measurement->processes == 1)
            subject->first_duration = duration;
        subject->has_enough = has_enough(subject, &trial, duration);
    } else {
        retry_until_recorded(&trial.attempt);
    }
    trial_free(&trial);
}

static bool needs_process(const struct session *session, const struct subject *subject)
{
    const double max_time = session->options->max_time;
    const bool out_of_time = max_time && clock_now() > session->start + max_time;
    return !subject->job->done.count && !subject->has_enough && !session_should_stop(session) &&
           !(out_of_time && subject->measurement.processes);
}

/* One fresh process for each device. False if the case needs no further one. */
static bool measure_case_once(struct session *session, struct subject *first, struct subject *end)
{
    struct worker worker = {0};
    bool needs_more = false;
    for (struct subject *subject = first; subject < end; subject++) {
        if (!needs_process(session, subject))
            continue;
        if (worker.device != subject->job->device)
            worker_retire(&worker);
        measure_once(session, subject, &worker);
        needs_more |= needs_process(session, subject);
    }
    worker_retire(&worker);
    session_note_running(session, 0, NULL);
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

static void record_case(struct session *session, struct ceilings *ceilings, struct subject *first,
                        struct subject *end)
{
    for (struct subject *subject = first; subject < end; subject++) {
        struct job *job = subject->job;
        if (!job->done.count && subject->measurement.processes) {
            struct run results = measurement_results(&subject->measurement, job->variant);
            ceilings_add_share(ceilings, session, job, &subject->measurement, results.results);
            session_record(session, job, results);
        }
        measurement_free(&subject->measurement);
    }
}

/* A machine stays fast or slow for many seconds on end. Going round all the cases spreads each
 * one's processes over the whole run, so that their range shows it. */
void single_run(struct session *session)
{
    const struct plan *plan = &session->plan;
    struct ceilings ceilings = {0};
    struct subject *subjects = allocate(plan->count, sizeof *subjects);
    bool *recorded = allocate(plan->count, sizeof *recorded); /* at each case's first job */
    for (size_t i = 0; i < plan->count; i++)
        subjects[i].job = &plan->jobs[i];

    for (bool unfinished = true; unfinished;) {
        unfinished = false;
        for (size_t first = 0, end; first < plan->count; first = end) {
            end = plan_case_end(plan, first);
            if (recorded[first])
                continue;
            recorded[first] = !measure_case_once(session, subjects + first, subjects + end);
            unfinished |= !recorded[first];
            if (recorded[first]) {
                record_case(session, &ceilings, subjects + first, subjects + end);
                print_table(session, first, end);
            }
        }
    }
    free(recorded);
    free(subjects);
    ceilings_free(&ceilings);
}
