#include "utests.h"

#include "blame.h"
#include "clock.h"
#include "retry.h"
#include "signals.h"

#include <stdlib.h>

struct slot {
    size_t next, end; /* the jobs that it has claimed */
    struct job *job;  /* the one that is running */
    struct worker worker;
    struct attempt attempt;
    struct retry retry;
};

struct supervisor {
    struct session *session;
    struct slot *slots;
    size_t count, unclaimed;
};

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

static void start_attempt(struct supervisor *supervisor, struct slot *slot)
{
    if (!slot->worker.process)
        worker_start(&slot->worker, supervisor->session, SIDE_TESTED, slot->job->device);
    session_note_running(supervisor->session, slot - supervisor->slots, slot->job);
    slot->attempt = attempt_start(&slot->worker, slot->job, &slot->retry.current.checks);
}

static void start_next_job(struct supervisor *supervisor, struct slot *slot)
{
    struct job *jobs = supervisor->session->plan.jobs;
    slot->job = NULL;
    while (!slot->job && !session_should_stop(supervisor->session)) {
        if (slot->next == slot->end) {
            if (!claim_jobs(supervisor, slot))
                return;
            if (clock_now() - slot->worker.started > WORKER_LIFE_SECONDS)
                worker_retire(&slot->worker);
        }
        struct job *job = &jobs[slot->next++];
        slot->job = job->done.count ? NULL : job;
    }
    if (!slot->job)
        return;
    if (slot->job->device != slot->worker.device)
        worker_retire(&slot->worker);
    start_attempt(supervisor, slot);
}

static void finish_attempt(struct supervisor *supervisor, struct slot *slot)
{
    const double start = signals_clock();
    const bool again = retry_after(&slot->retry, &slot->attempt);
    attempt_free(&slot->attempt);
    if (again)
        start_attempt(supervisor, slot);
    else
        start_next_job(supervisor, slot);
    /* A worker's exit or a search for blame has kept the supervisor from the others. */
    for (struct slot *other = supervisor->slots; other < supervisor->slots + supervisor->count;
         other++)
        if (other != slot && other->worker.process)
            process_extend(other->worker.process, signals_clock() - start);
}

/* False once no job is running, or the run was interrupted. */
static bool take_reply(struct supervisor *supervisor)
{
    struct process *busy[MAX_WORKERS];
    bool any = false;
    for (size_t i = 0; i < supervisor->count; i++) {
        busy[i] = supervisor->slots[i].job ? supervisor->slots[i].worker.process : NULL;
        any |= busy[i] != NULL;
    }
    size_t index;
    struct reply reply;
    if (!any || !process_wait_any(busy, supervisor->count, &index, &reply))
        return false;
    if (attempt_take(&supervisor->slots[index].attempt, &reply))
        finish_attempt(supervisor, &supervisor->slots[index]);
    return true;
}

static void run_jobs(struct session *session)
{
    const size_t count = session->options->workers;
    struct supervisor supervisor = {session, allocate(count, sizeof(struct slot)), .count = count};
    for (size_t i = 0; i < count; i++)
        start_next_job(&supervisor, &supervisor.slots[i]);
    while (!session_should_stop(session) && take_reply(&supervisor))
        continue;
    for (struct slot *slot = supervisor.slots; slot < supervisor.slots + count; slot++) {
        retry_abandon(&slot->retry, session, slot->job);
        attempt_free(&slot->attempt);
        worker_retire(&slot->worker);
    }
    free(supervisor.slots);
}

static struct attempt run_attempt(struct worker *worker, struct job *job,
                                  const struct checks *finished)
{
    struct attempt attempt = attempt_start(worker, job, finished);
    attempt_wait(&attempt);
    return attempt;
}

const struct runner utest_runner = {OCL_UTEST_RUN, run_jobs, run_attempt};
