#include "supervisor.h"

#include "attempt.h"
#include "blame.h"
#include "clock.h"
#include "console.h"
#include "runner.h"
#include "signals.h"

#include <stdlib.h>

/* A worker retires at the next case after this, which bounds the search for a culprit. */
enum { WORKER_LIFE_SECONDS = 10 };

struct slot {
    size_t next, end; /* the jobs that it has claimed */
    struct job *job;  /* the one that is running */
    double job_start, worker_start;
    size_t device;
    struct history history;
    bool retrying;
    struct result first_failure;
};

struct supervisor {
    struct session *session;
    struct slot *slots;
    struct process **workers; /* one for each slot, or NULL */
    size_t count, unclaimed;
};

/* The search keeps the supervisor from the other workers, which must not time out for it. */
static bool blame(struct supervisor *supervisor, struct slot *slot, const struct job *victim,
                  const struct result *failure)
{
    const double start = clock_now();
    const bool found = blame_earlier_job(supervisor->session, &slot->history, victim, failure);
    for (size_t i = 0; i < supervisor->count; i++)
        if (supervisor->workers[i])
            process_extend(supervisor->workers[i], clock_now() - start);
    return found;
}

/* Damage from a worker's last cases has only its exit to show in. */
static void retire_worker(struct supervisor *supervisor, size_t index)
{
    struct process **worker = &supervisor->workers[index];
    struct slot *slot = &supervisor->slots[index];
    if (!*worker)
        return;
    process_send_quit(*worker);
    json_t *reply = process_wait(*worker);
    struct result exit = attempt_result(*worker, "", reply);
    process_end(worker);
    if (reply && exit.status != STATUS_PASS && !blame(supervisor, slot, NULL, &exit) &&
        !signals_interrupted())
        fprintf(console_stream(), "Warning: a worker failed while releasing the driver: %s\n%s",
                exit.message, exit.output ? exit.output : "");
    else if (exit.output && options.verbose)
        fputs(exit.output, console_stream());
    slot->history.count = 0;
    result_free(&exit);
    json_decref(reply);
}

/* A slot takes whole cases, whose variants share compiled programs; when none is left, the
 * later half of what the busiest slot has claimed. */
static bool claim_jobs(struct supervisor *supervisor, struct slot *slot)
{
    const struct plan *plan = &supervisor->session->plan;
    if (supervisor->unclaimed < plan->count) {
        slot->next = supervisor->unclaimed;
        slot->end = supervisor->unclaimed = plan_case_end(plan, slot->next);
        return true;
    }
    struct slot *busiest = slot;
    for (struct slot *other = supervisor->slots; other < supervisor->slots + supervisor->count;
         other++)
        if (other->end - other->next > busiest->end - busiest->next)
            busiest = other;
    const size_t end = busiest->end;
    busiest->end = busiest->next + (end - busiest->next) / 2;
    slot->next = busiest->end;
    slot->end = end;
    return slot->next < slot->end;
}

static void start_attempt(struct supervisor *supervisor, size_t index)
{
    struct slot *slot = &supervisor->slots[index];
    struct process **worker = &supervisor->workers[index];
    slot->job_start = clock_now();
    if (!*worker) {
        slot->device = slot->job->device;
        slot->worker_start = slot->job_start;
        *worker = session_start_worker(supervisor->session, SIDE_TESTED, slot->device);
    }
    session_note_running(supervisor->session, index, slot->job);
    attempt_start(*worker, slot->job->choice);
}

static void start_next_job(struct supervisor *supervisor, size_t index)
{
    struct slot *slot = &supervisor->slots[index];
    struct job *jobs = supervisor->session->plan.jobs;
    slot->job = NULL;
    while (!slot->job && !session_should_stop(supervisor->session)) {
        if (slot->next == slot->end) {
            if (!claim_jobs(supervisor, slot))
                return;
            if (clock_now() - slot->worker_start > WORKER_LIFE_SECONDS)
                retire_worker(supervisor, index);
        }
        struct job *job = &jobs[slot->next++];
        slot->job = job->done.count ? NULL : job;
    }
    if (!slot->job)
        return;
    if (slot->job->device != slot->device)
        retire_worker(supervisor, index);
    start_attempt(supervisor, index);
}

/* The result of a job that has had a second attempt. */
static struct result after_retry(struct supervisor *supervisor, struct slot *slot,
                                 struct result second)
{
    struct result first = slot->first_failure;
    slot->retrying = false;
    const bool second_stands =
        status_is_failure(second.status) || blame(supervisor, slot, slot->job, &first);
    slot->history.count = 0;
    result_free(second_stands ? &first : &second);
    if (!second_stands)
        attempt_mark_flake(&first);
    return second_stands ? second : first;
}

static void finish_attempt(struct supervisor *supervisor, size_t index, json_t *reply)
{
    struct slot *slot = &supervisor->slots[index];
    struct process **worker = &supervisor->workers[index];
    struct result result = attempt_result(*worker, slot->job->choice->name, reply);
    result.duration = clock_now() - slot->job_start;
    if (status_is_failure(result.status))
        process_end(worker);

    if (slot->retrying) {
        result = after_retry(supervisor, slot, result);
    } else if (!*worker && session_wants_retry(supervisor->session, slot->job, &result)) {
        slot->retrying = true;
        slot->first_failure = result;
        start_attempt(supervisor, index);
        return;
    }
    if (*worker)
        APPEND(slot->history.jobs, slot->history.count, slot->job);
    else
        slot->history.count = 0;
    session_record_one(supervisor->session, slot->job, result);
    start_next_job(supervisor, index);
}

static bool any_running(const struct supervisor *supervisor)
{
    for (size_t i = 0; i < supervisor->count; i++)
        if (supervisor->slots[i].job)
            return true;
    return false;
}

static void run_tests(struct session *session)
{
    struct supervisor supervisor = {.session = session,
                                    .slots = allocate(options.workers, sizeof(struct slot)),
                                    .workers = allocate(options.workers, sizeof(struct process *)),
                                    .count = options.workers};
    for (size_t i = 0; i < supervisor.count; i++)
        start_next_job(&supervisor, i);
    while (any_running(&supervisor) && !session_should_stop(session)) {
        size_t index;
        json_t *reply = process_wait_any(supervisor.workers, supervisor.count, &index);
        if (reply)
            finish_attempt(&supervisor, index, reply);
        json_decref(reply);
    }
    for (size_t i = 0; i < supervisor.count; i++) {
        struct slot *slot = &supervisor.slots[i];
        if (slot->retrying)
            session_record_one(session, slot->job, slot->first_failure);
        if (!session_should_stop(session))
            retire_worker(&supervisor, i);
        process_end(&supervisor.workers[i]);
        free(slot->history.jobs);
    }
    free(supervisor.slots);
    free(supervisor.workers);
}

int utest_main(int argc, char **argv)
{
    return runner_main(argc, argv, OCL_UTEST_RUN, run_tests);
}
