#include "shrinker.h"

#include "clock.h"
#include "console.h"
#include "generated.h"
#include "grouping.h"
#include "params.h"
#include "result_checks.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

/* While a hang is being shrunk, a variant gets this fraction of the time-out. The smallest must
 * then hang for all of it. */
enum { HANG_WAIT_DIVISOR = 8 };
/* For each failure of a run that has no time limit of its own. */
enum { SHRINK_SECONDS = 60 };

static void replace(struct variant *variant, struct variant replacement)
{
    variant_free(variant);
    *variant = replacement;
}

static void adopt(struct shrinker *shrinker, struct variant variant, const struct result *failure)
{
    replace(&shrinker->smallest, variant);
    result_free(&shrinker->failure);
    shrinker->failure = result_copy(failure);
}

static struct variant keeping(const struct shrinker *shrinker, const struct parts *kept)
{
    return generated_variant(&shrinker->first, params_find(shrinker->first.params, "seed"), kept);
}

struct shrinker shrinker_start(const struct variant *variant, const struct result *failure)
{
    return (struct shrinker){STAGE_CONFIRMING,
                             variant_copy(variant),
                             result_copy(failure),
                             .next = variant_copy(variant),
                             .first = variant_copy(variant),
                             .first_failure = result_copy(failure)};
}

static bool is_hang(const struct shrinker *shrinker)
{
    return shrinker->failure.status == STATUS_TIMEOUT;
}

void shrinker_stop(struct shrinker *shrinker)
{
    if (shrinker->stage != STAGE_CUTTING)
        return;
    shrinker->stage = STAGE_LAST_RUN;
    replace(&shrinker->next, variant_copy(&shrinker->smallest));
}

/* Sweeps go from the last part to the first, since a part can seldom go while later ones depend on
 * it. Each drops stretches half as long as the one before, down to single parts. */
static void choose_cut(struct shrinker *shrinker)
{
    const struct parts *kept = &shrinker->kept;
    if (!shrinker->end) {
        shrinker->is_smallest = !kept->count || (shrinker->length == 1 && !shrinker->has_cut);
        shrinker->length = ocl_max(ocl_min(shrinker->length, kept->count) / 2, 1);
        shrinker->end = kept->count;
        shrinker->has_cut = false;
    }
    if (shrinker->is_smallest) {
        shrinker_stop(shrinker);
        return;
    }
    struct parts rest = {0};
    for (size_t i = 0; i < kept->count; i++)
        if (i >= shrinker->end || i + shrinker->length < shrinker->end)
            parts_add(&rest, kept->items[i]);
    replace(&shrinker->next, keeping(shrinker, &rest));
    parts_free(&rest);
}

/* A wrong result may change as parts go, but a crash elsewhere is another fault. */
static bool fails_alike(const struct result *known, const struct result *other)
{
    if (other->status != known->status ||
        !text_equal(checks_worst(&other->checks)->name, checks_worst(&known->checks)->name))
        return false;
    struct cause causes[] = {result_cause(known), result_cause(other)};
    const bool is_alike = known->status != STATUS_CRASH || text_equal(causes[0].key, causes[1].key);
    cause_free(&causes[0]);
    cause_free(&causes[1]);
    return is_alike;
}

/* The generator may have dropped more than it was asked to. */
static void take_parts(struct shrinker *shrinker, const struct attempt *attempt)
{
    parts_free(&shrinker->kept);
    if (attempt->parts)
        parts_from_text(attempt->parts, &shrinker->kept);
    text_replace(&shrinker->traits, text_copy(attempt->traits));
}

static void take_confirmation(struct shrinker *shrinker, const struct attempt *attempt)
{
    shrinker->is_confirmed = status_is_failure(attempt->result.status);
    shrinker->stage = shrinker->is_confirmed ? STAGE_CUTTING : STAGE_DONE;
    if (!shrinker->is_confirmed)
        return;
    adopt(shrinker, variant_copy(&shrinker->first), &attempt->result);
    result_free(&shrinker->first_failure);
    shrinker->first_failure = result_copy(&attempt->result);
    take_parts(shrinker, attempt);
    shrinker->first_count = shrinker->kept.count;
    shrinker->length = SIZE_MAX;
}

static void take_cut(struct shrinker *shrinker, const struct attempt *attempt)
{
    shrinker->end -= ocl_min(shrinker->length, shrinker->end);
    if (!attempt->parts || !fails_alike(&shrinker->failure, &attempt->result))
        return;
    const size_t first_dropped = shrinker->kept.items[shrinker->end];
    take_parts(shrinker, attempt);
    adopt(shrinker, keeping(shrinker, &shrinker->kept), &attempt->result);
    shrinker->has_cut = true;
    for (shrinker->end = 0; shrinker->end < shrinker->kept.count; shrinker->end++)
        if (shrinker->kept.items[shrinker->end] >= first_dropped)
            break;
}

/* The smallest may only have been slow, or have failed for what its worker had run before. That
 * leaves the failure as it was confirmed. */
static void take_last_run(struct shrinker *shrinker, const struct attempt *attempt)
{
    shrinker->stage = STAGE_DONE;
    if (status_is_failure(attempt->result.status)) {
        adopt(shrinker, variant_copy(&shrinker->next), &attempt->result);
        return;
    }
    adopt(shrinker, variant_copy(&shrinker->first), &shrinker->first_failure);
    text_replace(&shrinker->traits, NULL);
    shrinker->is_unstable = true;
}

/* A driver's first build costs several times what later ones do. */
bool shrinker_needs_fresh_worker(const struct shrinker *shrinker, const struct attempt *latest)
{
    const bool has_cleaned_up = latest->result.status == STATUS_FAIL && !latest->cut_short &&
                                *checks_worst(&latest->result.checks)->name;
    return shrinker->stage != STAGE_CUTTING || (latest->worker->failed && !has_cleaned_up);
}

void shrinker_take(struct shrinker *shrinker, const struct attempt *attempt)
{
    if (shrinker->stage == STAGE_CONFIRMING)
        take_confirmation(shrinker, attempt);
    else if (shrinker->stage == STAGE_CUTTING)
        take_cut(shrinker, attempt);
    else
        take_last_run(shrinker, attempt);
    if (shrinker->stage == STAGE_CUTTING)
        choose_cut(shrinker);
}

/* The time-out starts again at each check. */
void shrinker_limit_wait(const struct shrinker *shrinker, const struct attempt *attempt,
                         enum reply_kind latest)
{
    const bool is_first_chance = latest == REPLY_PARTS && !attempt->entered.count;
    if (shrinker->stage != STAGE_CUTTING || !is_hang(shrinker) ||
        (latest != REPLY_CHECK_ENTERED && !is_first_chance))
        return;
    const double timeout = attempt->worker->session->options->timeout;
    process_extend(attempt->worker->process,
                   fmin(fmax(timeout / HANG_WAIT_DIVISOR, 1) - timeout, 0));
}

char *shrinker_outcome(const struct shrinker *shrinker)
{
    if (shrinker->is_unstable)
        return text_copy("not shrunk: its smaller forms fail only at times");
    const bool has_traits = shrinker->traits && *shrinker->traits;
    return text_format("shrunk from %zu parts to %zu%s%s%s", shrinker->first_count,
                       shrinker->kept.count, shrinker->is_smallest ? "" : " when time ran out",
                       has_traits ? "; it has: " : "", has_traits ? shrinker->traits : "");
}

void shrinker_free(struct shrinker *shrinker)
{
    variant_free(&shrinker->smallest);
    variant_free(&shrinker->next);
    variant_free(&shrinker->first);
    result_free(&shrinker->failure);
    result_free(&shrinker->first_failure);
    parts_free(&shrinker->kept);
    free(shrinker->traits);
    *shrinker = (struct shrinker){0};
}

/* False if the run is ending. */
static bool try_next(struct shrinker *shrinker, struct worker *worker, size_t device,
                     double deadline)
{
    if (!worker->process)
        worker_start(worker, worker->session, SIDE_TESTED, device);
    struct job job = {&shrinker->next, .device = device};
    struct attempt attempt = attempt_start(worker, &job, NULL);
    for (struct reply reply; !attempt.ended && process_wait(worker->process, &reply);) {
        const enum reply_kind kind = reply.kind;
        if (!attempt_take(&attempt, &reply))
            shrinker_limit_wait(shrinker, &attempt, kind);
    }
    const bool has_result = attempt.ended && !attempt.interrupted;
    if (has_result)
        shrinker_take(shrinker, &attempt);
    if (clock_now() > deadline)
        shrinker_stop(shrinker);
    if (has_result && shrinker_needs_fresh_worker(shrinker, &attempt))
        worker_dismiss(worker);
    attempt_free(&attempt);
    return has_result;
}

static void shrink_job(struct session *session, struct job *job)
{
    struct result *result = job->done.results;
    const double deadline = clock_now() + SHRINK_SECONDS;
    struct shrinker shrinker = shrinker_start(job->variant, result);
    struct worker worker = {.session = session};
    console_progress("shrinking %s", result->name);
    while (shrinker.stage != STAGE_DONE && try_next(&shrinker, &worker, job->device, deadline))
        continue;
    worker_dismiss(&worker);

    if (shrinker.stage == STAGE_DONE && shrinker.is_confirmed) {
        struct check *check =
            checks_entry(&result->checks, checks_worst(&shrinker.failure.checks)->name);
        char *note = shrinker_outcome(&shrinker);
        text_append(&note, "; its name is then %s", shrinker.smallest.name);
        fprintf(console_stream(), "%s\n    %s\n", result->name, note);
        text_append(&check->message, "\n%s", note);
        text_append(&result->message, "\n%s", note);
        free(note);
        job->variant = generated_keep(&shrinker.smallest);
    }
    shrinker_free(&shrinker);
}

void shrink_failures(struct session *session)
{
    for (size_t i = 0; session->options->dump && i < session->plan.count; i++) {
        struct job *job = &session->plan.jobs[i];
        if (job->done.count && status_is_faulty(job->done.results->status) &&
            registry_generator(job->variant->case_index, job->variant->declared) &&
            !session_is_ending(session))
            shrink_job(session, job);
    }
}
