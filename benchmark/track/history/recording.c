#include "recording.h"

#include "figures.h"
#include "hash.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_MESSAGE_BYTES = 240 };

struct recording {
    struct database *database;
    const struct run *run;
    const char *machine, *branch;
    sqlite3_int64 commit_id, run_id;
};

/* Frees the value. Sorted keys make the text independent of how the file was laid out. */
static char *compact_json(json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(10));
    if (!text)
        die("out of memory");
    json_decref(value);
    return text;
}

static char *result_without_samples(const struct result *result)
{
    struct result brief = *result;
    brief.samples = brief.baseline_samples = (struct samples){0};
    return compact_json(result_to_json(&brief));
}

static sqlite3_int64 add_commit(struct database *database, const struct origin *origin)
{
    /* Machines' clocks differ, so the time now may not be the latest. */
    database_run(database,
                 "INSERT OR IGNORE INTO commits (branch, name, date)"
                 " SELECT ?, ?, max(?, coalesce(max(date), 0)) FROM commits",
                 "ssi", origin->branch, origin->commit, (sqlite3_int64)time(NULL));
    const sqlite3_int64 id =
        database_run(database, "SELECT id FROM commits WHERE branch = ? AND name = ?", "ss",
                     origin->branch, origin->commit);
    if (origin->date)
        database_run(database,
                     "UPDATE commits SET date = ?, position = coalesce(nullif(?, 0), position, 0)"
                     " WHERE id = ?",
                     "iii", origin->date, origin->position, id);
    return id;
}

/* Equal for comparisons with one build and settings; NULL if the run names none. To be freed. */
static char *baseline_identity(const struct about *about)
{
    const struct driver_identity *driver = &about->baseline.driver;
    char *identity = *driver->build ? text_copy(driver->build) : NULL;
    for (size_t i = 0; identity && i < driver->settings.count; i++)
        text_append(&identity, " %s", driver->settings.items[i]);
    return identity;
}

/* Returns the new row, or 0. A file need not have an "id", so its content identifies it. */
static sqlite3_int64 add_run(const struct recording *recording, char *const *results)
{
    char *about = compact_json(codec_write(&about_shape, recording->run->about));
    uint64_t hash = hash_text(HASH_START, about);
    for (size_t i = 0; i < recording->run->count; i++)
        hash = hash_text(hash, results[i]);
    char *digest = hash_digits(hash), *baseline = baseline_identity(recording->run->about);
    sqlite3 *handle = recording->database->handle;
    database_run(recording->database,
                 "INSERT OR IGNORE INTO runs (commit_id, machine, digest, about, baseline, version)"
                 " VALUES (?, ?, ?, ?, ?, ?)",
                 "isssss", recording->commit_id, recording->machine, digest, about, baseline,
                 recording->run->about->version);
    free(baseline);
    free(digest);
    free(about);
    return sqlite3_changes(handle) ? sqlite3_last_insert_rowid(handle) : 0;
}

static sqlite3_int64 add_setup(const struct recording *recording, size_t device)
{
    const struct run *run = recording->run;
    char *hardware = run_device_label(run, device);
    /* The idle update makes an existing row return its id too. */
    const sqlite3_int64 id = database_run(
        recording->database,
        "INSERT INTO setups (machine, hardware, platform, branch, runner) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET runner = runner RETURNING id",
        "sssss", recording->machine, hardware, run_device(run, device)->platform, recording->branch,
        run->about->runner);
    free(hardware);
    database_run(recording->database, "INSERT OR IGNORE INTO setup_runs VALUES (?, ?, ?)", "iis",
                 id, recording->run_id, run_device(run, device)->driver_version);
    return id;
}

/* The start of the message of a fault or a skip; else NULL. */
static char *short_message(const struct result *result)
{
    const bool matters = status_seen(result->status, NULL) != STATUS_PASS || result->regressed;
    return result->message && matters ? text_first_line(result->message, MAX_MESSAGE_BYTES) : NULL;
}

/* The named checks that were not skipped. NaN if something but the driver's features decided that.
 */
static double count_checks_made(const struct result *result)
{
    const struct checks *checks = &result->checks;
    if (result->host_skip || (!checks->count && status_is_faulty(result->status)))
        return NAN;
    double count = 0;
    for (size_t i = 0; i < checks->count; i++) {
        const struct check *check = &checks->items[i];
        if (check->host_skip || (!*check->name && status_is_faulty(check->status)))
            return NAN;
        count += *check->name && check->status != STATUS_SKIP;
    }
    return count;
}

static void add_results(const struct recording *recording, size_t device, char *const *results)
{
    struct database *database = recording->database;
    const sqlite3_int64 setup_id = add_setup(recording, device);
    sqlite3_stmt *add_series = database_prepare(
        database,
        "INSERT INTO series (setup_id, name, latest_commit_id, latest) VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT DO UPDATE SET latest_commit_id = ?3, latest = ?4"
        " WHERE (SELECT " COMMIT_ORDER " FROM commits WHERE id = ?3) >="
        " (SELECT " COMMIT_ORDER " FROM commits WHERE id = latest_commit_id)");
    sqlite3_stmt *add_result = database_prepare(
        database, "INSERT INTO results SELECT id, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?"
                  " FROM series WHERE setup_id = ? AND name = ?");

    for (size_t i = 0; i < recording->run->count; i++) {
        const struct result *result = &recording->run->results[i];
        if (result->device != device)
            continue;
        database_bind(add_series, "isis", setup_id, result->name, recording->commit_id, results[i]);
        database_step(database, add_series);
        const bool figure = result_has_figure(result);
        char *message = short_message(result);
        database_bind(add_result, "isdddssssddddiidis", recording->run_id,
                      status_name(result->status), figure ? result->value : NAN, result->value_low,
                      result->value_high, result->unit, figure ? result->work : NULL, message,
                      verdict_name(result->verdict), result->change, result->change_low,
                      result->change_high, result->baseline_value, (sqlite3_int64)result->regressed,
                      (sqlite3_int64)result->host_skip, count_checks_made(result), setup_id,
                      result->name);
        database_step(database, add_result);
        free(message);
    }
    sqlite3_finalize(add_series);
    sqlite3_finalize(add_result);
}

bool history_record(struct database *database, const struct run *run, const struct origin *origin)
{
    struct recording recording = {
        .database = database,
        .run = run,
        .machine = origin->machine ? origin->machine : run->about->host.name,
        .branch = origin->branch,
        .commit_id = add_commit(database, origin),
    };
    const size_t count = run->count;
    char **results = allocate(count, sizeof *results);
    for (size_t i = 0; i < count; i++)
        results[i] = result_without_samples(&run->results[i]);

    recording.run_id = add_run(&recording, results);
    for (size_t device = 0; recording.run_id && device < run_device_count(run); device++)
        add_results(&recording, device, results);

    for (size_t i = 0; i < count; i++)
        free(results[i]);
    free(results);
    return recording.run_id != 0;
}
