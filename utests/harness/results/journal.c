#include "journal.h"

#include "clock.h"
#include "files.h"
#include "text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct journal {
    FILE *stream;
    char *path;
    bool careful;
    double next_sync;
};

static const char *const events[] = {"begun", "running", "idle", "done", "progress", "ended"};
static const struct shape event_shape = {ENUM_OF(events)};
static const struct shape results_shape = {LIST_OF(struct result, result_shape)};
static const struct member entry_members[] = {
    MEMBER(struct journal_entry, event, event_shape),
    MEMBER(struct journal_entry, run, text_shape),
    MEMBER(struct journal_entry, slot, size_shape),
    MEMBER(struct journal_entry, job, size_shape),
    MEMBER(struct journal_entry, progress, text_shape),
    MEMBER(struct journal_entry, results, results_shape),
};
static const struct shape entry_shape = {RECORD_OF(struct journal_entry, entry_members)};
static const struct shape entries_shape = {LIST_OF(struct journal_entry, entry_shape)};

static struct journal_entry read_entry(json_t *json, const char *path)
{
    struct journal_entry entry;
    const char *problem = codec_read(&entry_shape, &entry, json);
    for (size_t i = 0; !problem && i < entry.results.count; i++)
        problem = result_missing_names(&entry.results.items[i]);
    if (problem)
        die("%s is damaged (%s); remove it to start again", path, problem);
    json_decref(json);
    return entry;
}

struct journal_entries journal_read(const char *path)
{
    struct journal_entries entries = {0};
    FILE *stream = fopen(path, "re");
    if (!stream && errno != ENOENT)
        die("cannot read %s: %s", path, strerror(errno));
    for (json_t *json; stream && (json = json_loadf(stream, JSON_DISABLE_EOF_CHECK, NULL));)
        APPEND(entries.items, entries.count, read_entry(json, path));
    if (stream)
        fclose(stream);
    return entries;
}

void journal_entries_free(struct journal_entries *entries)
{
    codec_free(&entries_shape, entries);
}

static void write_entry(FILE *stream, const struct journal_entry *entry)
{
    json_t *json = codec_write(&entry_shape, entry);
    json_dumpf(json, stream, JSON_COMPACT);
    json_decref(json);
    fputc('\n', stream);
}

struct journal *journal_create(const char *path, const struct journal_entries *entries,
                               bool careful)
{
    struct output_file file = output_open(path);
    for (size_t i = 0; i < entries->count; i++)
        write_entry(file.stream, &entries->items[i]);
    output_close(&file);

    struct journal *journal = allocate(1, sizeof *journal);
    *journal = (struct journal){fopen(path, "ae"), text_copy(path), careful, 0};
    if (!journal->stream)
        die("cannot write %s: %s", path, strerror(errno));
    return journal;
}

/* A full disk must not end the run here: the results file reports it, after the console has
 * shown everything. */
void journal_add(struct journal *journal, const struct journal_entry *entry)
{
    if (journal) {
        write_entry(journal->stream, entry);
        fflush(journal->stream);
    }
}

void journal_add_progress(struct journal *journal, size_t job, const struct shape *shape,
                          const void *value)
{
    if (!journal)
        return;
    json_t *json = codec_write(shape, value);
    char *progress = json_dumps(json, JSON_COMPACT | JSON_ENSURE_ASCII);
    journal_add(journal,
                &(struct journal_entry){JOURNAL_PROGRESS, .job = job, .progress = progress});
    free(progress);
    json_decref(json);
}

void journal_read_progress(const char *progress, const struct shape *shape, void *value)
{
    json_t *json = json_loads(progress, 0, NULL);
    const char *problem = json ? codec_read(shape, value, json) : "a job's progress is not JSON";
    if (problem)
        die("the journal is damaged (%s); leave out --resume to start again", problem);
    json_decref(json);
}

void journal_sync(struct journal *journal)
{
    const double start = clock_now();
    if (!journal || (!journal->careful && start < journal->next_sync))
        return;
    fdatasync(fileno(journal->stream));
    journal->next_sync = start + 10 * (clock_now() - start);
}

void journal_close(struct journal *journal, bool keep_file)
{
    if (!journal)
        return;
    fclose(journal->stream);
    if (!keep_file)
        unlink(journal->path);
    free(journal->path);
    free(journal);
}
