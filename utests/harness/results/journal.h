/* A line of JSON for each step of a run, so that --resume can go on after the machine went down. */
#ifndef CLAFOUTIS_RESULTS_JOURNAL_H
#define CLAFOUTIS_RESULTS_JOURNAL_H

#include "result.h"

enum journal_event {
    JOURNAL_BEGUN,    /* `run` */
    JOURNAL_RUNNING,  /* `slot` and `job` */
    JOURNAL_IDLE,     /* `slot` */
    JOURNAL_DONE,     /* `job` and `results` */
    JOURNAL_PROGRESS, /* `job` and `progress` */
    JOURNAL_ENDED     /* in order, so the jobs that were running are not to blame */
};

struct journal_entry {
    enum journal_event event;
    char *run; /* a hash of what a run must share to go on from this one */
    size_t slot, job;
    char *progress; /* a step of a job that has several */
    struct {
        struct result *items;
        size_t count;
    } results;
};

struct journal_entries {
    struct journal_entry *items;
    size_t count;
};

struct journal;

/* The entries of an earlier journal up to the first torn one; none if there is no file. */
struct journal_entries journal_read(const char *path);
void journal_entries_free(struct journal_entries *entries);
/* Starts the file with these entries. With `careful`, every entry is on disk before the run goes
 * on; otherwise that is done as often as a tenth of the run's time pays for. */
struct journal *journal_create(const char *path, const struct journal_entries *entries,
                               bool careful);
/* A NULL journal drops the entry. */
void journal_add(struct journal *journal, const struct journal_entry *entry);
/* Adds a struct as a JOURNAL_PROGRESS entry, and makes one again of such an entry's text. */
void journal_add_progress(struct journal *journal, size_t job, const struct shape *shape,
                          const void *value);
void journal_read_progress(const char *progress, const struct shape *shape, void *value);
void journal_sync(struct journal *journal);
void journal_close(struct journal *journal, bool keep_file);

#endif
