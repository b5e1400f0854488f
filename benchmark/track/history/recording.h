/* Adds runs to a history. */
#ifndef CLAFOUTIS_TRACK_RECORDING_H
#define CLAFOUTIS_TRACK_RECORDING_H

#include "database.h"
#include "run.h"

struct origin {
    const char *commit, *branch;
    const char *machine; /* NULL for the run's host name */
    sqlite3_int64 date;  /* the commit's, in seconds since 1970; 0 puts a new one after the rest */
    sqlite3_int64 position; /* orders commits with one date; 0 if unknown */
};

/* The run must be free of repeats. Returns false if it is already there, under that commit. */
bool history_record(struct database *database, const struct run *run, const struct origin *origin);

#endif
