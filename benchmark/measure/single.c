#include "single.h"

#include "attempt.h"
#include "ceilings.h"
#include "clock.h"
#include "console.h"
#include "measurement.h"
#include "signals.h"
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

void single_record_setback(struct session *session, struct job *job, const struct trial *trial)
{
    if (trial->interrupted)
        return;
    struct result result = result_copy(&trial->result);
    if (status_is_failure(result.status) && session_wants_retry(session, job, &result)) {
        struct process *worker = session_start_worker(session, SIDE_TESTED, job->device);
        struct trial second = trial_run(worker, job->choice, &(size_t){0});
        process_end(&worker);
        if (trial_passed(&second)) {
            attempt_mark_flake(&result);
        } else if (!second.interrupted && status_is_failure(second.result.status)) {
            result_free(&result);
            result = result_copy(&second.result);
        }
        trial_free(&second);
    }
    session_record_one(session, job, result);
}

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

static void measure_once(struct session *session, struct subject *subject, struct process **worker)
{
    struct measurement *measurement = &subject->measurement;
    const double start = clock_now();
    session_note_running(session, 0, subject->job);
    if (!*worker)
        *worker = session_start_worker(session, SIDE_TESTED, subject->job->device);
    struct trial trial = trial_run(*worker, subject->job->choice, &measurement->batch);
    const double duration = clock_now() - start;
    if (trial_passed(&trial)) {
        measurement_add(measurement, &trial);
        measurement->duration += duration;
        if (measurement->processes == 1)
            subject->first_duration = duration;
        subject->has_enough = has_enough(subject, &trial, duration);
    } else {
        if (trial.result.status != STATUS_SKIP)
            process_end(worker);
        single_record_setback(session, subject->job, &trial);
    }
    trial_free(&trial);
}

/* One fresh process for each device. False if no subject needed it. */
static bool measure_round(struct session *session, struct subject *subjects, size_t count)
{
    struct process *worker = NULL;
    const struct job *previous = NULL;
    for (struct subject *subject = subjects; subject < subjects + count; subject++) {
        const bool out_of_time =
            options.max_time && clock_now() > session->start + options.max_time;
        if (subject->job->done.count || subject->has_enough || session_should_stop(session) ||
            (out_of_time && subject->measurement.processes))
            continue;
        if (previous && previous->device != subject->job->device)
            process_end(&worker);
        previous = subject->job;
        measure_once(session, subject, &worker);
    }
    process_end(&worker);
    session_note_running(session, 0, NULL);
    return previous != NULL;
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
        if (end < session->plan.count)
            fputc('\n', out);
        fflush(out);
    }
    run_free(&results);
}

static void measure_case(struct session *session, struct ceilings *ceilings, size_t first,
                         size_t end)
{
    const size_t count = end - first;
    struct subject *subjects = allocate(count, sizeof *subjects);
    for (size_t i = 0; i < count; i++)
        subjects[i].job = &session->plan.jobs[first + i];
    while (measure_round(session, subjects, count))
        continue;

    for (struct subject *subject = subjects; subject < subjects + count; subject++) {
        struct job *job = subject->job;
        if (!job->done.count && subject->measurement.processes) {
            struct run results = measurement_results(&subject->measurement, job->choice);
            ceilings_add_share(ceilings, session, job, &subject->measurement, results.results);
            session_record(session, job, results);
        }
        measurement_free(&subject->measurement);
    }
    free(subjects);
    print_table(session, first, end);
}

void single_run(struct session *session)
{
    struct ceilings ceilings = {0};
    for (size_t first = 0, end; first < session->plan.count && !session_should_stop(session);
         first = end) {
        end = plan_case_end(&session->plan, first);
        measure_case(session, &ceilings, first, end);
    }
    ceilings_free(&ceilings);
}
