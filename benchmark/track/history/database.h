/* The SQLite file of a history. Every error is fatal, with a message that names the file. */
#ifndef CLAFOUTIS_TRACK_DATABASE_H
#define CLAFOUTIS_TRACK_DATABASE_H

#include <sqlite3.h>
#include <stdbool.h>

/* The columns that order the table of commits. One that was given no date has no position, and
 * stands after those with the date that it got. */
#define COMMIT_ORDER "date, position IS NULL, coalesce(position, 0), commits.id"

struct database {
    sqlite3 *handle;
    const char *path;
};

enum database_access { DATABASE_READ, DATABASE_WRITE };

/* Begins a transaction, after waiting for any other writer. Writing creates a missing file, and
 * brings an older one up to the present format. */
struct database database_open(const char *path, enum database_access access);
/* Commits. A process that ends without this leaves the file as it was. */
void database_close(struct database *database);

sqlite3_stmt *database_prepare(struct database *database, const char *sql);
/* Starts the statement afresh. `types` has a letter for each parameter: s for a string, i for an
 * sqlite3_int64 and d for a double. A NULL string and a NaN are SQL's NULL. */
void database_bind(sqlite3_stmt *statement, const char *types, ...);
/* Whether there is another row. */
bool database_step(struct database *database, sqlite3_stmt *statement);
/* Runs a statement once. Returns the first number that it gives, or 0. */
sqlite3_int64 database_run(struct database *database, const char *sql, const char *types, ...);

/* A printable copy, to be freed; NULL for NULL. */
char *column_text(sqlite3_stmt *statement, int column);
/* NaN for NULL. */
double column_number(sqlite3_stmt *statement, int column);

#endif
