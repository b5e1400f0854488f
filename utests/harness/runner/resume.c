#include "resume.h"

#include "console.h"
#include "hash.h"
#include "text.h"

#include <stdlib.h>

/* Two runs with this entry in common have the same jobs, in the same order, on the same drivers. */
static json_t *first_entry(const struct session *session)
{
    uint64_t hash = random_mix(options.seed);
    for (size_t i = 0; i < session->plan.count; i++) {
        const struct job *job = &session->plan.jobs[i];
        hash = hash_text(hash_text(hash, job->choice->name),
                         run_device_text(&session->run, job->device, "name"));
    }
    char *digits = hash_digits(hash);
    json_t *entry = json_pack("{ss ss ss sO sO* sO*}", "plan", digits, "driver",
                              run_text(&session->run, "driver.fingerprint"), "baseline",
                              run_text(&session->run, "baseline.driver.fingerprint"), "settings",
                              run_member(&session->run, "driver.settings"), "baseline_settings",
                              run_member(&session->run, "baseline.driver.settings"), "threshold",
                              run_member(&session->run, "threshold"));
    free(digits);
    return entry;
}

static struct job *job_at(const struct session *session, json_t *index)
{
    const size_t at = json_integer_value(index);
    return json_is_integer(index) && at < session->plan.count ? &session->plan.jobs[at] : NULL;
}

static void restore_results(struct job *job, json_t *results, const char *path)
{
    run_free(&job->done);
    size_t index;
    json_t *object;
    json_array_foreach(results, index, object) {
        struct result result;
        const char *problem = result_from_json(object, &result);
        if (problem)
            die("%s is damaged (%s); remove it to start again", path, problem);
        run_add(&job->done, result);
    }
}

static void replay(struct session *session, json_t *entries, const char *path)
{
    json_t *running = json_object(), *entry;
    size_t index;
    json_array_foreach(entries, index, entry) {
        struct job *job = job_at(session, json_object_get(entry, "done"));
        if (job)
            restore_results(job, json_object_get(entry, "results"), path);
        if (json_object_get(entry, "ended"))
            json_object_clear(running);
        json_object_update(running, json_object_get(entry, "running"));
    }
    for (size_t i = 0; i < session->plan.count; i++) {
        const struct run *done = &session->plan.jobs[i].done;
        session->finished_jobs += done->count != 0;
        for (size_t j = 0; j < done->count; j++)
            session->found_fault |= result_fails_run(&done->results[j]);
    }
    fprintf(console_stream(), "Resuming: %zu of %zu had finished.\n", session->finished_jobs,
            session->plan.count);

    const char *slot;
    json_object_foreach(running, slot, entry) {
        struct job *job = job_at(session, entry);
        if (!job || job->done.count)
            continue;
        struct result lost = result_new(job->choice->name, STATUS_CRASH);
        lost.message = text_copy("was running when the run was cut off, and is not run again");
        session_record_one(session, job, lost);
    }
    json_decref(running);
}

void resume_open_journal(struct session *session)
{
    char *path = text_format("%s.journal", options.json);
    json_t *entries = options.resume ? journal_read(path) : json_array();
    json_t *first = first_entry(session);
    const bool resuming = json_array_size(entries) != 0;
    if (resuming && !json_equal(first, json_array_get(entries, 0)))
        die("--resume: %s is from a run with other cases, another seed or another driver. Repeat "
            "that run's command, or leave out --resume to start again",
            path);
    if (!resuming)
        json_array_append(entries, first);
    session->journal = journal_create(path, entries, options.resume);
    if (resuming)
        replay(session, entries, path);
    else if (options.resume)
        fprintf(console_stream(), "Nothing to resume: starting from the first case.\n");
    json_decref(first);
    json_decref(entries);
    free(path);
}

void resume_note_running(struct session *session, size_t slot, const struct job *job)
{
    if (!session->journal)
        return;
    char key[24];
    snprintf(key, sizeof key, "%zu", slot);
    journal_add(session->journal,
                json_pack("{s{so}}", "running", key,
                          job ? json_integer(job - session->plan.jobs) : json_null()));
    journal_sync(session->journal);
}

void resume_note_done(struct session *session, const struct job *job)
{
    if (!session->journal)
        return;
    json_t *results = json_array();
    for (size_t i = 0; i < job->done.count; i++)
        json_array_append_new(results, result_to_json(&job->done.results[i]));
    journal_add(
        session->journal,
        json_pack("{sI so}", "done", (json_int_t)(job - session->plan.jobs), "results", results));
}

void resume_note_orderly_end(struct session *session)
{
    journal_add(session->journal, json_pack("{sb}", "ended", true));
}
