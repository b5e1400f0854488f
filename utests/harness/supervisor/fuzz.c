#include "fuzz.h"

#include "clock.h"
#include "console.h"
#include "findings.h"
#include "generated.h"
#include "result_checks.h"
#include "signals.h"
#include "text.h"
#include "variables.h"

#include <stdlib.h>
#include <unistd.h>

/* Each --seed has this many of the generators' seeds to itself. */
enum { SEEDS_PER_RUN = 1000000, DISTINCT_RUNS = 1000000000 };
/* A new kind of failure may be shrunk for this long after the time is up, and a tenth more. */
enum { GRACE_SECONDS = 15 };
/* Shrinking one slow build could take the whole run. It gets this long, or a tenth of the run. */
enum { SHRINK_SECONDS = 120 };
/* A generator that skips its first seeds cannot run on the device. */
enum { SKIPS_TO_GIVE_UP = 20 };
/* Between lines of progress, where they cannot replace each other. */
enum { LOG_SECONDS = 30 };
/* On a driver with many faults, shrinking could leave no time to look for others. So until the
 * run's last part it gets no more time than the search, and familiar failures only this share. */
#define FAMILIAR_SHARE 0.2
#define LAST_PART 0.2

/* A generator on a device. */
struct target {
    const struct variant *sibling;
    const struct generator *generator;
    size_t device;
    size_t started, passed, failed, skipped;
    double seconds;
    struct check first_skip;
};

struct slot {
    struct worker worker;
    struct job job; /* has a variant while an attempt is running */
    struct attempt attempt;
    struct target *target; /* for a new seed; NULL while it shrinks */
    struct variant variant;
    struct bad_seed bad_seed;
    struct shrinker shrinker;
    double shrink_until;
    bool is_familiar;
};

struct fuzzer {
    struct session *session;
    struct target *targets;
    size_t target_count;
    struct slot *slots;
    struct findings findings;
    double start, last_log, seeking_seconds, shrinking_seconds, familiar_seconds;
};

static double elapsed(const struct fuzzer *fuzzer)
{
    return signals_clock() - fuzzer->start;
}

static uint64_t seed_at(const struct options *options, size_t position)
{
    const size_t shards = ocl_max(options->shard_count, 1);
    return options->seed % DISTINCT_RUNS * SEEDS_PER_RUN + ocl_max(options->shard_index, 1) +
           position * shards;
}

static void find_targets(struct fuzzer *fuzzer, const struct selection *selection)
{
    for (size_t i = 0; i < selection->count; i++) {
        const struct variant *variant = &selection->variants[i];
        const struct generator *generator =
            registry_generator(variant->case_index, variant->declared);
        bool is_new = generator != NULL;
        for (size_t j = 0; j < fuzzer->target_count; j++)
            is_new &= fuzzer->targets[j].generator != generator;
        if (is_new)
            APPEND(fuzzer->targets, fuzzer->target_count,
                   (struct target){.sibling = variant, .generator = generator});
    }
    if (!fuzzer->target_count)
        die("--fuzz: none of the selected cases has a generator");
}

static void repeat_for_devices(struct fuzzer *fuzzer)
{
    const size_t generators = fuzzer->target_count;
    for (size_t device = 1; device < fuzzer->session->about->devices.count; device++)
        for (size_t i = 0; i < generators; i++) {
            struct target target = fuzzer->targets[i];
            target.device = device;
            APPEND(fuzzer->targets, fuzzer->target_count, target);
        }
}

static void give_up_listed_skips(struct fuzzer *fuzzer)
{
    const struct session *session = fuzzer->session;
    for (size_t i = 0; i < fuzzer->target_count; i++) {
        struct target *target = &fuzzer->targets[i];
        struct variant first =
            generated_variant(target->sibling, seed_at(session->options, 0), NULL);
        if (patterns_match(&session->expectations[target->device].skips, first.name, NULL)) {
            target->skipped = SKIPS_TO_GIVE_UP;
            target->first_skip = (struct check){text_copy(""), STATUS_SKIP, .host_skip = true,
                                                .message = text_copy("listed in a skips file")};
        }
        variant_free(&first);
    }
}

/* The one that is furthest behind its share of the time. NULL if the device can run none. */
static struct target *next_target(const struct fuzzer *fuzzer)
{
    struct target *best = NULL;
    for (struct target *target = fuzzer->targets; target < fuzzer->targets + fuzzer->target_count;
         target++) {
        if (target->skipped >= SKIPS_TO_GIVE_UP && !target->passed && !target->failed)
            continue;
        if (!best ||
            target->seconds * best->generator->share < best->seconds * target->generator->share)
            best = target;
    }
    return best;
}

static void start_attempt(struct fuzzer *fuzzer, struct slot *slot, const struct variant *variant,
                          size_t device)
{
    if (device != slot->worker.device || clock_now() - slot->worker.started > WORKER_LIFE_SECONDS)
        worker_dismiss(&slot->worker);
    if (!slot->worker.process)
        worker_start(&slot->worker, fuzzer->session, SIDE_TESTED, device);
    slot->job = (struct job){variant, .device = device};
    slot->attempt = attempt_start(&slot->worker, &slot->job, NULL);
}

static double shrinking_limit(const struct fuzzer *fuzzer, bool is_familiar)
{
    const double seconds = fuzzer->session->options->fuzz;
    return is_familiar ? seconds : seconds * 1.1 + GRACE_SECONDS;
}

static bool start_shrinking(struct fuzzer *fuzzer, struct slot *slot, bool is_familiar)
{
    if (elapsed(fuzzer) > shrinking_limit(fuzzer, is_familiar) ||
        !findings_take_waiting(&fuzzer->findings, !is_familiar, &slot->bad_seed))
        return false;
    slot->target = NULL;
    slot->is_familiar = is_familiar;
    slot->shrink_until =
        elapsed(fuzzer) + ocl_max((double)SHRINK_SECONDS, fuzzer->session->options->fuzz / 10);
    slot->shrinker = shrinker_start(&slot->bad_seed.variant, &slot->bad_seed.failure);
    worker_dismiss(&slot->worker);
    start_attempt(fuzzer, slot, &slot->shrinker.next, slot->bad_seed.device);
    return true;
}

static void start_work(struct fuzzer *fuzzer, struct slot *slot)
{
    const struct options *options = fuzzer->session->options;
    struct target *target = next_target(fuzzer);
    const bool is_ending = !target || elapsed(fuzzer) > (1 - LAST_PART) * options->fuzz;
    const bool may_shrink = is_ending || fuzzer->shrinking_seconds <= fuzzer->seeking_seconds;
    const bool may_shrink_familiar =
        is_ending ||
        (may_shrink && fuzzer->familiar_seconds < FAMILIAR_SHARE * fuzzer->seeking_seconds);
    slot->job.variant = NULL;
    if (session_should_stop(fuzzer->session) ||
        (may_shrink && start_shrinking(fuzzer, slot, false)) ||
        (may_shrink_familiar && start_shrinking(fuzzer, slot, true)))
        return;
    slot->target = target;
    if (!target || (elapsed(fuzzer) > options->fuzz && target->started))
        return;
    variant_free(&slot->variant);
    slot->variant = generated_variant(target->sibling, seed_at(options, target->started++), NULL);
    start_attempt(fuzzer, slot, &slot->variant, target->device);
}

static void count_seed(struct fuzzer *fuzzer, struct target *target, const struct attempt *attempt)
{
    const struct result *result = &attempt->result;
    target->seconds += result->duration;
    fuzzer->seeking_seconds += result->duration;
    if (status_is_failure(result->status)) {
        target->failed++;
        findings_add(&fuzzer->findings, attempt);
    } else if (result->status == STATUS_PASS) {
        target->passed++;
    } else if (!target->skipped++) {
        codec_copy(&check_shape, &target->first_skip, checks_worst(&result->checks));
    }
}

/* So that a generator with many findings does not take the others' time. */
static void charge_target(struct fuzzer *fuzzer, const struct bad_seed *seed, double seconds)
{
    const struct generator *generator =
        registry_generator(seed->variant.case_index, seed->variant.declared);
    for (size_t i = 0; i < fuzzer->target_count; i++)
        if (fuzzer->targets[i].generator == generator && fuzzer->targets[i].device == seed->device)
            fuzzer->targets[i].seconds += seconds;
}

/* True if the slot goes on shrinking. */
static bool take_cut(struct fuzzer *fuzzer, struct slot *slot)
{
    struct shrinker *shrinker = &slot->shrinker;
    charge_target(fuzzer, &slot->bad_seed, slot->attempt.result.duration);
    fuzzer->shrinking_seconds += slot->attempt.result.duration;
    if (slot->is_familiar)
        fuzzer->familiar_seconds += slot->attempt.result.duration;
    shrinker_take(shrinker, &slot->attempt);
    const bool is_late = elapsed(fuzzer) > shrinking_limit(fuzzer, slot->is_familiar);
    if ((is_late && !slot->is_familiar) || elapsed(fuzzer) > slot->shrink_until)
        shrinker_stop(shrinker);
    if (shrinker->stage == STAGE_DONE)
        findings_settle(&fuzzer->findings, &slot->bad_seed, shrinker);
    else if (is_late && slot->is_familiar)
        findings_put_back(&fuzzer->findings, &slot->bad_seed);
    else
        return true;
    shrinker_free(shrinker);
    return false;
}

static void show_progress(struct fuzzer *fuzzer)
{
    size_t tried = 0, failed = 0;
    for (size_t i = 0; i < fuzzer->target_count; i++) {
        tried += fuzzer->targets[i].passed + fuzzer->targets[i].failed;
        failed += fuzzer->targets[i].failed;
    }
    char *line = text_format("[%.0f/%g s] seeds: %zu, failed: %zu, findings: %zu", elapsed(fuzzer),
                             fuzzer->session->options->fuzz, tried, failed, fuzzer->findings.count);
    console_progress("%s", line);
    if (!console_is_terminal() && !fuzzer->session->options->quiet &&
        elapsed(fuzzer) >= fuzzer->last_log + LOG_SECONDS) {
        fuzzer->last_log = elapsed(fuzzer);
        fprintf(console_stream(), "%s\n", line);
        fflush(console_stream());
    }
    free(line);
}

static void finish_attempt(struct fuzzer *fuzzer, struct slot *slot)
{
    const double start = signals_clock();
    if (slot->target)
        count_seed(fuzzer, slot->target, &slot->attempt);
    const bool goes_on = !slot->target && take_cut(fuzzer, slot);
    /* Shrinking has run work that the driver gets wrong, and that may have damaged the worker. */
    if (goes_on ? shrinker_needs_fresh_worker(&slot->shrinker, &slot->attempt)
                : slot->worker.failed || !slot->target)
        worker_dismiss(&slot->worker);
    attempt_free(&slot->attempt);
    if (goes_on)
        start_attempt(fuzzer, slot, &slot->shrinker.next, slot->bad_seed.device);
    else
        start_work(fuzzer, slot);
    /* A worker's exit or a reproducer has kept the supervisor from the others. */
    for (size_t i = 0; i < fuzzer->session->options->workers; i++)
        if (&fuzzer->slots[i] != slot && fuzzer->slots[i].worker.process)
            process_extend(fuzzer->slots[i].worker.process, signals_clock() - start);
    show_progress(fuzzer);
}

/* False once no attempt is running, or the run was interrupted. */
static bool take_reply(struct fuzzer *fuzzer)
{
    const size_t count = fuzzer->session->options->workers;
    struct process *busy[MAX_WORKERS];
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        busy[i] = fuzzer->slots[i].job.variant ? fuzzer->slots[i].worker.process : NULL;
        any |= busy[i] != NULL;
    }
    size_t index;
    struct reply reply;
    if (!any || !process_wait_any(busy, count, &index, &reply))
        return false;
    struct slot *slot = &fuzzer->slots[index];
    const enum reply_kind kind = reply.kind;
    if (!attempt_take(&slot->attempt, &reply))
        shrinker_limit_wait(&slot->shrinker, &slot->attempt, kind);
    else if (!slot->attempt.interrupted)
        finish_attempt(fuzzer, slot);
    return true;
}

/* What was being shrunk when the run was stopped is kept as far as it had come. */
static void close_slot(struct fuzzer *fuzzer, struct slot *slot)
{
    if (slot->job.variant && !slot->target) {
        if (slot->shrinker.is_confirmed && !slot->is_familiar)
            findings_settle(&fuzzer->findings, &slot->bad_seed, &slot->shrinker);
        else
            findings_put_back(&fuzzer->findings, &slot->bad_seed);
        shrinker_free(&slot->shrinker);
    }
    attempt_free(&slot->attempt);
    worker_dismiss(&slot->worker);
    variant_free(&slot->variant);
}

/* One result stands for all of a generator's seeds that passed. */
static void record_target(struct session *session, struct target *target)
{
    const bool is_skip = target->skipped && !target->passed && !target->failed;
    const uint64_t first = seed_at(session->options, 0);
    if (target->passed || is_skip) {
        struct variant variant = generated_variant(target->sibling, first, NULL);
        struct result result = result_new(variant.name, STATUS_PASS);
        text_append(&result.name, "-onward");
        if (is_skip) {
            checks_add(&result.checks, &target->first_skip);
            result_sum_up_checks(&result);
        } else {
            result.message = text_format("seeds: %zu passed, %zu failed, %zu skipped",
                                         target->passed, target->failed, target->skipped);
        }
        result.duration = target->seconds;
        APPEND(session->plan.jobs, session->plan.count,
               (struct job){generated_keep(&variant), .device = target->device});
        session_record_one(session, &session->plan.jobs[session->plan.count - 1], result);
        variant_free(&variant);
    }
    codec_free(&check_shape, &target->first_skip);
}

/* A cache would grow without need, and hide a slow build when that is run again. */
static void turn_caches_off(struct words *environment)
{
    variables_add_default(environment, "POCL_KERNEL_CACHE", "0");
    variables_add_default(environment, "MESA_SHADER_CACHE_DISABLE", "true");
    variables_add_default(environment, "CUDA_CACHE_DISABLE", "1");
    variables_add_default(environment, "NEO_CACHE_PERSISTENT", "0");
}

void fuzz_prepare_replay(struct session *session)
{
    for (size_t i = 0; i < session->selection.count; i++)
        if (session->selection.variants[i].is_generated)
            turn_caches_off(&session->drivers[SIDE_TESTED].environment);
}

void fuzz_run(struct session *session, const struct runner *runner, const struct options *options,
              const struct selection *selection)
{
    struct fuzzer fuzzer = {session, .findings.session = session};
    find_targets(&fuzzer, selection);
    session_open(session, runner, options, (struct selection){0});
    repeat_for_devices(&fuzzer);
    give_up_listed_skips(&fuzzer);
    turn_caches_off(&session->drivers[SIDE_TESTED].environment);

    fuzzer.start = signals_clock();
    fuzzer.slots = allocate(options->workers, sizeof *fuzzer.slots);
    for (size_t i = 0; i < options->workers; i++)
        start_work(&fuzzer, &fuzzer.slots[i]);
    while (!session_should_stop(session) && take_reply(&fuzzer))
        continue;
    for (size_t i = 0; i < options->workers; i++)
        close_slot(&fuzzer, &fuzzer.slots[i]);
    findings_close(&fuzzer.findings);
    for (size_t i = 0; i < fuzzer.target_count; i++)
        record_target(session, &fuzzer.targets[i]);
    /* It goes only if it is empty. */
    if (text_equal(options->dump, FINDINGS_FOLDER))
        rmdir(options->dump);
    free(fuzzer.slots);
    free(fuzzer.targets);
}
