#include "paired.h"

#include "blame.h"
#include "clock.h"
#include "console.h"
#include "contest.h"
#include "hash.h"
#include "retry.h"
#include "summary.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

/* Short, so that most samples see no disturbance; both sides pay the same for clFinish. */
#define BATCH_SECONDS 0.002
/* For each side of each pair. More pairs are worth more than longer ones, unless a pair's set-up
 * is costly. */
#define LEAST_SAMPLING_SECONDS 0.036
#define SAMPLING_PER_SET_UP 0.25
#define GROSS_SAMPLING_SECONDS 0.012
#define DEFAULT_SECONDS_EACH 12.0
#define LEAST_DEFAULT_SECONDS 30.0

enum { SAMPLES_PER_TURN = 6, FEWEST_TURNS = 3 };

struct comparison {
    struct session *session;
    struct contest *contests;
    size_t count, round;
    struct worker workers[SIDE_COUNT];
    uint64_t random;
    double deadline;
};

static enum side draw_side(struct comparison *comparison)
{
    return random_next(&comparison->random) % SIDE_COUNT;
}

static void end_workers(struct comparison *comparison)
{
    for (size_t side = 0; side < SIDE_COUNT; side++)
        worker_retire(&comparison->workers[side]);
}

/* Loading the drivers is the only thing that the two sides do at the same time. A worker that
 * fails at it is replaced, so that the failure shows in a trial. */
static void start_workers(struct comparison *comparison, size_t device)
{
    struct worker *workers = comparison->workers;
    const enum side first = draw_side(comparison);
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        worker_start(&workers[first ^ i], comparison->session, first ^ i, device);
        worker_send_open(&workers[first ^ i]);
    }
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        worker_await_open(&workers[side]);
        if (workers[side].failed) {
            worker_dismiss(&workers[side]);
            worker_start(&workers[side], comparison->session, side, device);
        }
        process_pause(workers[side].process);
    }
}

/* Leaves both sides warm, and returns the batch size that they share. */
static size_t prepare_sides(struct comparison *comparison, const struct contest *contest,
                            struct trial trials[SIDE_COUNT])
{
    size_t batch = SIZE_MAX;
    const enum side first = draw_side(comparison);
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        struct trial *trial = &trials[first ^ i];
        *trial = trial_begin(&comparison->workers[first ^ i], contest->job, NULL);
        const size_t fitting =
            trial_warm_up(trial, contest->sides[SIDE_TESTED].batch, BATCH_SECONDS);
        batch = trial->attempt.ended ? batch : ocl_min(batch, fitting);
        process_pause(trial->attempt.worker->process);
    }
    return batch == SIZE_MAX ? 1 : batch;
}

/* A turn holds several samples, because its first ones find the other side's data in the caches. */
static void take_turns(struct comparison *comparison, struct trial trials[SIDE_COUNT], size_t batch,
                       size_t samples)
{
    const size_t per_turn = ocl_min(SAMPLES_PER_TURN, ocl_divide_up(samples, FEWEST_TURNS));
    for (size_t left = samples ? ocl_divide_up(samples, per_turn) : 0; left; left--) {
        const enum side first = draw_side(comparison);
        for (size_t i = 0; i < SIDE_COUNT; i++) {
            struct trial *trial = &trials[first ^ i];
            for (size_t sample = 0; sample < per_turn; sample++)
                trial_sample(trial, batch, left == 1 && sample == 0);
            process_pause(trial->attempt.worker->process);
        }
    }
}

static void run_pair(struct comparison *comparison, struct contest *contest,
                     struct trial trials[SIDE_COUNT])
{
    const double start = clock_now();
    const size_t batch = contest->sides[SIDE_TESTED].batch =
        prepare_sides(comparison, contest, trials);
    const double set_up = comparison->round == 1 ? 0 : clock_now() - start;
    const double seconds = contest_looks_gross(contest)
                               ? GROSS_SAMPLING_SECONDS
                               : fmax(LEAST_SAMPLING_SECONDS, SAMPLING_PER_SET_UP * set_up);
    take_turns(comparison, trials, batch,
               ocl_max(trial_samples_in(&trials[SIDE_TESTED], batch, seconds),
                       trial_samples_in(&trials[SIDE_BASELINE], batch, seconds)));
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        trial_finish(&trials[side]);
        process_pause(trials[side].attempt.worker->process);
    }
}

static void record_without_verdict(struct session *session, struct contest *contest,
                                   const struct trial trials[SIDE_COUNT])
{
    const struct result *baseline = &trials[SIDE_BASELINE].attempt.result;
    measurement_add(&contest->sides[SIDE_TESTED], &trials[SIDE_TESTED]);
    struct run results = measurement_results(&contest->sides[SIDE_TESTED], contest->job->variant);
    results.results->message = text_format("no verdict: %s on the baseline: %s",
                                           status_name(baseline->status), baseline->message);
    session_record(session, contest->job, results);
}

static void measure_pair(struct comparison *comparison, struct contest *contest)
{
    struct session *session = comparison->session;
    struct job *job = contest->job;
    const double start = clock_now();
    session_note_running(session, 0, job);
    console_progress("[%zu/%zu] pair %zu of %s", session->finished_jobs, session->plan.count,
                     comparison->round, job->variant->name);
    if (comparison->workers->device != job->device)
        end_workers(comparison);
    if (!comparison->workers[SIDE_TESTED].process)
        start_workers(comparison, job->device);

    struct trial trials[SIDE_COUNT];
    run_pair(comparison, contest, trials);
    contest->sides[SIDE_TESTED].duration += clock_now() - start;
    if (status_is_failure(trials[SIDE_TESTED].attempt.result.status) ||
        status_is_failure(trials[SIDE_BASELINE].attempt.result.status))
        end_workers(comparison);

    if (!attempt_passed(&trials[SIDE_TESTED].attempt))
        retry_until_recorded(&trials[SIDE_TESTED].attempt);
    else if (attempt_passed(&trials[SIDE_BASELINE].attempt))
        contest_add_pair(contest, trials);
    else if (!trials[SIDE_BASELINE].attempt.interrupted)
        record_without_verdict(session, contest, trials);
    if (!job->done.count && contest_is_settled(contest))
        session_record(session, job, contest_results(contest));
    for (size_t side = 0; side < SIDE_COUNT; side++)
        trial_free(&trials[side]);
}

/* One fresh pair of processes takes every open contest in turn, which spreads each contest's pairs
 * over the whole run. Whatever the time, every variant is run and checked once. */
static bool measure_round(struct comparison *comparison)
{
    bool measured = false;
    comparison->round++;
    for (size_t i = 0; i < comparison->count && !session_should_stop(comparison->session); i++) {
        struct contest *contest = &comparison->contests[i];
        if (contest->job->done.count ||
            (comparison->round > 1 && clock_now() > comparison->deadline))
            continue;
        measure_pair(comparison, contest);
        measured = true;
    }
    end_workers(comparison);
    return measured;
}

static void print_table(const struct session *session)
{
    struct run results = session_results(session, 0, session->plan.count);
    fputc('\n', console_stream());
    summary_print_comparison(&results, console_stream(), TABLE_TEXT);
    run_free(&results);
}

void paired_run(struct session *session)
{
    const size_t count = session->plan.count;
    struct comparison comparison = {.session = session,
                                    .contests = allocate(count, sizeof(struct contest)),
                                    .count = count,
                                    .random = random_fresh_seed(),
                                    .deadline = INFINITY};
    for (size_t i = 0; i < count; i++)
        comparison.contests[i] =
            (struct contest){.job = &session->plan.jobs[i],
                             .threshold = session->options->threshold,
                             .false_alarm_rate = FALSE_ALARM_RATE / (double)count};
    measure_round(&comparison);
    /* The default allowance starts now, so that a cold kernel cache does not use it up. */
    comparison.deadline =
        session->options->max_time
            ? session->start + session->options->max_time
            : clock_now() + fmax(LEAST_DEFAULT_SECONDS, DEFAULT_SECONDS_EACH * (double)count);
    while (measure_round(&comparison))
        continue;

    for (struct contest *contest = comparison.contests; contest < comparison.contests + count;
         contest++) {
        if (!contest->job->done.count && contest->tests && !session_is_ending(session))
            session_record(session, contest->job, contest_results(contest));
        contest_free(contest);
    }
    free(comparison.contests);
    print_table(session);
}
