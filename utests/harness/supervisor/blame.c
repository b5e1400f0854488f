#include "blame.h"

#include "attempt.h"
#include "console.h"
#include "result_checks.h"
#include "text.h"

#include <stdlib.h>

/* Enough that an intermittent fault in the victim seldom frames an innocent neighbour. */
enum { CONFIRMATIONS = 4 };

struct inquiry {
    struct session *session;
    size_t device;
    struct job *victim;
    struct checks passed_over; /* the victim's checks that fail whatever ran before */
};

static bool job_fails(struct worker *worker, struct job *job, const struct checks *passed_over)
{
    struct attempt attempt = worker->session->runner->run_attempt(worker, job, passed_over);
    const bool failed = !attempt.interrupted && status_is_failure(attempt.result.status);
    attempt_free(&attempt);
    return failed;
}

static bool exit_fails(struct worker *worker)
{
    /* Without a context, the driver would have nothing to release. */
    if (!worker->opened) {
        worker_send_open(worker);
        worker_await_open(worker);
    }
    struct result exit = worker_await_exit(worker);
    const bool failed = exit.status != STATUS_PASS;
    result_free(&exit);
    return failed;
}

/* Whether a fresh worker fails on these jobs, or on the victim after them. */
static bool reproduces(const struct inquiry *inquiry, struct job *const *jobs, size_t count)
{
    if (session_is_ending(inquiry->session))
        return false;
    struct worker worker;
    worker_start(&worker, inquiry->session, SIDE_TESTED, inquiry->device);
    bool failed = false;
    for (size_t i = 0; i < count && !failed && !worker.failed; i++)
        failed = job_fails(&worker, jobs[i], NULL);
    if (!worker.failed)
        failed = inquiry->victim ? job_fails(&worker, inquiry->victim, &inquiry->passed_over)
                                 : exit_fails(&worker);
    worker_dismiss(&worker);
    return failed;
}

static struct job *find_culprit(const struct inquiry *inquiry, const struct job_list *history)
{
    struct job *const *suspects = history->items;
    size_t count = history->count;
    if (!reproduces(inquiry, suspects, count))
        return NULL;
    while (count > 1) {
        const size_t half = count / 2;
        const bool in_later_half = reproduces(inquiry, suspects + half, count - half);
        suspects += in_later_half ? half : 0;
        count = in_later_half ? count - half : half;
    }
    for (int i = 0; i < CONFIRMATIONS; i++)
        if (!reproduces(inquiry, suspects, 1) || reproduces(inquiry, NULL, 0))
            return NULL;
    return *suspects;
}

/* Records the job again, with a fault outside its named checks. Only a flake keeps its figures. */
static void add_fault(struct session *session, struct job *job, const struct check *fault,
                      const char *output, char *command)
{
    struct run results = {0};
    for (size_t i = 0; fault->status == STATUS_FLAKE && i < job->done.count; i++)
        run_add(&results, result_copy(&job->done.results[i]));
    if (!results.count) {
        run_add(&results, result_new(job->variant->name, STATUS_PASS));
        if (job->done.count)
            codec_copy(&checks_shape, &results.results->checks, &job->done.results->checks);
    }
    struct result *result = results.results;
    struct check *unnamed = checks_entry(&result->checks, "");
    codec_free(&check_shape, unnamed);
    codec_copy(&check_shape, unnamed, fault);
    result_sum_up_checks(result);
    text_replace(&result->output,
                 text_copy(output || !job->done.count ? output : job->done.results->output));
    text_replace(&result->command, command);
    session_record(session, job, results);
}

static void record_culprit(struct session *session, struct job *culprit,
                           const struct victim *victim)
{
    const char *name = victim->job ? victim->job->variant->name : "the worker's exit";
    char *message =
        text_format("passed its own checks, but left its worker damaged, as heap "
                    "corruption or a leak does: %s fails after it and not without it:\n%s",
                    name, victim->failure->message);
    char *command = session_command_for(session, culprit);
    if (victim->job)
        text_append(&command, " -c %s", name);
    add_fault(session, culprit, &(struct check){"", victim->failure->status, .message = message},
              victim->output, command);
    free(message);
}

bool blame_earlier_job(struct session *session, const struct job_list *suspects,
                       const struct victim *victim)
{
    if (!suspects->count)
        return false;
    console_progress("looking for the case that damaged a worker");
    struct inquiry inquiry = {session, suspects->items[0]->device, .victim = victim->job};
    for (size_t i = 0; victim->alone && i < victim->alone->count; i++)
        if (status_is_failure(victim->alone->items[i].status))
            checks_add(&inquiry.passed_over, &victim->alone->items[i]);
    /* The exit has been tried alone already. */
    const bool fails_alone = victim->job && reproduces(&inquiry, NULL, 0);
    struct job *culprit = fails_alone ? NULL : find_culprit(&inquiry, suspects);
    checks_free(&inquiry.passed_over);
    if (culprit)
        record_culprit(session, culprit, victim);
    return culprit != NULL;
}

static void record_failed_exit(const struct worker *worker, const struct result *exit)
{
    struct session *session = worker->session;
    const struct job_list *history = &worker->history;
    struct job *last = history->count ? history->items[history->count - 1] : worker->survived;
    const struct inquiry inquiry = {session, .device = last->device};
    const bool always = reproduces(&inquiry, NULL, 0);
    struct check fault = {"", exit->status, .message = exit->message};
    if (!always &&
        blame_earlier_job(session, history, &(struct victim){NULL, NULL, &fault, exit->output}))
        return;
    fault.message = text_format("its worker failed while releasing the driver: %s", exit->message);
    /* The line of a known failure may cover the exit too, so that cannot be the only report. */
    session->exit_always_fails = always && history->count;
    if (always)
        text_append(&fault.message, "\nso does a worker that runs no case%s",
                    session->exit_always_fails ? "; this is reported once" : "");
    else
        check_mark_flake(&fault, "no case that passed brings that about every time");
    add_fault(session, last, &fault, exit->output, NULL);
    free(fault.message);
    free(fault.observed);
}

void worker_retire(struct worker *worker)
{
    if (!worker->process)
        return;
    struct session *session = worker->session;
    /* Once that is known, no further worker is worth a long wait or an inquiry. */
    worker->failed |= session->exit_always_fails;
    struct result exit = worker_await_exit(worker);
    if (exit.status == STATUS_PASS) {
        if (exit.output && session->options->verbose)
            fputs(exit.output, console_stream());
    } else if (worker->side == SIDE_TESTED && (worker->history.count || worker->survived)) {
        record_failed_exit(worker, &exit);
    }
    result_free(&exit);
    worker_dismiss(worker);
}
