#include "worker.h"

#include "channel.h"
#include "device_session.h"
#include "driver_files.h"
#include "execution.h"
#include "facts.h"
#include "inventory.h"
#include "options.h"
#include "result.h"
#include "text.h"
#include "variant_run.h"

#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

static struct channel channel;

static void report(const struct outcome *outcome, json_t *facts)
{
    static const enum status statuses[] = {
        [OUTCOME_PASS] = STATUS_PASS, [OUTCOME_SKIP] = STATUS_SKIP, [OUTCOME_FAIL] = STATUS_FAIL};
    fflush(stdout);
    channel_send(&channel, json_pack("{ss so* so*}", "status", status_name(statuses[outcome->kind]),
                                     "message", json_printable(outcome->message), "facts", facts));
}

static void abandon(const struct outcome *outcome)
{
    if (options.in_process)
        warning("%s failed on another thread: %s", execution_current()->name, outcome->message);
    report(&(struct outcome){.kind = OUTCOME_FAIL, .message = outcome->message}, NULL);
    _exit(EXIT_FOUND_FAULT);
}

static struct batch next_batch(json_t *sample)
{
    channel_send(&channel, sample);
    json_t *request = channel_receive(&channel, true);
    const struct batch batch = {json_integer_value(json_object_get(request, "iterations")),
                                json_is_true(json_object_get(request, "poison"))};
    json_decref(request);
    return batch;
}

static void expect_iteration(double seconds)
{
    channel_send(&channel, json_pack("{sf}", "expect", seconds < 1e9 ? seconds : 1e9));
}

/* The worst of the variant's checks. */
static struct outcome checks_outcome;
static bool a_check_passed;

static void enter_check(const char *name)
{
    (void)name;
}

static void end_check(const char *name, const struct outcome *outcome)
{
    a_check_passed |= outcome->kind == OUTCOME_PASS;
    if (outcome->kind > checks_outcome.kind) {
        free(checks_outcome.message);
        checks_outcome = (struct outcome){.kind = outcome->kind};
    }
    if (outcome->kind == OUTCOME_FAIL)
        text_append(&checks_outcome.message, "%s%s: %s", checks_outcome.message ? "\n" : "", name,
                    outcome->message);
    else if (!checks_outcome.message)
        checks_outcome.message = text_copy(outcome->message);
}

static void execute(const struct execution *execution)
{
    static const struct pacer pacer = {next_batch, expect_iteration};
    static const struct check_listener listener = {enter_check, end_check};
    free(checks_outcome.message);
    checks_outcome = (struct outcome){.kind = OUTCOME_PASS};
    a_check_passed = false;
    checks_begin_variant(&listener);
    const struct outcome *outcome = variant_run(
        execution, registry_runner() == OCL_BENCHMARK_RUN ? &pacer : NULL, options.in_process);
    if (checks_outcome.kind > outcome->kind &&
        (checks_outcome.kind == OUTCOME_FAIL || !a_check_passed))
        outcome = &checks_outcome;
    report(outcome, facts_collect());
}

static void open_device(void)
{
    static const struct execution no_case = {.name = "", .params = "", .abandon = abandon};
    execution_begin(&no_case);
    execution_step(device_session_begin_case);
    if (execution_outcome()->kind != OUTCOME_FAIL)
        execution_step(device_session_end_case);
    report(execution_outcome(), NULL);
}

static void run_variant(json_t *request)
{
    struct execution execution = {.abandon = abandon};
    json_int_t case_index, variant_index, seed;
    int named_exactly;
    if (json_unpack(request, "{sI sI ss ss sI sb}", "case", &case_index, "variant", &variant_index,
                    "name", &execution.name, "params", &execution.params, "seed", &seed, "exact",
                    &named_exactly) != 0 ||
        (size_t)case_index >= registry_count() ||
        (size_t)variant_index >= registry_case(case_index)->variant_count)
        die("this program was rebuilt while it ran");
    execution.variant = &registry_case(case_index)->variants[variant_index];
    execution.seed = seed;
    execution.named_exactly = named_exactly;
    execute(&execution);
}

static void take_inventory(json_t *request)
{
    json_t *inventory = driver_files_survey(inventory_take, json_object_get(request, "libraries"));
    report(&(struct outcome){.kind = OUTCOME_PASS}, inventory);
}

/* By default glibc moves these limits whenever a large block is freed. The alignment of a CPU
 * driver's buffers, and with it the speed of its copies, would depend on what ran before. */
static void fix_allocator_limits(void)
{
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
}

void worker_serve(int socket, const char *device_index)
{
    channel = (struct channel){.socket = socket};
    if (registry_runner() == OCL_BENCHMARK_RUN)
        fix_allocator_limits();
    device_session_choose(device_index);
    for (json_t *request; (request = channel_receive(&channel, true)); json_decref(request)) {
        const char *action = json_string_value(json_object_get(request, "do"));
        if (text_equal(action, "run"))
            run_variant(request);
        else if (text_equal(action, "open"))
            open_device();
        else if (text_equal(action, "inventory"))
            take_inventory(request);
    }
    if (!options.in_process)
        device_session_close();
    channel_close(&channel);
}
