#include "retry.h"

#include "blame.h"
#include "result_checks.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

/* A hang costs a whole time-out, and a crash the start of a worker. */
enum { MAX_HANGS = 3, MAX_LOST_WORKERS = 256, MAX_OUTPUT_BYTES = 32 << 10 };

static void gather(struct result *all, const struct result *part)
{
    if (!all->name) {
        *all = result_copy(part);
        return;
    }
    for (size_t i = 0; i < part->checks.count; i++)
        checks_add(&all->checks, &part->checks.items[i]);
    if (part->output && (!all->output || strlen(all->output) < MAX_OUTPUT_BYTES))
        text_append(&all->output, "%s", part->output);
    all->duration += part->duration;
    result_sum_up_checks(all);
}

static bool has_given_up(const struct retry *retry)
{
    return retry->hangs == MAX_HANGS || retry->lost_workers == MAX_LOST_WORKERS;
}

/* The names of the checks that are left are not known, so the check without a name speaks for them.
 */
static void note_checks_not_run(struct retry *retry)
{
    const bool hung = retry->hangs == MAX_HANGS;
    struct check *rest = checks_entry(&retry->current.checks, "");
    rest->status = hung ? STATUS_TIMEOUT : STATUS_CRASH;
    text_replace(&rest->message,
                 text_format("%zu checks %s, so any later ones were not run",
                             hung ? retry->hangs : retry->lost_workers, hung ? "hung" : "crashed"));
}

static bool has_failed(const struct check *check)
{
    return check && status_is_failure(check->status);
}

/* Whether `other` got as far as this check, and found nothing wrong in it. */
static bool is_cleared_by(const struct check *check, const struct result *other)
{
    const struct check *counterpart = checks_find(&other->checks, check->name);
    return !has_failed(counterpart ? counterpart : checks_find(&other->checks, ""));
}

/* Adds to the second result what only the first showed. Returns the first such failure, if any. */
static const struct check *mark_flakes(const struct result *first, struct result *second)
{
    for (size_t i = 0; i < second->checks.count; i++) {
        struct check *check = &second->checks.items[i];
        if (has_failed(check) && is_cleared_by(check, first))
            check_mark_flake(check, "it had passed in the first of two attempts");
    }
    const struct check *flake = NULL;
    for (size_t i = 0; i < first->checks.count; i++) {
        const struct check *check = &first->checks.items[i];
        if (!has_failed(check) || has_failed(checks_find(&second->checks, check->name)))
            continue;
        const bool cleared = is_cleared_by(check, second);
        struct check *kept = checks_entry(&second->checks, check->name);
        codec_free(&check_shape, kept);
        codec_copy(&check_shape, kept, check);
        if (cleared)
            check_mark_flake(kept, "it passed when it was run again in a fresh worker");
        flake = flake || !cleared ? flake : check;
    }
    return flake;
}

/* For a second result whose failures are all known: a check that first failed in another way keeps
 * that failure. */
static void keep_unlike_failures(const struct result *first, struct result *second)
{
    for (size_t i = 0; i < first->checks.count; i++) {
        const struct check *check = &first->checks.items[i];
        struct check *again = checks_find(&second->checks, check->name);
        if (has_failed(check) && has_failed(again) && again->status != check->status) {
            again->status = check->status;
            text_replace(&again->message, text_format("%s\nin a second attempt: %s", check->message,
                                                      again->message));
        }
    }
}

/* Leaves the job's result in `current`. */
static void compare_with_first(struct retry *retry, struct session *session, struct job *job)
{
    struct result joined = result_copy(&retry->current);
    if (!session_wants_retry(session, job, &joined))
        keep_unlike_failures(&retry->first, &joined);
    const struct check *flake = mark_flakes(&retry->first, &joined);
    const struct victim victim = {job, &retry->current.checks, flake, retry->first.output};
    if (flake && blame_earlier_job(session, &retry->suspects, &victim)) {
        result_free(&joined);
        return;
    }
    if (flake && retry->first.output)
        text_replace(&joined.output, text_copy(retry->first.output));
    result_sum_up_checks(&joined);
    result_free(&retry->current);
    retry->current = joined;
}

static void reset(struct retry *retry)
{
    result_free(&retry->current);
    result_free(&retry->first);
    free(retry->suspects.items);
    *retry = (struct retry){0};
}

static void dismiss_failed_worker(struct retry *retry, struct worker *worker)
{
    /* Only the first attempt has a worker that ran other jobs. */
    if (worker->history.count && !retry->suspects.items) {
        retry->suspects = worker->history;
        worker->history = (struct job_list){0};
    }
    worker_dismiss(worker);
}

bool retry_after(struct retry *retry, struct attempt *attempt)
{
    struct session *session = attempt->worker->session;
    if (attempt->interrupted) {
        retry_abandon(retry, session, attempt->job);
        return false;
    }
    if (attempt->worker->failed)
        dismiss_failed_worker(retry, attempt->worker);
    gather(&retry->current, &attempt->result);
    if (attempt->cut_short) {
        retry->lost_workers++;
        retry->hangs += attempt->hung;
        if (!has_given_up(retry))
            return true;
        note_checks_not_run(retry);
    }

    if (retry->first.name) {
        compare_with_first(retry, session, attempt->job);
    } else if (status_is_failure(retry->current.status) && !has_given_up(retry) &&
               session_wants_retry(session, attempt->job, &retry->current)) {
        *retry = (struct retry){.first = retry->current, .suspects = retry->suspects};
        return true;
    }
    session_record_one(session, attempt->job, result_copy(&retry->current));
    reset(retry);
    return false;
}

void retry_abandon(struct retry *retry, struct session *session, struct job *job)
{
    /* A job with checks left to run is not finished. And a driver that was replaced under a worker
     * may be all that was wrong. */
    if (retry->first.name && session->status != EXIT_COULD_NOT_RUN)
        session_record_one(session, job, result_copy(&retry->first));
    reset(retry);
}

void retry_until_recorded(struct attempt *attempt)
{
    struct session *session = attempt->worker->session;
    struct retry retry = {0};
    for (bool again = retry_after(&retry, attempt); again;) {
        /* A benchmark that was cleared of blame would be left with a pass but no figure. */
        retry.suspects.count = 0;
        struct worker worker;
        worker_start(&worker, session, SIDE_TESTED, attempt->job->device);
        struct attempt next =
            session->runner->run_attempt(&worker, attempt->job, &retry.current.checks);
        again = retry_after(&retry, &next);
        attempt_free(&next);
        worker_dismiss(&worker);
    }
}
