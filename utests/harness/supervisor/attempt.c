#include "attempt.h"

#include "clock.h"
#include "registry.h"
#include "result_checks.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

/* Each check has a time-out of its own, so their number must be bounded. */
enum { MAX_CHECKS = 100000 };
/* This many workers in a row that hang before they have a context show that all would. */
enum { MAX_OPENING_HANGS = 2 };

struct attempt attempt_start(struct worker *worker, struct job *job, const struct checks *finished)
{
    const struct variant *variant = job->variant;
    struct request request = {
        REQUEST_RUN,
        .assignment = {variant->case_index, variant->variant_index, variant->name, variant->params,
                       worker->session->options->seed, .named_exactly = variant->named_exactly}};
    struct words *names = &request.assignment.finished_checks;
    for (size_t i = 0; finished && i < finished->count; i++)
        APPEND(names->items, names->count, finished->items[i].name);
    process_send(worker->process, &request);
    free(names->items);
    return (struct attempt){worker, job, .result = result_new(variant->name, STATUS_PASS),
                            .start = clock_now()};
}

/* The check that a part of the output belongs to. */
static const char *check_of_part(const struct attempt *attempt, size_t part)
{
    return part && part <= attempt->entered.count ? attempt->entered.items[part - 1] : "";
}

/* What glibc's allocator prints before it aborts. */
static bool shows_heap_corruption(const char *output)
{
    static const char *const signs[] = {
        "malloc(): ", "free(): ", "realloc(): ", "double free", "corrupted ", "munmap_chunk(): "};
    for (size_t i = 0; output && i < COUNT(signs); i++)
        if (strstr(output, signs[i]))
            return true;
    return false;
}

static bool is_checker_report(const struct check *check)
{
    return check->message && (text_starts_with(check->message, SANITIZER_REPORTED) ||
                              text_starts_with(check->message, OCLGRIND_REPORTED));
}

static void apply_reports(struct attempt *attempt, const struct output *output)
{
    for (size_t i = 0; i < output->report_count; i++) {
        const size_t part = output->reports[i].part;
        const char *name = check_of_part(attempt, part);
        struct check *check = checks_entry(&attempt->result.checks, name);
        /* It gets a check of its own, so that a known fault cannot hide it. */
        if (check->status == STATUS_FAIL ? !is_checker_report(check)
                                         : *name && !status_is_failure(check->status)) {
            char *own_name = text_format("%s%s" CHECKER_CHECK, name, *name ? "." : "");
            check = checks_entry(&attempt->result.checks, own_name);
            free(own_name);
        }
        output_apply_report(output, part, check);
    }
}

static void note_opening_hang(struct worker *worker)
{
    if (worker->side == SIDE_TESTED && ++worker->session->opening_hangs == MAX_OPENING_HANGS)
        session_end_early(worker->session, EXIT_FOUND_FAULT,
                          "The driver hangs before it gives a context");
}

/* A worker that is lost takes the check that it was in with it. If that has failed already, the
 * worker was only cleaning up after it. */
static void add_outcome(struct attempt *attempt, const struct check *outcome, bool lost)
{
    const char *name = lost ? check_of_part(attempt, attempt->entered.count) : "";
    attempt->cut_short = *name;
    if (outcome->status == STATUS_PASS)
        return;
    struct check *check = checks_entry(&attempt->result.checks, name);
    if (status_is_failure(check->status)) {
        text_append(&check->message, "\nand in the clean-up after that: %s", outcome->message);
        return;
    }
    check->status = outcome->status;
    check->host_skip = outcome->host_skip;
    text_replace(&check->message, text_copy(outcome->message));
}

static void name_clause(struct attempt *attempt)
{
    static const char label[] = "\nspecification: ";
    const char *clause = registry_clause(attempt->job->variant->case_index);
    const struct checks *checks = &attempt->result.checks;
    for (size_t i = 0; clause && i < checks->count; i++) {
        struct check *check = &checks->items[i];
        if (status_is_failure(check->status) && check->message && !strstr(check->message, label))
            text_append(&check->message, "%s%s", label, clause);
    }
}

/* A fresh worker would have to start the driver's compiler again. */
static bool has_failed_harmlessly(const struct attempt *attempt)
{
    return attempt->job->variant->declared->harmless && attempt->result.status == STATUS_FAIL &&
           !session_wants_retry(attempt->worker->session, attempt->job, &attempt->result);
}

static void end(struct attempt *attempt, struct check *outcome, bool lost)
{
    struct worker *worker = attempt->worker;
    struct result *result = &attempt->result;
    struct output output = process_take_output(worker->process);
    if (outcome->status == STATUS_CRASH && shows_heap_corruption(output.text))
        text_append(&outcome->message, ", on finding heap corruption");
    process_explain_loss(worker->process, outcome);
    attempt->ended = true;
    attempt->hung = outcome->status == STATUS_TIMEOUT;
    add_outcome(attempt, outcome, lost);
    name_clause(attempt);
    apply_reports(attempt, &output);
    result_sum_up_checks(result);
    result->output = text_copy(output.text);
    result->duration = clock_now() - attempt->start;
    /* A worker does not clean up after a failure outside the named checks, and a sanitizer would
     * report the same leak again. */
    const bool is_clean = !lost && !status_is_failure(outcome->status) && !output.report_count;
    output_free(&output);

    const bool failed = status_is_failure(result->status);
    worker->failed = failed && !(is_clean && has_failed_harmlessly(attempt));
    if (!failed)
        APPEND(worker->history.items, worker->history.count, attempt->job);
    else if (!worker->failed)
        worker->survived = attempt->job;
    if (!worker->opened && attempt->hung)
        note_opening_hang(worker);
}

#define SWAP(type, a, b)                                                                           \
    do {                                                                                           \
        const type swapped = (a);                                                                  \
        (a) = (b);                                                                                 \
        (b) = swapped;                                                                             \
    } while (0)

bool attempt_take(struct attempt *attempt, struct reply *reply)
{
    struct worker *worker = attempt->worker;
    const enum reply_kind kind = reply->kind;
    if (kind == REPLY_OUTCOME) {
        SWAP(struct facts, attempt->facts, reply->facts);
        end(attempt, &reply->check, reply->lost);
    } else if (kind == REPLY_SAMPLE) {
        SWAP(struct sample, attempt->sample, reply->sample);
    } else if (kind == REPLY_PARTS) {
        text_replace(&attempt->parts, text_copy(reply->parts));
        text_replace(&attempt->traits, text_copy(reply->traits));
    } else if (kind == REPLY_OPENED) {
        worker_note_opened(worker);
    } else if (kind == REPLY_WRONG_DRIVER) {
        worker_note_wrong_driver(worker, reply);
        attempt->ended = attempt->interrupted = true;
    } else if (kind == REPLY_CHECK_ENTERED) {
        words_add(&attempt->entered, reply->check.name);
    } else if (attempt->result.checks.count < MAX_CHECKS) {
        checks_add(&attempt->result.checks, &reply->check);
    } else {
        end(attempt,
            &(struct check){.status = STATUS_FAIL, .message = "it has over 100,000 checks"}, false);
    }
    reply_free(reply);
    return attempt->ended || kind == REPLY_SAMPLE;
}

void attempt_wait(struct attempt *attempt)
{
    struct reply reply;
    while (process_wait(attempt->worker->process, &reply))
        if (attempt_take(attempt, &reply))
            return;
    attempt->ended = attempt->interrupted = true;
}

bool attempt_passed(const struct attempt *attempt)
{
    return !attempt->interrupted && attempt->result.status == STATUS_PASS;
}

void attempt_free(struct attempt *attempt)
{
    result_free(&attempt->result);
    codec_free(&facts_shape, &attempt->facts);
    codec_free(&sample_shape, &attempt->sample);
    words_free(&attempt->entered);
    text_replace(&attempt->parts, NULL);
    text_replace(&attempt->traits, NULL);
}
