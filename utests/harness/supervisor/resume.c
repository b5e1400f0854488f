#include "resume.h"

#include "console.h"
#include "hash.h"
#include "text.h"

#include <stdlib.h>

static uint64_t hash_driver(uint64_t hash, const struct driver_identity *driver)
{
    hash = hash_text(hash, driver->fingerprint);
    for (size_t i = 0; i < driver->settings.count; i++)
        hash = hash_text(hash, driver->settings.items[i]);
    return hash;
}

/* Two runs with this in common have the same jobs, in the same order, on the same drivers, and
 * judge them alike. */
static char *identify_run(const struct options *options, const struct about *about,
                          const struct plan *plan)
{
    uint64_t hash = random_mix(options->seed);
    for (const struct job *job = plan->jobs; job < plan->jobs + plan->count; job++)
        hash =
            hash_text(hash_text(hash, job->variant->name), about->devices.items[job->device].name);
    hash = hash_driver(hash_driver(hash, &about->driver), &about->baseline.driver);
    if (options->via)
        hash = hash_text(hash, options->via);
    hash = hash_bytes(hash, &options->threshold, sizeof options->threshold);
    return hash_digits(hash_text(hash, about->expectations_hash));
}

/* For each worker's slot, the job that it is running, counted from 1; 0 for none. */
static void replay(const struct journal_entry *entry, struct plan *plan,
                   size_t running[MAX_WORKERS])
{
    if (entry->event == JOURNAL_ENDED)
        for (size_t slot = 0; slot < MAX_WORKERS; slot++)
            running[slot] = 0;
    if (entry->job >= plan->count || entry->slot >= MAX_WORKERS)
        return;
    if (entry->event == JOURNAL_RUNNING || entry->event == JOURNAL_IDLE)
        running[entry->slot] = entry->event == JOURNAL_RUNNING ? entry->job + 1 : 0;
    if (entry->event == JOURNAL_PROGRESS && entry->progress)
        words_add(&plan->jobs[entry->job].progress, entry->progress);
    if (entry->event == JOURNAL_DONE) {
        struct run *done = &plan->jobs[entry->job].done;
        run_free(done);
        for (size_t i = 0; i < entry->results.count; i++)
            run_add(done, result_copy(&entry->results.items[i]));
    }
}

static void restore(const struct journal_entries *entries, struct plan *plan, struct sizes *cut_off)
{
    size_t running[MAX_WORKERS] = {0}, finished = 0, begun = 0;
    for (size_t i = 0; i < entries->count; i++)
        replay(&entries->items[i], plan, running);
    for (size_t slot = 0; slot < MAX_WORKERS; slot++)
        if (running[slot] && !plan->jobs[running[slot] - 1].done.count)
            APPEND(cut_off->items, cut_off->count, running[slot] - 1);
    for (size_t i = 0; i < plan->count; i++) {
        finished += plan->jobs[i].done.count != 0;
        begun += !plan->jobs[i].done.count && plan->jobs[i].progress.count;
    }
    fprintf(console_stream(), "Resuming: %zu of %zu had finished.\n", finished, plan->count);
    if (begun)
        fprintf(console_stream(), "Another %zu go on from the samples that they had.\n", begun);
}

struct journal *resume_open_journal(const struct options *options, const struct about *about,
                                    struct plan *plan, struct sizes *cut_off)
{
    char *path = text_format("%s.journal", options->json);
    char *identity = identify_run(options, about, plan);
    struct journal_entries entries =
        options->resume ? journal_read(path) : (struct journal_entries){0};
    if (entries.count && !text_equal(entries.items->run, identity))
        die("--resume: %s is from a run with other cases, other expectations, another form, "
            "another seed or "
            "another driver. Repeat that run's command, or leave out --resume to start again",
            path);
    if (entries.count)
        restore(&entries, plan, cut_off);
    else if (options->resume)
        fprintf(console_stream(), "Nothing to resume: starting from the first case.\n");
    if (!entries.count)
        APPEND(entries.items, entries.count,
               (struct journal_entry){JOURNAL_BEGUN, .run = text_copy(identity)});
    struct journal *journal = journal_create(path, &entries, options->resume);
    journal_entries_free(&entries);
    free(identity);
    free(path);
    return journal;
}
