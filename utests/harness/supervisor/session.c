#include "session.h"

#include "clock.h"
#include "commands.h"
#include "console.h"
#include "coverage.h"
#include "device_choice.h"
#include "files.h"
#include "grouping.h"
#include "hash.h"
#include "host.h"
#include "judging.h"
#include "outputs.h"
#include "result_checks.h"
#include "resume.h"
#include "signals.h"
#include "stale_outputs.h"
#include "summary.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

static void describe_run(struct session *session)
{
    struct about *about = session->about = about_new();
    char started[32];
    strftime(started, sizeof started, "%FT%TZ", gmtime(&(time_t){time(NULL)}));
    text_replace(&about->runner,
                 text_copy(session->runner->kind == OCL_UTEST_RUN ? "utest_run" : "benchmark_run"));
    text_replace(&about->version, text_copy(CLAFOUTIS_VERSION));
    text_replace(&about->id, hash_digits(random_fresh_seed()));
    text_replace(&about->started, text_copy(started));
    text_replace(&about->command, command_as_typed(session->options));
    about->seed = (int64_t)session->options->seed;
    if (session->options->via)
        text_replace(&about->via, text_copy(session->options->via));
    host_describe(&about->host);
}

static void take_shard(struct session *session)
{
    struct shard *shard = &session->about->shard;
    shard->index = session->options->shard_index;
    shard->count = session->options->shard_count;
    text_replace(&shard->selection, hash_digits(plan_hash_names(&session->selection)));
    plan_keep_shard(&session->selection, shard->index, shard->count);
}

static const struct driver *open_driver(struct session *session, enum side side,
                                        struct driver_identity *recorded)
{
    const struct options *options = session->options;
    struct driver *driver = &session->drivers[side];
    *driver = driver_open(options, side == SIDE_TESTED ? &options->driver : &options->baseline);
    codec_free(&driver_identity_shape, recorded);
    codec_copy(&driver_identity_shape, recorded, &driver->identity);
    return driver;
}

static void open_drivers(struct session *session)
{
    const struct options *options = session->options;
    struct about *about = session->about;
    const struct driver *tested = open_driver(session, SIDE_TESTED, &about->driver);
    about->devices = devices_choose(&tested->devices, options->device);
    if (about->devices.count > 1 && (options->in_process || options->write_expectations))
        die("--in-process and --write-expectations work on one device; choose it with --device");
    if (!options->paired)
        return;

    const struct driver *baseline = open_driver(session, SIDE_BASELINE, &about->baseline.driver);
    for (size_t i = 0; i < about->devices.count; i++)
        devices_add(&about->baseline.devices,
                    devices_counterpart(&baseline->devices, &about->devices.items[i]));
    about->threshold = options->threshold;
}

static void read_expectations(struct session *session)
{
    const struct options *options = session->options;
    struct about *about = session->about;
    uint64_t hash = HASH_START;
    session->expectations = allocate(about->devices.count, sizeof *session->expectations);
    for (size_t device = 0; device < about->devices.count; device++) {
        struct expectations *expectations = &session->expectations[device];
        expectations->via = about->via;
        expectations->other_sizes = options->selection.params && *options->selection.params;
        /* A saved case may have the name of one that the default lists are about. */
        if (!options->expect.count && !options->cases.count)
            expectations_add_default(expectations, &about->devices.items[device]);
        for (size_t i = 0; i < options->expect.count; i++)
            expectations_add(expectations, options->expect.items[i], &about->devices.items[device]);
        for (size_t i = 0; i < options->skips.count; i++)
            expectations_add_patterns(expectations, &expectations->skips, options->skips.items[i]);
        for (size_t i = 0; i < options->flakes.count; i++)
            expectations_add_patterns(expectations, &expectations->flakes,
                                      options->flakes.items[i]);
        for (size_t i = 0; i < expectations->count; i++)
            if (!words_contain(&about->expectations, expectations->lists[i].file.path))
                words_add(&about->expectations, expectations->lists[i].file.path);
        hash = random_mix(hash ^ expectations->hash);
    }
    text_replace(&about->expectations_hash, hash_digits(hash));
}

static void print_remarks(const struct session *session)
{
    for (size_t device = 0; device < session->about->devices.count; device++) {
        const char *remark = session->expectations[device].remark;
        char *printable = remark ? text_printable(remark, strlen(remark)) : NULL;
        if (printable)
            fprintf(console_stream(), "%s\n", printable);
        free(printable);
    }
}

static void open_console(const struct session *session)
{
    size_t longest = 0;
    for (size_t i = 0; i < session->selection.count; i++)
        longest = ocl_max(longest, strlen(session->selection.variants[i].name));
    console_open(outputs_use_stdout(session->options) ? stderr : stdout, longest,
                 session->options->verbose);
    summary_print_header(&(struct run){.about = session->about}, console_stream(), TABLE_TEXT);
    print_remarks(session);
    fflush(console_stream());
}

/* For a job that no worker has reported on. */
static void record_without_running(struct session *session, struct job *job, enum status status,
                                   char *message)
{
    struct result result = result_new(job->variant->name, status);
    checks_add(&result.checks,
               &(struct check){"", status, .message = message, .host_skip = status == STATUS_SKIP});
    result_sum_up_checks(&result);
    session_record_one(session, job, result);
}

static void record_listed_skips(struct session *session)
{
    for (struct job *job = session->plan.jobs; job < session->plan.jobs + session->plan.count;
         job++)
        if (!job->done.count &&
            patterns_match(&session->expectations[job->device].skips, job->variant->name, NULL))
            record_without_running(session, job, STATUS_SKIP, "listed in a skips file");
}

static void note_result(struct session *session, const struct result *result)
{
    if (result_fails_run(result))
        session->status = ocl_max(session->status, EXIT_FOUND_FAULT);
}

static void open_journal(struct session *session)
{
    struct sizes cut_off = {0};
    session->journal =
        resume_open_journal(session->options, session->about, &session->plan, &cut_off);
    for (size_t i = 0; i < session->plan.count; i++) {
        const struct run *done = &session->plan.jobs[i].done;
        session->finished_jobs += done->count != 0;
        for (size_t j = 0; j < done->count; j++)
            note_result(session, &done->results[j]);
    }
    for (size_t i = 0; i < cut_off.count; i++)
        record_without_running(session, &session->plan.jobs[cut_off.items[i]], STATUS_CRASH,
                               "was running when the run was cut off, and is not run again");
    free(cut_off.items);
}

void session_open(struct session *session, const struct runner *runner,
                  const struct options *options, struct selection selection)
{
    *session = (struct session){runner, options, selection, .start = clock_now()};
    outputs_check(options);
    describe_run(session);
    if (options->shard_count)
        take_shard(session);
    open_drivers(session);
    read_expectations(session);
    session->plan = plan_make(options, &session->selection, session->about->devices.count);
    open_console(session);
    if (options->json && output_is_file(options->json))
        open_journal(session);
    stale_outputs_replace(session->about);
    record_listed_skips(session);
}

const struct devices *session_devices(const struct session *session, enum side side)
{
    return side == SIDE_TESTED ? &session->about->devices : &session->about->baseline.devices;
}

void session_note_running(struct session *session, size_t slot, const struct job *job)
{
    journal_add(session->journal,
                &(struct journal_entry){job ? JOURNAL_RUNNING : JOURNAL_IDLE, .slot = slot,
                                        .job = job ? job - session->plan.jobs : 0});
    journal_sync(session->journal);
    if (job)
        console_progress("[%zu/%zu] %s", session->finished_jobs, session->plan.count,
                         job->variant->name);
}

char *session_command_for(const struct session *session, const struct job *job)
{
    const bool has_others = session->drivers[SIDE_TESTED].devices.count > 1;
    return command_for_variant(session->options, job->variant,
                               has_others ? session->about->devices.items[job->device].index
                                          : NULL);
}

void session_record(struct session *session, struct job *job, struct run results)
{
    const struct devices *devices = &session->about->devices;
    for (struct result *result = results.results; result < results.results + results.count;
         result++) {
        result->device = job->device;
        text_replace(&result->area, registry_area(job->variant->case_index));
        expectations_apply(&session->expectations[job->device], result);
        const bool uneventful = result->status == STATUS_SKIP ||
                                (result->status == STATUS_PASS && !result_has_figure(result));
        if ((!uneventful || result->regressed) && !result->command)
            result->command = session_command_for(session, job);
        note_result(session, result);
        if (!session->options->quiet || result_fails_run(result))
            console_print_result(result,
                                 devices->count > 1 ? devices->items[job->device].index : NULL);
    }
    session->finished_jobs += !job->done.count;
    run_free(&job->done);
    job->done = results;
    journal_add(session->journal,
                &(struct journal_entry){JOURNAL_DONE, .job = job - session->plan.jobs,
                                        .results = {results.results, results.count}});
}

void session_record_one(struct session *session, struct job *job, struct result result)
{
    struct run results = {0};
    run_add(&results, result);
    session_record(session, job, results);
}

bool session_wants_retry(const struct session *session, const struct job *job,
                         const struct result *failure)
{
    return !session->options->in_process &&
           !expectations_foresee(&session->expectations[job->device], failure);
}

void session_end_early(struct session *session, int status, const char *why)
{
    session->status = ocl_max(session->status, status);
    session->ended_early = why;
}

bool session_is_ending(const struct session *session)
{
    return signals_interrupted() || session->ended_early;
}

bool session_should_stop(const struct session *session)
{
    return session_is_ending(session) ||
           (session->options->fail_fast && session->status != EXIT_ALL_WELL);
}

struct run session_results(const struct session *session, size_t first, size_t end)
{
    struct run run = {.about = about_copy(session->about)};
    for (const struct job *job = session->plan.jobs + first; job < session->plan.jobs + end; job++)
        for (size_t i = 0; i < job->done.count; i++)
            run_add(&run, result_copy(&job->done.results[i]));
    return run;
}

/* What needs acting on comes last, nearest to the prompt. */
static void print_groups(const struct run *run, const struct options *options, FILE *out)
{
    const struct group_limits all = {.groups = SIZE_MAX, .names = SIZE_MAX};
    const struct group_limits brief = options->verbose ? all : (struct group_limits){5, 2};
    const struct group_limits full = options->verbose ? all : (struct group_limits){30, 6};
    grouping_print_causes(run, STANDING_SKIPPED, brief, out, TABLE_TEXT);
    grouping_print_causes(run, STANDING_KNOWN, brief, out, TABLE_TEXT);
    grouping_print_causes(run, STANDING_FIXED, full, out, TABLE_TEXT);
    grouping_print_causes(run, STANDING_NEW, full, out, TABLE_TEXT);
    grouping_print_areas(run, out, TABLE_TEXT);
}

static bool ran_every_test(const struct session *session)
{
    const struct options *options = session->options;
    return session->runner->kind == OCL_UTEST_RUN && session->about->complete == ANSWER_YES &&
           !options->selection.include.count && !options->shard_count && !options->fuzz &&
           options->selection.scope != SCOPE_KNOWN_ISSUES && !session->selection.not_quick;
}

static void print_closing_summary(const struct session *session, const struct run *run)
{
    FILE *out = console_stream();
    bool known = false;
    for (size_t i = 0; i < run->count; i++)
        known |= run->results[i].status == STATUS_EXPECTED_FAIL;
    fputc('\n', out);
    if (run->count > 1)
        print_groups(run, session->options, out);
    for (size_t i = 0; known && i < run->about->expectations.count; i++)
        fprintf(out, "Known faults are listed in %s; --expect none shows them.\n",
                run->about->expectations.items[i]);
    if (session->status == EXIT_FOUND_FAULT && session->runner->kind == OCL_UTEST_RUN &&
        !session->options->dump)
        fputs("--dump DIR writes a reproducer and a bug report for each failure.\n", out);
    if (session->selection.not_quick)
        fprintf(out, "This was the quick set; a run without --quick adds %zu more.\n",
                session->selection.not_quick);
    else if (session->selection.left_out && session->options->selection.scope == SCOPE_USUAL)
        fprintf(out, "Left out: %zu slow or known-issue variants, which -a adds.\n",
                session->selection.left_out);
    if (ran_every_test(session))
        coverage_print_untested(&session->about->devices, &session->plan, out);
    summary_print_totals(run, out, TABLE_TEXT);
    fflush(out);
}

static void describe_end(struct session *session)
{
    struct about *about = session->about;
    const size_t left = session->plan.count - session->finished_jobs;
    const char *why = session->ended_early    ? session->ended_early
                      : signals_interrupted() ? "Interrupted"
                                              : "Stopped at the first failure";
    /* --fuzz plans no job before it has the result. */
    const bool is_cut_short = left || (session->options->fuzz && signals_interrupted());
    about->complete = answer_of(!is_cut_short && session->status != EXIT_COULD_NOT_RUN);
    if (about->complete == ANSWER_NO)
        text_replace(&about->ended_early, left ? text_format("%s: %zu of %zu were not run.", why,
                                                             left, session->plan.count)
                                               : text_format("%s.", why));
    about->duration = clock_now() - session->start;
    about->host.load_after = host_load();
}

int session_close(struct session *session)
{
    describe_end(session);
    journal_add(session->journal, &(struct journal_entry){.event = JOURNAL_ENDED});
    struct run run = session_results(session, 0, session->plan.count);
    print_closing_summary(session, &run);
    const bool written = outputs_write(session->options, &run);
    if (written)
        stale_outputs_remove();
    const bool resumable =
        session->finished_jobs < session->plan.count && session_is_ending(session);
    journal_close(session->journal, resumable || !written);
    run_free(&run);
    return written ? session->status : EXIT_COULD_NOT_RUN;
}
