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
#include "timing.h"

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
    report(&(struct outcome){OUTCOME_FAIL, outcome->message}, NULL);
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

static void run_case(void)
{
    device_session_begin_case();
    execution_current()->variant->run();
    /* A C++ case returns here even after a failure, and has no handler left to throw to. */
    ocl_set_unwinder(NULL);
    if (execution_outcome()->kind == OUTCOME_PASS && !execution_is_skipping())
        timing_check_case();
}

static void execute(const struct execution *execution, void (*step)(void))
{
    static const struct pacer pacer = {next_batch, expect_iteration};
    execution_begin(execution);
    facts_reset();
    timing_begin_case(registry_runner() == OCL_BENCHMARK_RUN ? &pacer : NULL);
    execution_step(step);
    /* After a failure the driver may hang in the clean-up, and this worker is replaced anyway. */
    if (execution_outcome()->kind != OUTCOME_FAIL || options.in_process)
        execution_step(device_session_end_case);
    report(execution_outcome(), facts_collect());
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
    execute(&execution, run_case);
}

static void take_inventory(json_t *request)
{
    json_t *inventory = driver_files_survey(inventory_take, json_object_get(request, "libraries"));
    report(&(struct outcome){OUTCOME_PASS, NULL}, inventory);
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
    static const struct execution no_case = {.name = "", .params = "", .abandon = abandon};
    channel = (struct channel){.socket = socket};
    if (registry_runner() == OCL_BENCHMARK_RUN)
        fix_allocator_limits();
    device_session_choose(device_index);
    for (json_t *request; (request = channel_receive(&channel, true)); json_decref(request)) {
        const char *action = json_string_value(json_object_get(request, "do"));
        if (text_equal(action, "run"))
            run_variant(request);
        else if (text_equal(action, "open"))
            execute(&no_case, device_session_begin_case);
        else if (text_equal(action, "inventory"))
            take_inventory(request);
    }
    if (!options.in_process)
        device_session_close();
    channel_close(&channel);
}
