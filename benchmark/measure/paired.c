#include "paired.h"

#include "console.h"
#include "hash.h"
#include "pair.h"
#include "retry.h"
#include "signals.h"
#include "summary.h"
#include "text.h"
#include "verdict.h"

#include <math.h>
#include <stdlib.h>

#define DEFAULT_SECONDS_EACH 12.0
#define LEAST_DEFAULT_SECONDS 30.0
/* A round takes no further job after this long. Longer rounds would delay the first verdicts, and
 * shorter ones spend more on starting workers. */
#define ROUND_SECONDS 3.0

/* A baseline that fails now and then must not take the verdict away. */
enum { MAX_SPOILT_PAIRS = 5 };

struct paired_run {
    struct session *session;
    struct comparison *comparisons; /* for each job */
    struct pair pair;
    double deadline;  /* by signals_clock */
    double allowance; /* the seconds that a job may spend before the others have had as many */
    size_t baseline_passes, baseline_failures;
};

/* What the journal keeps of a pair. */
struct pair_readings {
    struct reading tested, baseline;
};
static const struct member pair_members[] = {
    MEMBER(struct pair_readings, tested, reading_shape),
    MEMBER(struct pair_readings, baseline, reading_shape),
};
static const struct shape pair_shape = {RECORD_OF(struct pair_readings, pair_members)};

static void record_lost_feature(struct session *session, const struct attempt *tested)
{
    struct result result = result_copy(&tested->result);
    result.regressed = true;
    text_replace(&result.details.baseline_status, text_copy(status_name(STATUS_PASS)));
    text_append(&result.message, "; it passes on the baseline");
    session_record_one(session, tested->job, result);
}

static void record_without_verdict(struct session *session, struct comparison *comparison,
                                   struct sampler samplers[SIDE_COUNT])
{
    const struct result *baseline = &samplers[SIDE_BASELINE].attempt.result;
    struct measurement *tested = &comparison->sides[SIDE_TESTED];
    measurement_add(tested, &samplers[SIDE_TESTED].reading);
    struct run results = measurement_results(tested, comparison->job->variant);
    results.results->details.baseline_status = text_copy(status_name(baseline->status));
    results.results->message = text_format("no verdict: %s on the baseline: %s",
                                           status_name(baseline->status), baseline->message);
    session_record(session, comparison->job, results);
}

static void add_pair(struct session *session, struct comparison *comparison,
                     struct sampler samplers[SIDE_COUNT])
{
    struct reading *tested = &samplers[SIDE_TESTED].reading,
                   *baseline = &samplers[SIDE_BASELINE].reading;
    journal_add_progress(session->journal, comparison->job - session->plan.jobs, &pair_shape,
                         &(struct pair_readings){*tested, *baseline});
    comparison_add_pair(comparison, tested, baseline);
}

static void use_pair(struct session *session, struct comparison *comparison,
                     struct sampler samplers[SIDE_COUNT])
{
    struct attempt *tested = &samplers[SIDE_TESTED].attempt;
    const bool baseline_passed = attempt_passed(&samplers[SIDE_BASELINE].attempt);
    if (tested->result.status == STATUS_SKIP && !tested->result.host_skip && baseline_passed)
        record_lost_feature(session, tested);
    else if (!attempt_passed(tested))
        retry_until_recorded(tested);
    else if (baseline_passed)
        add_pair(session, comparison, samplers);
    else if (!comparison->tests || ++comparison->spoilt_pairs > MAX_SPOILT_PAIRS)
        record_without_verdict(session, comparison, samplers);
}

static void measure_pair(struct paired_run *run, struct comparison *comparison)
{
    struct session *session = run->session;
    struct sampler samplers[SIDE_COUNT];
    struct attempt *tested = &samplers[SIDE_TESTED].attempt,
                   *baseline = &samplers[SIDE_BASELINE].attempt;
    const size_t pairs = comparison->sides[SIDE_TESTED].count;
    session_note_running(session, 0, comparison->job);
    console_progress("[%zu/%zu] pair %zu of %s", session->finished_jobs, session->plan.count,
                     pairs + 1, comparison->job->variant->name);
    pair_sample(&run->pair, comparison, samplers);
    run->baseline_passes += attempt_passed(baseline);
    run->baseline_failures += status_is_failure(baseline->result.status);

    if (!tested->interrupted && !baseline->interrupted)
        use_pair(session, comparison, samplers);
    for (size_t side = 0; side < SIDE_COUNT; side++)
        sampler_free(&samplers[side]);
}

/* Whatever the time, every job is run and checked once, and a gross slowdown gets its verdict. */
static bool needs_pair(const struct paired_run *run, const struct comparison *comparison)
{
    const bool has_time = signals_clock() < run->deadline;
    return !comparison_is_settled(comparison) &&
           (has_time || !comparison->tests || comparison_suspects_slowdown(comparison));
}

/* What the job will have spent after one more pair. The first is left out, as it may compile. */
static double spent_after_next_pair(const struct comparison *comparison)
{
    const struct measurement *tested = &comparison->sides[SIDE_TESTED];
    if (!tested->count)
        return 0;
    return measurement_duration(tested) - tested->items->duration +
           tested->items[tested->count - 1].duration;
}

/* Once every open job has used up the allowance, they share the time that is left. So a job that
 * never settles cannot keep the later ones from their pairs. False if none is open. */
static bool renew_allowance(struct paired_run *run)
{
    double least = INFINITY, open = 0;
    for (size_t i = 0; i < run->session->plan.count; i++)
        if (!run->comparisons[i].job->done.count) {
            least = fmin(least, spent_after_next_pair(&run->comparisons[i]));
            open++;
        }
    const double left = run->deadline - signals_clock();
    if (left <= 0)
        run->allowance = INFINITY;
    else if (least > run->allowance)
        run->allowance = fmax(least, run->allowance + left / open);
    return open > 0;
}

/* One fresh pair of workers takes the first open jobs in turn, for about `seconds`. */
static void measure_round(struct paired_run *run, double seconds)
{
    struct session *session = run->session;
    const double end = signals_clock() + seconds;
    for (size_t i = 0; i < session->plan.count && !session_should_stop(session); i++) {
        struct comparison *comparison = &run->comparisons[i];
        if (!comparison->job->done.count && signals_clock() < end && needs_pair(run, comparison) &&
            spent_after_next_pair(comparison) <= run->allowance)
            measure_pair(run, comparison);
        if (!comparison->job->done.count && !session_is_ending(session) &&
            !needs_pair(run, comparison))
            session_record(session, comparison->job, comparison_results(comparison));
    }
    session_note_running(session, 0, NULL);
    pair_retire(&run->pair);
}

/* Under --resume, it starts with the pairs that the journal holds. */
static struct comparison start_comparison(const struct session *session, struct job *job)
{
    struct comparison comparison = {job, session->options->threshold,
                                    .false_alarm_rate =
                                        FALSE_ALARM_RATE / (double)session->plan.count};
    for (size_t i = 0; !job->done.count && i < job->progress.count; i++) {
        struct pair_readings pair;
        journal_read_progress(job->progress.items[i], &pair_shape, &pair);
        comparison_add_pair(&comparison, &pair.tested, &pair.baseline);
    }
    return comparison;
}

/* A run whose baseline fails must not look like one without a slowdown. A skip is no failure. */
static void refuse_if_nothing_compared(const struct paired_run *run, const struct run *results)
{
    struct session *session = run->session;
    if (session_is_ending(session) || session->finished_jobs < session->plan.count)
        return;
    bool baseline_failed = run->baseline_failures;
    for (const struct result *result = results->results; result < results->results + results->count;
         result++) {
        if (result->verdict != VERDICT_NONE || result->regressed)
            return;
        /* A result from before --resume is in no count. */
        const char *baseline = result->details.baseline_status;
        baseline_failed |= baseline && status_is_failure(status_from_name(baseline));
    }
    if (run->baseline_failures && !run->baseline_passes)
        session_end_early(session, EXIT_COULD_NOT_RUN,
                          "Nothing was compared, as the baseline passes no benchmark");
    else if (baseline_failed && session->status == EXIT_ALL_WELL)
        session_end_early(session, EXIT_COULD_NOT_RUN,
                          "Nothing was compared, as no benchmark passes on both drivers");
    else if (!baseline_failed)
        fputs("Nothing was compared.\n", console_stream());
}

void paired_run(struct session *session)
{
    const size_t count = session->plan.count;
    const double max_time = session->options->max_time;
    struct paired_run run = {session,
                             allocate(count, sizeof *run.comparisons),
                             {session, .random = random_fresh_seed()},
                             .deadline = max_time ? session->start + max_time : INFINITY};
    for (size_t i = 0; i < count; i++)
        run.comparisons[i] = start_comparison(session, &session->plan.jobs[i]);

    /* The first round takes every job, so that failures show early. */
    measure_round(&run, INFINITY);
    /* The default time starts now, so that a cold kernel cache does not use it up. */
    if (!max_time)
        run.deadline =
            signals_clock() + fmax(LEAST_DEFAULT_SECONDS, DEFAULT_SECONDS_EACH * (double)count);
    while (!session_should_stop(session) && renew_allowance(&run))
        measure_round(&run, ROUND_SECONDS);

    for (size_t i = 0; i < count; i++)
        comparison_free(&run.comparisons[i]);
    free(run.comparisons);
    struct run results = session_results(session, 0, count);
    fputc('\n', console_stream());
    summary_print_comparison(&results, console_stream(), TABLE_TEXT);
    refuse_if_nothing_compared(&run, &results);
    run_free(&results);
}
