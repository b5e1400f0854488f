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

json_t *journal_read(const char *path)
{
    json_t *entries = json_array(), *entry;
    FILE *stream = fopen(path, "re");
    if (!stream && errno != ENOENT)
        die("cannot read %s: %s", path, strerror(errno));
    while (stream && (entry = json_loadf(stream, JSON_DISABLE_EOF_CHECK, NULL)))
        json_array_append_new(entries, entry);
    if (stream)
        fclose(stream);
    return entries;
}

static void write_entry(FILE *stream, json_t *entry)
{
    json_dumpf(entry, stream, JSON_COMPACT);
    fputc('\n', stream);
}

struct journal *journal_create(const char *path, json_t *entries, bool careful)
{
    struct output_file file = output_open(path);
    size_t index;
    json_t *entry;
    json_array_foreach(entries, index, entry)
        write_entry(file.stream, entry);
    output_close(&file);

    struct journal *journal = allocate(1, sizeof *journal);
    *journal = (struct journal){fopen(path, "ae"), text_copy(path), careful, 0};
    if (!journal->stream)
        die("cannot write %s: %s", path, strerror(errno));
    return journal;
}

/* A full disk must not end the run here: the results file reports it, after the console has
 * shown everything. */
void journal_add(struct journal *journal, json_t *entry)
{
    if (journal) {
        write_entry(journal->stream, entry);
        fflush(journal->stream);
    }
    json_decref(entry);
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
