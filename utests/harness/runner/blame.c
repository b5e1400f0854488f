#include "blame.h"

#include "attempt.h"
#include "console.h"
#include "text.h"

/* Enough that an intermittent fault in the victim seldom frames an innocent neighbour. */
enum { CONFIRMATIONS = 4 };

struct inquiry {
    const struct session *session;
    const struct job *victim;
    size_t device;
};

static bool step_fails(struct process *worker, const struct job *job)
{
    if (job)
        attempt_start(worker, job->choice);
    else
        process_send_quit(worker);
    json_t *reply = process_wait(worker);
    struct result result = attempt_result(worker, "", reply);
    const bool failed = status_is_failure(result.status);
    result_free(&result);
    json_decref(reply);
    return failed;
}

/* Whether a fresh worker fails on these jobs, or on the victim after them. */
static bool reproduces(const struct inquiry *inquiry, struct job *const *jobs, size_t count)
{
    struct process *worker = session_start_worker(inquiry->session, SIDE_TESTED, inquiry->device);
    bool failed = false;
    for (size_t i = 0; i <= count && !failed; i++)
        failed = step_fails(worker, i < count ? jobs[i] : inquiry->victim);
    process_end(&worker);
    return failed;
}

static struct job *find_culprit(const struct inquiry *inquiry, const struct history *history)
{
    struct job *const *suspects = history->jobs;
    size_t count = history->count;
    if (reproduces(inquiry, NULL, 0) || !reproduces(inquiry, suspects, count))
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

bool blame_earlier_job(struct session *session, const struct history *history,
                       const struct job *victim, const struct result *failure)
{
    if (!history->count)
        return false;
    console_progress("looking for the case that damaged a worker");
    const struct inquiry inquiry = {session, victim, history->jobs[0]->device};
    struct job *culprit = find_culprit(&inquiry, history);
    if (!culprit)
        return false;

    struct result damage = result_new(culprit->choice->name, failure->status);
    damage.message = text_format(
        "passed its own checks, but left its worker damaged, as heap corruption does: %s fails "
        "after it and not without it:\n%s",
        victim ? victim->choice->name : "the worker's exit", failure->message);
    damage.output = text_copy(failure->output ? failure->output : culprit->done.results->output);
    if (victim) {
        damage.command = session_command_for(session, culprit);
        text_append(&damage.command, " -c %s", victim->choice->name);
    }
    session_record_one(session, culprit, damage);
    return true;
}
