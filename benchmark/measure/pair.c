#include "pair.h"

#include "blame.h"
#include "hash.h"
#include "order.h"
#include "signals.h"

#include <math.h>
#include <stdlib.h>

/* For each side of each pair. It is cut into as many samples as a worker may have, so that most of
 * them see no disturbance; both sides pay the same for clFinish. */
#define LEAST_SAMPLING_SECONDS 0.036
/* Where pairs scatter, a costly set-up is worth longer sampling. */
#define NOISY_SAMPLING_PER_SET_UP 0.5
/* The slower side takes fewer samples than the other rather than spend longer than this. */
#define MOST_SAMPLING_SECONDS 0.5
#define LOPSIDED_SAMPLING_SECONDS 0.012
/* Short turns let both sides meet the same state of the machine. But a turn starts with the other
 * side's data in the caches, and a benchmark that suffers from that needs time to recover. */
#define SHORT_TURN_SECONDS 0.005
#define LONG_TURN_SECONDS 0.036
#define HARMLESS_COLD_START 1.15

enum { FEWEST_TURNS = 2 };

static enum side draw_side(struct pair *pair)
{
    return random_next(&pair->random) % SIDE_COUNT;
}

void pair_retire(struct pair *pair)
{
    worker_dismiss(&pair->workers[SIDE_BASELINE]);
    worker_retire(&pair->workers[SIDE_TESTED]);
}

/* A worker that fails to load its driver is replaced, so that the failure shows in an attempt. */
static void start_workers(struct pair *pair, size_t device)
{
    const enum side first = draw_side(pair);
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        worker_start(&pair->workers[first ^ i], pair->session, first ^ i, device);
        worker_send_open(&pair->workers[first ^ i]);
    }
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        struct worker *worker = &pair->workers[first ^ i];
        worker_await_open(worker);
        if (worker->failed) {
            worker_dismiss(worker);
            worker_start(worker, pair->session, first ^ i, device);
        }
        process_pause(worker->process);
    }
}

static double iteration_cost(const struct reading *reading)
{
    return reading->iteration_cost;
}

static double cold_start(const struct reading *reading)
{
    return reading->cold_start;
}

/* The median over a side's earlier pairs; NaN if it is known of none. */
static double usual(double (*property)(const struct reading *), const struct measurement *side)
{
    struct numbers known = {0};
    for (size_t i = 0; i < side->count; i++)
        if (property(&side->items[i]) > 0)
            APPEND(known.items, known.count, property(&side->items[i]));
    const double value = median(known.items, known.count);
    free(known.items);
    return value;
}

/* Whether earlier pairs showed that nothing in the set-up, first iteration or check is timed. */
static bool may_overlap(const struct comparison *comparison)
{
    const double longest =
        comparison->job->variant->declared->host ? SELF_WARMING_SECONDS : INFINITY;
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const struct measurement *earlier = &comparison->sides[side];
        if (!(usual(iteration_cost, earlier) < longest) || earlier->items->facts.phases.count)
            return false;
    }
    return true;
}

static void await_both(struct sampler samplers[SIDE_COUNT])
{
    const double start = signals_clock();
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        struct process *process = samplers[side].attempt.worker->process;
        /* Nobody read its output in the meantime, which may have blocked it. */
        process_extend(process, signals_clock() - start);
        sampler_await(&samplers[side]);
        process_pause(process);
    }
}

static void run_both(struct pair *pair, struct sampler samplers[SIDE_COUNT], size_t batch)
{
    const enum side first = draw_side(pair);
    for (size_t i = 0; i < SIDE_COUNT; i++)
        sampler_request(&samplers[first ^ i], batch, false);
    await_both(samplers);
}

static void prepare_together(struct pair *pair, const struct comparison *comparison,
                             struct sampler samplers[SIDE_COUNT])
{
    const enum side first = draw_side(pair);
    bool one_is_enough = false;
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        struct sampler *sampler = &samplers[first ^ i];
        *sampler = sampler_start(&pair->workers[first ^ i], comparison->job, NULL);
        sampler->iteration_cost = usual(iteration_cost, &comparison->sides[first ^ i]);
        one_is_enough |= sampler->iteration_cost > WARM_UP_SECONDS;
    }
    await_both(samplers);
    run_both(pair, samplers, 1);
    if (!one_is_enough)
        run_both(pair, samplers, measurement_batch(&comparison->sides[SIDE_TESTED]));
    for (size_t side = 0; side < SIDE_COUNT; side++)
        reading_drop_samples(&samplers[side].reading);
}

static void prepare_in_turn(struct pair *pair, const struct comparison *comparison,
                            struct sampler samplers[SIDE_COUNT])
{
    const enum side first = draw_side(pair);
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        struct sampler *sampler = &samplers[first ^ i];
        *sampler = sampler_begin(&pair->workers[first ^ i], comparison->job, NULL);
        sampler_warm_up(sampler, measurement_batch(&comparison->sides[SIDE_TESTED]),
                        LEAST_SAMPLING_SECONDS / MOST_SAMPLES);
        process_pause(sampler->attempt.worker->process);
    }
}

static double turn_seconds(const struct comparison *comparison)
{
    return usual(cold_start, &comparison->sides[SIDE_TESTED]) < HARMLESS_COLD_START &&
                   usual(cold_start, &comparison->sides[SIDE_BASELINE]) < HARMLESS_COLD_START
               ? SHORT_TURN_SECONDS
               : LONG_TURN_SECONDS;
}

static double sampling_seconds(const struct comparison *comparison, double set_up_seconds)
{
    if (comparison_is_lopsided(comparison))
        return LOPSIDED_SAMPLING_SECONDS;
    if (!comparison_is_noisy(comparison))
        return LEAST_SAMPLING_SECONDS;
    const double least = fmax(LEAST_SAMPLING_SECONDS, FEWEST_TURNS * turn_seconds(comparison));
    return fmin(fmax(least, NOISY_SAMPLING_PER_SET_UP * set_up_seconds), MOST_SAMPLING_SECONDS);
}

struct turns {
    size_t count, batch;
    size_t samples[SIDE_COUNT]; /* in all of them */
};

static struct turns plan_turns(const struct sampler samplers[SIDE_COUNT], double seconds,
                               double seconds_a_turn)
{
    struct turns turns = {.batch = SIZE_MAX};
    for (const struct sampler *sampler = samplers; sampler < samplers + SIDE_COUNT; sampler++)
        if (!sampler->attempt.ended)
            turns.batch = ocl_min(turns.batch, sampler_batch_in(sampler, seconds / MOST_SAMPLES));
    size_t most = 0;
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        turns.samples[side] = sampler_samples_in(&samplers[side], turns.batch, seconds);
        most = ocl_max(most, turns.samples[side]);
    }
    if (!most)
        return turns;
    turns.count = ocl_min(most, ocl_max((size_t)round(seconds / seconds_a_turn), FEWEST_TURNS));
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const double affordable =
            MOST_SAMPLING_SECONDS / (samplers[side].iteration_cost * (double)turns.batch);
        if (turns.samples[side])
            turns.samples[side] =
                ocl_max(turns.samples[side], (size_t)fmin(affordable, (double)most));
    }
    return turns;
}

/* What one side's turns showed. */
struct turn_record {
    double cost_sum;
    struct numbers cold_starts;
};

static void take_turn(struct sampler *sampler, size_t samples, size_t batch, bool poison,
                      struct turn_record *record)
{
    double first = 0;
    for (size_t i = 0; i < samples; i++) {
        sampler_sample(sampler, batch, poison && !i);
        record->cost_sum += sampler->iteration_cost;
        first = i ? first : sampler->attempt.sample.seconds;
    }
    process_pause(sampler->attempt.worker->process);
    if (samples > 1 && sampler->attempt.sample.seconds > 0)
        APPEND(record->cold_starts.items, record->cold_starts.count,
               first / sampler->attempt.sample.seconds);
}

static void keep_record(struct sampler *sampler, size_t samples, struct turn_record record)
{
    if (!sampler->attempt.ended)
        sampler->reading.iteration_cost =
            samples ? record.cost_sum / (double)samples : sampler->iteration_cost;
    if (record.cold_starts.count)
        sampler->reading.cold_start = median(record.cold_starts.items, record.cold_starts.count);
    free(record.cold_starts.items);
}

/* The sides alternate, so that every turn but the first follows one of the other side. */
static void take_turns(struct pair *pair, struct sampler samplers[SIDE_COUNT], struct turns turns)
{
    struct turn_record records[SIDE_COUNT] = {0};
    const enum side first = draw_side(pair);
    for (size_t turn = 0; turn < turns.count; turn++)
        for (size_t i = 0; i < SIDE_COUNT; i++) {
            const enum side side = first ^ i;
            const size_t total = turns.samples[side];
            take_turn(&samplers[side],
                      total * (turn + 1) / turns.count - total * turn / turns.count, turns.batch,
                      turn == turns.count - 1, &records[side]);
        }
    for (size_t side = 0; side < SIDE_COUNT; side++)
        keep_record(&samplers[side], turns.samples[side], records[side]);
}

static void check_in_turn(struct pair *pair, struct sampler samplers[SIDE_COUNT])
{
    const enum side first = draw_side(pair);
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        sampler_finish(&samplers[first ^ i]);
        process_pause(pair->workers[first ^ i].process);
    }
}

void pair_sample(struct pair *pair, const struct comparison *comparison,
                 struct sampler samplers[SIDE_COUNT])
{
    const struct worker *tested = &pair->workers[SIDE_TESTED],
                        *baseline = &pair->workers[SIDE_BASELINE];
    const double start = signals_clock();
    if (!tested->process || tested->failed || baseline->failed ||
        tested->device != comparison->job->device) {
        pair_retire(pair);
        start_workers(pair, comparison->job->device);
    }
    const bool overlaps = may_overlap(comparison);
    if (overlaps)
        prepare_together(pair, comparison, samplers);
    else
        prepare_in_turn(pair, comparison, samplers);
    take_turns(pair, samplers,
               plan_turns(samplers, sampling_seconds(comparison, signals_clock() - start),
                          turn_seconds(comparison)));
    if (overlaps)
        run_both(pair, samplers, 0);
    else
        check_in_turn(pair, samplers);
    samplers[SIDE_TESTED].reading.duration = signals_clock() - start;
}
