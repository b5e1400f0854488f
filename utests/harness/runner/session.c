#include "session.h"

#include "clock.h"
#include "console.h"
#include "device_choice.h"
#include "files.h"
#include "hash.h"
#include "host.h"
#include "junit.h"
#include "resume.h"
#include "signals.h"
#include "summary.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LISTED_FAILURES = 20 };

static void set_text(json_t *object, const char *key, char *text)
{
    json_object_set_new(object, key, json_printable(text));
    free(text);
}

static void describe_run(struct session *session)
{
    char started[32];
    strftime(started, sizeof started, "%FT%TZ", gmtime(&(time_t){time(NULL)}));
    session->run.about =
        json_pack("{ss ss ss sI so}", "runner",
                  registry_runner() == OCL_UTEST_RUN ? "utest_run" : "benchmark_run", "version",
                  CLAFOUTIS_VERSION, "started", started, "seed", (json_int_t)options.seed, "host",
                  host_describe());
    set_text(session->run.about, "id", hash_digits(random_fresh_seed()));
    set_text(session->run.about, "command", options_command());
}

static void take_shard(struct session *session)
{
    json_t *shard = json_pack("{sI sI}", "index", (json_int_t)options.shard_index, "count",
                              (json_int_t)options.shard_count);
    set_text(shard, "selection", hash_digits(plan_hash_names(&session->selection)));
    json_object_set_new(session->run.about, "shard", shard);
    plan_keep_shard(&session->selection, options.shard_index, options.shard_count);
}

static void open_drivers(struct session *session)
{
    json_t *about = session->run.about, *device;
    session->drivers[SIDE_TESTED] = driver_open(&options.driver);
    session->devices[SIDE_TESTED] =
        devices_choose(session->drivers[SIDE_TESTED].devices, options.device);
    json_object_set(about, "driver", session->drivers[SIDE_TESTED].about);
    json_object_set(about, "devices", session->devices[SIDE_TESTED]);
    if (json_array_size(session->devices[SIDE_TESTED]) > 1 &&
        (options.in_process || options.write_expectations))
        die("--in-process and --write-expectations work on one device; choose it with --device");
    if (!options.paired)
        return;

    const struct driver *baseline = &session->drivers[SIDE_BASELINE];
    session->drivers[SIDE_BASELINE] = driver_open(&options.baseline);
    session->devices[SIDE_BASELINE] = json_array();
    size_t index;
    json_array_foreach(session->devices[SIDE_TESTED], index, device)
        json_array_append(session->devices[SIDE_BASELINE],
                          devices_counterpart(baseline->devices, device));
    json_object_set_new(about, "baseline",
                        json_pack("{sO sO}", "driver", baseline->about, "devices",
                                  session->devices[SIDE_BASELINE]));
    json_object_set_new(about, "threshold", json_real(options.threshold));
}

static void read_expectations(struct session *session)
{
    json_t *devices = session->devices[SIDE_TESTED], *paths = json_array(), *device;
    session->expectations = allocate(json_array_size(devices), sizeof *session->expectations);
    size_t index;
    json_array_foreach(devices, index, device) {
        struct expectations *expectations = &session->expectations[index];
        expectations->strict = options.expect != NULL;
        if (!options.expect)
            expectations_read_shipped(expectations, device);
        else if (!text_equal(options.expect, "none"))
            expectations_read(expectations, options.expect);
        for (size_t i = 0; i < options.skips.count; i++)
            patterns_read(&expectations->skips, options.skips.items[i]);
        for (size_t i = 0; i < options.flakes.count; i++)
            patterns_read(&expectations->flakes, options.flakes.items[i]);
        json_array_append_new(paths, json_printable(expectations->path));
    }
    json_object_set_new(session->run.about, "expectations", paths);
}

static void check_outputs(void)
{
    const char *const paths[] = {options.json, options.junit, options.write_expectations};
    for (size_t i = 0; i < COUNT(paths); i++)
        if (paths[i])
            output_check(paths[i]);
    /* Its lines will be kept, so they must be readable. */
    if (options.write_expectations && output_is_file(options.write_expectations) &&
        access(options.write_expectations, F_OK) == 0) {
        struct expectations earlier = {0};
        expectations_read(&earlier, options.write_expectations);
        expectations_free(&earlier);
    }
}

static bool is_stdout(const char *path)
{
    return text_equal(path, "-") || text_equal(path, "/dev/stdout");
}

static void open_console(const struct session *session)
{
    size_t longest = 0;
    for (size_t i = 0; i < session->selection.count; i++)
        longest = ocl_max(longest, strlen(session->selection.choices[i].name));
    const bool stdout_taken = is_stdout(options.json) || is_stdout(options.junit) ||
                              is_stdout(options.write_expectations);
    console_open(stdout_taken ? stderr : stdout, longest, options.verbose);
    summary_print_header(&session->run, console_stream(), TABLE_TEXT);
    fflush(console_stream());
}

static void record_listed_skips(struct session *session)
{
    for (struct job *job = session->plan.jobs; job < session->plan.jobs + session->plan.count;
         job++)
        if (!job->done.count &&
            patterns_match(&session->expectations[job->device].skips, job->choice->name)) {
            struct result skip = result_new(job->choice->name, STATUS_SKIP);
            skip.message = text_copy("listed in a skips file");
            session_record_one(session, job, skip);
        }
}

void session_open(struct session *session, struct selection selection)
{
    *session = (struct session){.selection = selection, .start = clock_now()};
    check_outputs();
    describe_run(session);
    if (options.shard_count)
        take_shard(session);
    open_drivers(session);
    read_expectations(session);
    session->plan = plan_make(&session->selection, json_array_size(session->devices[SIDE_TESTED]));
    open_console(session);
    if (options.json && output_is_file(options.json))
        resume_open_journal(session);
    record_listed_skips(session);
}

struct process *session_start_worker(const struct session *session, enum side side, size_t device)
{
    return process_start(&session->drivers[side].environment,
                         device_text(json_array_get(session->devices[side], device), "index"));
}

void session_note_running(struct session *session, size_t slot, const struct job *job)
{
    resume_note_running(session, slot, job);
    if (job)
        console_progress("[%zu/%zu] %s", session->finished_jobs, session->plan.count,
                         job->choice->name);
}

char *session_command_for(const struct session *session, const struct job *job)
{
    json_t *device = json_array_get(session->devices[SIDE_TESTED], job->device);
    const bool has_choice = json_array_size(session->drivers[SIDE_TESTED].devices) > 1;
    return options_command_for(job->choice, has_choice ? device_text(device, "index") : NULL);
}

void session_record(struct session *session, struct job *job, struct run results)
{
    json_t *devices = session->devices[SIDE_TESTED];
    const char *index = device_text(json_array_get(devices, job->device), "index");
    for (struct result *result = results.results; result < results.results + results.count;
         result++) {
        result->device = job->device;
        expectations_apply(&session->expectations[job->device], result);
        const bool uneventful = result->status == STATUS_SKIP ||
                                (result->status == STATUS_PASS && !result_has_figure(result));
        if (!uneventful && !result->command)
            result->command = session_command_for(session, job);
        session->found_fault |= result_fails_run(result);
        console_print_result(result, json_array_size(devices) > 1 ? index : NULL);
    }
    session->finished_jobs += !job->done.count;
    run_free(&job->done);
    job->done = results;
    resume_note_done(session, job);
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
    return !options.in_process &&
           !expectations_foresee(&session->expectations[job->device], failure);
}

bool session_should_stop(const struct session *session)
{
    return signals_interrupted() || (options.fail_fast && session->found_fault);
}

struct run session_results(const struct session *session, size_t first, size_t end)
{
    struct run run = {.about = json_incref(session->run.about)};
    for (const struct job *job = session->plan.jobs + first; job < session->plan.jobs + end; job++)
        for (size_t i = 0; i < job->done.count; i++)
            run_add(&run, result_copy(&job->done.results[i]));
    return run;
}

static void print_closing_summary(const struct session *session, const struct run *run)
{
    FILE *out = console_stream();
    size_t failing = 0, known = 0;
    fputc('\n', out);
    for (const struct result *result = run->results; result < run->results + run->count; result++) {
        known += result->status == STATUS_EXPECTED_FAIL;
        if (result_fails_run(result) && result->verdict != VERDICT_SLOWER && run->count > 1 &&
            failing++ < LISTED_FAILURES)
            fprintf(out, "%s: %s\n", status_name(result->status), result->name);
    }
    if (failing > LISTED_FAILURES)
        fprintf(out, "and %zu more\n", failing - LISTED_FAILURES);
    size_t index;
    json_t *path;
    json_array_foreach(run_member(run, "expectations"), index, path)
        if (known)
            fprintf(out, "Known faults are listed in %s; --expect none shows them.\n",
                    json_string_value(path));
    if (session->selection.left_out && options.selection.scope == SCOPE_USUAL)
        fprintf(out, "Left out: %zu slow or known-issue variants, which -a adds.\n",
                session->selection.left_out);
    if (session->finished_jobs < session->plan.count)
        fprintf(out, "%s: %zu of %zu were not run.\n",
                signals_interrupted() ? "Interrupted" : "Stopped at the first failure",
                session->plan.count - session->finished_jobs, session->plan.count);
    summary_print_totals(run, out);
    fflush(out);
}

int session_close(struct session *session)
{
    const bool complete = session->finished_jobs == session->plan.count;
    json_object_set_new(session->run.about, "complete", json_boolean(complete));
    json_object_set_new(session->run.about, "duration", json_real(clock_now() - session->start));
    json_object_set_new(run_member(&session->run, "host"), "load_after", host_load());
    resume_note_orderly_end(session);

    struct run run = session_results(session, 0, session->plan.count);
    print_closing_summary(session, &run);
    if (options.json)
        run_write(&run, options.json);
    if (options.junit)
        junit_write(&run, options.junit);
    if (options.write_expectations)
        expectations_write(&run, options.write_expectations);
    journal_close(session->journal, !complete && signals_interrupted());
    run_free(&run);
    return session->found_fault ? EXIT_FOUND_FAULT : EXIT_ALL_WELL;
}
