/* A line of JSON for each step of a run, so that --resume can go on after the machine went down. */
#ifndef CLAFOUTIS_RESULTS_JOURNAL_H
#define CLAFOUTIS_RESULTS_JOURNAL_H

#include <jansson.h>
#include <stdbool.h>

struct journal;

/* The entries of an earlier journal up to the first torn one; none if there is no file. */
json_t *journal_read(const char *path);
/* Starts the file with these entries. With `careful`, every entry is on disk before the run goes
 * on; otherwise that is done as often as a tenth of the run's time pays for. */
struct journal *journal_create(const char *path, json_t *entries, bool careful);
/* Takes over the entry. A NULL journal drops it. */
void journal_add(struct journal *journal, json_t *entry);
void journal_sync(struct journal *journal);
void journal_close(struct journal *journal, bool keep_file);

#endif
