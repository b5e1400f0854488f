#include "worker.h"

#include "case_facts.h"
#include "channel.h"
#include "clock.h"
#include "device_session.h"
#include "driver_files.h"
#include "evidence.h"
#include "fatal_signals.h"
#include "forms.h"
#include "host_memory.h"
#include "inventory.h"
#include "kept_parts.h"
#include "parts.h"
#include "programs.h"
#include "recorder.h"
#include "registry.h"
#include "text.h"
#include "variant_run.h"

#include "utests/api/hang.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

static struct channel channel;
static struct set_up set_up;
/* The supervisor's pipe, wherever a case may send its standard error; -1 under --in-process. */
static int output_pipe = -1;
static bool in_named_check, opened, failed;

static void send_reply(struct reply reply)
{
    channel_send_reply(&channel, &reply);
}

static struct check check_of(const char *name, const struct outcome *outcome)
{
    static const enum status statuses[] = {
        [OUTCOME_PASS] = STATUS_PASS, [OUTCOME_SKIP] = STATUS_SKIP, [OUTCOME_FAIL] = STATUS_FAIL};
    failed |= outcome->kind == OUTCOME_FAIL;
    evidence_end_check(name, outcome->kind == OUTCOME_FAIL);
    return (struct check){(char *)name, statuses[outcome->kind], outcome->message,
                          .host_skip = outcome->due_to_machine};
}

static void send_outcome(const struct outcome *outcome, struct facts facts)
{
    fflush(stdout);
    send_reply((struct reply){REPLY_OUTCOME, check_of("", outcome), .facts = facts});
}

/* The case's own thread is still running, so this worker cannot go on. */
static void abandon(const struct outcome *outcome)
{
    const struct outcome failure = {.kind = OUTCOME_FAIL, .message = outcome->message};
    if (set_up.in_process) {
        warning("%s failed on another thread: %s", steps_attempt()->name, outcome->message);
        _exit(EXIT_FOUND_FAULT);
    }
    send_reply((struct reply){REPLY_OUTCOME, check_of("", &failure), .lost = true});
    exit(EXIT_FOUND_FAULT);
}

static struct batch next_batch(const struct sample *sample)
{
    send_reply((struct reply){REPLY_SAMPLE, .sample = *sample});
    struct request request = {0};
    channel_receive_request(&channel, &request);
    const struct batch batch = request.batch;
    request_free(&request);
    return batch;
}

static void expect_iteration(double seconds)
{
    send_reply(
        (struct reply){REPLY_LONG_ITERATION, .expected_seconds = seconds < 1e9 ? seconds : 1e9});
}

static void enter_check(const char *name)
{
    if (!*name && !in_named_check)
        return;
    in_named_check = *name;
    if (output_pipe >= 0)
        dprintf(output_pipe, OUTPUT_MARK);
    send_reply((struct reply){REPLY_CHECK_ENTERED, .check.name = (char *)name});
}

static void end_check(const char *name, const struct outcome *outcome)
{
    send_reply((struct reply){REPLY_CHECK_ENDED, .check = check_of(name, outcome)});
}

static void announce_parts(const char *parts, const char *traits)
{
    send_reply((struct reply){REPLY_PARTS, .parts = (char *)parts, .traits = (char *)traits});
}

void ocl_report_hang(void)
{
    send_reply((struct reply){.kind = REPLY_HANG});
    /* Nobody ends this process, so a call that is only slow must not wait for its watcher. */
    if (set_up.in_process)
        pthread_exit(NULL);
    for (;;)
        pause();
}

/* The handles are NULL to check only the files. Reports any difference from the run's driver. */
static bool is_named_driver(cl_platform_id platform, cl_device_id device)
{
    char *difference = inventory_difference(&set_up, platform, device);
    if (!difference)
        return true;
    send_reply((struct reply){REPLY_WRONG_DRIVER, .check.message = difference});
    free(difference);
    return false;
}

/* The files are checked before as well as after, because a half-written library may crash. */
static bool load_driver(void)
{
    if (!is_named_driver(NULL, NULL))
        return false;
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    const double start = clock_now();
    inventory_find(&set_up.libraries, set_up.device.index, &platform, &device);
    device_session_choose(platform, device, clock_now() - start);
    driver_files_note_start();
    return is_named_driver(platform, device);
}

/* If it returns false, it has answered the request. */
static bool open_device(void)
{
    static const struct worker_attempt no_case = {.name = "", .params = "", .abandon = abandon};
    if (opened)
        return true;
    if (!load_driver())
        return false;
    steps_begin(&no_case);
    steps_run(device_session_open);
    opened = steps_outcome()->kind == OUTCOME_PASS;
    if (opened)
        send_reply((struct reply){.kind = REPLY_OPENED});
    else
        send_outcome(steps_outcome(), (struct facts){0});
    return opened;
}

/* With LeakSanitizer in the process, a leak is reported now, in the output of the case that made
 * it. */
static void look_for_leaks(void)
{
    int (*check)(void) = (int (*)(void))dlsym(RTLD_DEFAULT, "__lsan_do_recoverable_leak_check");
    if (check && !failed && !set_up.in_process)
        check();
}

static const struct ocl_variant *find_variant(const struct assignment *assignment)
{
    if (assignment->case_index >= registry_count() ||
        assignment->variant_index >= registry_case(assignment->case_index)->variant_count)
        die("this program was rebuilt while it ran");
    /* What the case allocated while it declared its variants must outlive each of them. */
    host_memory_keep_all();
    return &registry_case(assignment->case_index)->variants[assignment->variant_index];
}

static void run_variant(const struct assignment *assignment)
{
    static const struct outcome without_kernel = {
        .kind = OUTCOME_SKIP, .message = "builds no kernel that --via can change"};
    static const struct pacer pacer = {next_batch, expect_iteration};
    static const struct check_listener listener = {enter_check, end_check};
    const struct ocl_variant *variant = find_variant(assignment);
    const bool is_generated = registry_generator(assignment->case_index, variant) != NULL;
    const struct worker_attempt attempt = {.variant = variant,
                                           .is_generated = is_generated,
                                           .name = assignment->name,
                                           .params = assignment->params ? assignment->params : "",
                                           .seed = assignment->seed,
                                           .named_exactly = assignment->named_exactly,
                                           .via = form_named(set_up.via),
                                           .abandon = abandon};
    if (!open_device())
        return;
    in_named_check = false;
    kept_parts_begin(is_generated ? parts_in_name(assignment->name) : "", announce_parts);
    checks_begin_variant(&listener);
    for (size_t i = 0; i < assignment->finished_checks.count; i++)
        checks_pass_over(assignment->finished_checks.items[i]);
    const size_t earlier_builds = programs_builds();
    const bool failed_earlier = failed;
    const struct outcome *outcome = variant_run(
        &attempt, registry_runner() == OCL_BENCHMARK_RUN ? &pacer : NULL, set_up.in_process);
    /* The checks that were passed over may have held the builds. */
    if (attempt.via && outcome->kind == OUTCOME_PASS && programs_builds() == earlier_builds &&
        !assignment->finished_checks.count)
        outcome = &without_kernel;
    driver_files_note_late(set_up.kernel_cache);
    /* Its named checks were cleaned up after, and this worker may get further variants. */
    if (variant->harmless)
        failed = failed_earlier;
    failed |= outcome->kind == OUTCOME_FAIL;
    look_for_leaks();
    send_outcome(outcome, facts_collect());
}

static void take_inventory(void)
{
    struct reply reply = {REPLY_OUTCOME, .inventory = inventory_take(&set_up)};
    send_reply(reply);
    reply_free(&reply);
}

/* By default glibc moves these limits whenever a large block is freed. The alignment of a CPU
 * driver's buffers, and with it the speed of its copies, would depend on what ran before. */
static void fix_allocator_limits(void)
{
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
}

void worker_serve(int socket)
{
    channel = (struct channel){.socket = socket};
    opened = failed = false;
    if (registry_runner() == OCL_BENCHMARK_RUN)
        fix_allocator_limits();
    for (struct request request; channel_receive_request(&channel, &request);
         request_free(&request)) {
        if (request.kind == REQUEST_SET_UP) {
            codec_free(&set_up_shape, &set_up);
            codec_copy(&set_up_shape, &set_up, &request.set_up);
            fatal_signals_watch(set_up.snapshot);
            recorder_start(set_up.board, set_up.trace, host_memory_block);
            evidence_begin(set_up.dumped_check ? set_up.dumped_check : "");
        } else if (request.kind == REQUEST_INVENTORY) {
            take_inventory();
        } else if (request.kind == REQUEST_RUN) {
            run_variant(&request.assignment);
        } else if (request.kind == REQUEST_OPEN && open_device()) {
            send_reply((struct reply){.kind = REPLY_OUTCOME});
        }
    }
    /* After a failure the case's objects are still there, and its commands may be waiting. */
    if (!set_up.in_process && !failed)
        device_session_close();
    channel_close(&channel);
}

void worker_main(int socket)
{
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    /* Again, because a --wrap command may have forked. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* A crash must not take the last words with it. */
    setvbuf(stdout, NULL, _IONBF, 0);
    output_pipe = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    worker_serve(socket);
    fatal_signals_expect_exit();
    /* Not _exit: a driver's exit handlers write its coverage counts and report its leaks. */
    exit(EXIT_ALL_WELL);
}
