#include "database.h"

#include "files.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { APPLICATION_ID = 0x436c6166 /* "Claf" */, FORMAT_VERSION = 2, LOCK_WAIT_MS = 600000 };

/* Version 1; docs/file-formats.md describes it. `results` is ordered by series, so that reading one
 * series costs the same however many others there are. */
static const char schema[] =
    "CREATE TABLE commits (id INTEGER PRIMARY KEY, branch TEXT NOT NULL, name TEXT NOT NULL,"
    " date INTEGER NOT NULL, UNIQUE (branch, name));"
    "CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT,"
    " commit_id INTEGER NOT NULL REFERENCES commits,"
    " machine TEXT NOT NULL, digest TEXT NOT NULL, about TEXT NOT NULL,"
    " UNIQUE (digest, commit_id, machine));"
    "CREATE TABLE setups (id INTEGER PRIMARY KEY, machine TEXT NOT NULL, hardware TEXT NOT NULL,"
    " platform TEXT NOT NULL, branch TEXT NOT NULL, runner TEXT NOT NULL,"
    " UNIQUE (machine, hardware, platform, branch, runner));"
    "CREATE TABLE setup_runs (setup_id INTEGER NOT NULL REFERENCES setups,"
    " run_id INTEGER NOT NULL REFERENCES runs, driver_version TEXT NOT NULL,"
    " PRIMARY KEY (setup_id, run_id)) WITHOUT ROWID;"
    "CREATE TABLE series (id INTEGER PRIMARY KEY, setup_id INTEGER NOT NULL REFERENCES setups,"
    " name TEXT NOT NULL, latest_commit_id INTEGER NOT NULL REFERENCES commits,"
    " latest TEXT NOT NULL, UNIQUE (setup_id, name));"
    "CREATE TABLE results (series_id INTEGER NOT NULL REFERENCES series,"
    " run_id INTEGER NOT NULL REFERENCES runs, status TEXT NOT NULL, value REAL, value_low REAL,"
    " value_high REAL, unit TEXT, work TEXT, message TEXT,"
    " PRIMARY KEY (series_id, run_id)) WITHOUT ROWID;";

/* What version 2 adds. Each is NULL in the rows that version 1 wrote. */
static const struct addition {
    const char *table;
    const char *columns[9];
} additions[] = {
    {"commits", {"position"}},
    {"runs", {"baseline", "version"}},
    {"results",
     {"verdict", "change", "change_low", "change_high", "baseline_value", "regressed", "host_skip",
      "checks_made"}},
};

static _Noreturn void fail(struct database *database)
{
    const int code = sqlite3_errcode(database->handle);
    const int cause = sqlite3_system_errno(database->handle);
    char *reason = text_copy(sqlite3_errmsg(database->handle));
    if (cause && (code == SQLITE_CANTOPEN || code == SQLITE_IOERR))
        text_append(&reason, " (%s)", strerror(cause));
    sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL);
    if (code == SQLITE_NOTADB)
        die("%s: not a Clafoutis history: %s", database->path, reason);
    if (code == SQLITE_CORRUPT)
        die("%s: the history is truncated or damaged: %s", database->path, reason);
    die("%s: cannot use the history: %s", database->path, reason);
}

static void execute(struct database *database, const char *sql)
{
    if (sqlite3_exec(database->handle, sql, NULL, NULL, NULL) != SQLITE_OK)
        fail(database);
}

static void create_tables(struct database *database)
{
    char *sql = text_format("PRAGMA application_id = %d; %s", APPLICATION_ID, schema);
    execute(database, sql);
    free(sql);
}

static void add_columns(struct database *database)
{
    char *sql = text_format("PRAGMA user_version = %d;", FORMAT_VERSION);
    for (const struct addition *each = additions; each < additions + COUNT(additions); each++)
        for (const char *const *column = each->columns; *column; column++)
            text_append(&sql, "ALTER TABLE %s ADD COLUMN %s;", each->table, *column);
    execute(database, sql);
    free(sql);
}

/* A reader leaves the file as it is. Temporary views hide the tables of the same names. */
static void pretend_to_add_columns(struct database *database)
{
    char *sql = NULL;
    for (const struct addition *each = additions; each < additions + COUNT(additions); each++) {
        text_append(&sql, "CREATE TEMP VIEW %s AS SELECT *", each->table);
        for (const char *const *column = each->columns; *column; column++)
            text_append(&sql, ", NULL AS %s", *column);
        text_append(&sql, " FROM main.%s;", each->table);
    }
    execute(database, sql);
    free(sql);
}

/* SQLite reads the missing end of a last page as zeros. */
static void check_length(struct database *database)
{
    struct stat about;
    if (stat(database->path, &about) == 0 &&
        about.st_size % database_run(database, "PRAGMA page_size", ""))
        die("%s: the history is truncated or damaged: it ends within a page", database->path);
}

static void check_format(struct database *database, enum database_access access)
{
    const sqlite3_int64 application = database_run(database, "PRAGMA application_id", "");
    const sqlite3_int64 version = database_run(database, "PRAGMA user_version", "");
    const bool blank = !application && !version &&
                       !database_run(database, "SELECT count(*) FROM sqlite_master", "");
    check_length(database);
    if (blank && access == DATABASE_WRITE)
        create_tables(database);
    else if (blank)
        die("%s: the history is empty; add a run with 'record'", database->path);
    else if (application != APPLICATION_ID)
        die("%s: not a Clafoutis history, but another program's SQLite database", database->path);
    else if (version > FORMAT_VERSION)
        die("%s: its format %lld is newer than this program's (%d); upgrade Clafoutis",
            database->path, version, FORMAT_VERSION);
    if (version < FORMAT_VERSION)
        (access == DATABASE_WRITE ? add_columns : pretend_to_add_columns)(database);
}

struct database database_open(const char *path, enum database_access access)
{
    if (!*path || path_is_folder(path))
        die("cannot use '%s' as a history: it is %s", path, *path ? "a folder" : "not a file name");
    struct database database = {.path = path};
    /* To SQLite, ":memory:" and "file:x" are not the names of files. */
    char *file = text_format("%s%s", *path == '/' ? "" : "./", path);
    /* A reader too may have to roll back what a killed writer left. */
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX |
                      (access == DATABASE_WRITE ? SQLITE_OPEN_CREATE : 0);
    const int code = sqlite3_open_v2(file, &database.handle, flags, NULL);
    free(file);
    if (code != SQLITE_OK)
        fail(&database);
    sqlite3_busy_timeout(database.handle, LOCK_WAIT_MS);
    execute(&database, "PRAGMA temp_store = MEMORY");
    execute(&database, access == DATABASE_WRITE ? "BEGIN IMMEDIATE" : "BEGIN");
    check_format(&database, access);
    return database;
}

void database_close(struct database *database)
{
    execute(database, "COMMIT");
    sqlite3_close(database->handle);
}

sqlite3_stmt *database_prepare(struct database *database, const char *sql)
{
    sqlite3_stmt *statement;
    if (sqlite3_prepare_v2(database->handle, sql, -1, &statement, NULL) != SQLITE_OK)
        fail(database);
    return statement;
}

static void bind_all(sqlite3_stmt *statement, const char *types, va_list values)
{
    sqlite3_reset(statement);
    for (int i = 0; types[i]; i++) {
        int code;
        if (types[i] == 's')
            code = sqlite3_bind_text(statement, i + 1, va_arg(values, const char *), -1,
                                     SQLITE_TRANSIENT);
        else if (types[i] == 'i')
            code = sqlite3_bind_int64(statement, i + 1, va_arg(values, sqlite3_int64));
        else
            code = sqlite3_bind_double(statement, i + 1, va_arg(values, double));
        if (code != SQLITE_OK)
            die("cannot pass a value to SQLite: %s", sqlite3_errstr(code));
    }
}

void database_bind(sqlite3_stmt *statement, const char *types, ...)
{
    va_list values;
    va_start(values, types);
    bind_all(statement, types, values);
    va_end(values);
}

bool database_step(struct database *database, sqlite3_stmt *statement)
{
    const int code = sqlite3_step(statement);
    if (code != SQLITE_ROW && code != SQLITE_DONE)
        fail(database);
    return code == SQLITE_ROW;
}

sqlite3_int64 database_run(struct database *database, const char *sql, const char *types, ...)
{
    sqlite3_stmt *statement = database_prepare(database, sql);
    va_list values;
    va_start(values, types);
    bind_all(statement, types, values);
    va_end(values);
    const sqlite3_int64 number =
        database_step(database, statement) ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_finalize(statement);
    return number;
}

char *column_text(sqlite3_stmt *statement, int column)
{
    const char *text = (const char *)sqlite3_column_text(statement, column);
    return text ? text_printable(text, strlen(text)) : NULL;
}

double column_number(sqlite3_stmt *statement, int column)
{
    return sqlite3_column_type(statement, column) == SQLITE_NULL
               ? NAN
               : sqlite3_column_double(statement, column);
}
