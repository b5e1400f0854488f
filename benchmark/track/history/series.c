#include "series.h"

#include "database.h"
#include "figures.h"
#include "names.h"
#include "reference.h"
#include "text.h"

#include <stdlib.h>

enum { HELD_OUTPUT_BYTES = 64 << 20, COMMITS_UNTIL_ENDED = 5 };

/* A run's row in the file, and its place in the setup. */
struct place {
    sqlite3_int64 run_id;
    size_t index;
};

struct reader {
    struct database database;
    const struct history_selection *selection;
    const struct history_visitor *visitor;
    bool *pattern_used;
    size_t visited;
    struct setup setup;
    struct place *places; /* by run_id */
};

bool point_has_figure(const struct point *point)
{
    return point->unit && point->value > 0;
}

const struct recorded_run *point_run(const struct series *series, const struct point *point)
{
    return &series->setup->runs[point->run];
}

size_t point_age(const struct series *series, const struct point *point)
{
    const struct setup *setup = series->setup;
    return setup->runs[setup->run_count - 1].commit_index - point_run(series, point)->commit_index;
}

/* A case that is run only now and then, as each night, has been away as long before. */
bool series_has_ended(const struct series *series)
{
    const struct point *last = &series->points[series->count - 1];
    for (const struct point *point = series->points; point < last; point++)
        if (2 * (point_age(series, point) - point_age(series, point + 1)) > point_age(series, last))
            return false;
    return point_age(series, last) >= COMMITS_UNTIL_ENDED;
}

static _Noreturn void damaged(const struct reader *reader, const char *how)
{
    die("%s: the history is damaged: %s", reader->database.path, how);
}

static int by_run_id(const void *a, const void *b)
{
    const struct place *x = a, *y = b;
    return (x->run_id > y->run_id) - (x->run_id < y->run_id);
}

static int by_run(const void *a, const void *b)
{
    const struct point *x = a, *y = b;
    return (x->run > y->run) - (x->run < y->run);
}

static void mark_ties(struct setup *setup)
{
    struct recorded_run *runs = setup->runs;
    for (size_t first = 0, end = 0; first < setup->run_count; first = end) {
        while (end < setup->run_count && runs[end].rank == runs[first].rank)
            end++;
        for (size_t i = first; i < end; i++)
            runs[i].tied = runs[first].commit_index != runs[end - 1].commit_index;
    }
}

/* `about` is the JSON text of a comparison, or NULL. */
static void read_comparison(struct recorded_run *run, const char *about)
{
    json_t *root = about ? json_loads(about, 0, NULL) : NULL;
    const json_t *driver = json_object_get(root, "driver");
    run->paired = root && run->baseline && !json_is_false(json_object_get(root, "paired"));
    run->build = text_copy(json_string_value(json_object_get(driver, "build")));
    json_decref(root);
}

static void read_runs(struct reader *reader, sqlite3_int64 setup_id)
{
    struct setup *setup = &reader->setup;
    sqlite3_stmt *rows = database_prepare(
        &reader->database,
        "SELECT run_id, name, driver_version, date,"
        " dense_rank() OVER (ORDER BY " COMMIT_ORDER ") - 1,"
        " dense_rank() OVER (ORDER BY date, position IS NULL, coalesce(position, commit_id)),"
        " baseline, version, iif(baseline IS NULL, NULL, about)"
        " FROM setup_runs JOIN runs ON runs.id = run_id JOIN commits ON commits.id = commit_id"
        " WHERE setup_id = ? ORDER BY " COMMIT_ORDER ", run_id");
    database_bind(rows, "i", setup_id);
    size_t place_count = 0;
    while (database_step(&reader->database, rows)) {
        APPEND(reader->places, place_count,
               (struct place){sqlite3_column_int64(rows, 0), setup->run_count});
        APPEND(setup->runs, setup->run_count,
               (struct recorded_run){.commit = column_text(rows, 1),
                                     .driver_version = column_text(rows, 2),
                                     .date = sqlite3_column_int64(rows, 3),
                                     .commit_index = sqlite3_column_int64(rows, 4),
                                     .rank = sqlite3_column_int64(rows, 5),
                                     .baseline = column_text(rows, 6),
                                     .version = column_text(rows, 7)});
        read_comparison(&setup->runs[setup->run_count - 1],
                        (const char *)sqlite3_column_text(rows, 8));
    }
    sqlite3_finalize(rows);
    mark_ties(setup);
    references_find(setup);
    if (place_count)
        qsort(reader->places, place_count, sizeof *reader->places, by_run_id);
}

static void read_verdict(sqlite3_stmt *row, struct point *point)
{
    const char *name = (const char *)sqlite3_column_text(row, 10);
    point->verdict = name ? VERDICT_COUNT - 1 : VERDICT_NONE;
    while (point->verdict != VERDICT_NONE && !text_equal(name, verdict_name(point->verdict)))
        point->verdict--;
    point->change = column_number(row, 11);
    point->change_low = column_number(row, 12);
    point->change_high = column_number(row, 13);
    point->baseline_value = column_number(row, 14);
}

static struct point read_point(sqlite3_stmt *row, size_t run, enum status status)
{
    struct point point = {
        .run = run,
        .status = status,
        .value = column_number(row, 2),
        .value_low = column_number(row, 3),
        .value_high = column_number(row, 4),
        .unit = column_text(row, 5),
        .work = column_text(row, 6),
        .message = column_text(row, 7),
        .regressed = sqlite3_column_int(row, 8),
        .host_skip = sqlite3_column_int(row, 9),
        .checks_made = column_number(row, 15),
    };
    read_verdict(row, &point);
    return point;
}

static void read_points(struct reader *reader, sqlite3_int64 series_id, struct series *series)
{
    sqlite3_stmt *rows = database_prepare(
        &reader->database, "SELECT run_id, status, value, value_low, value_high, unit, work,"
                           " message, regressed, host_skip, verdict, change, change_low,"
                           " change_high, baseline_value, checks_made FROM results"
                           " WHERE series_id = ?");
    database_bind(rows, "i", series_id);
    while (reader->places && database_step(&reader->database, rows)) {
        const struct place key = {.run_id = sqlite3_column_int64(rows, 0)};
        const struct place *place =
            bsearch(&key, reader->places, reader->setup.run_count, sizeof key, by_run_id);
        const enum status status = status_from_name((const char *)sqlite3_column_text(rows, 1));
        if (status == STATUS_COUNT)
            damaged(reader, "a result has an unknown status");
        /* Deleting a row of `runs` is how a user takes a run back. */
        if (!place)
            continue;
        APPEND(series->points, series->count, read_point(rows, place->index, status));
    }
    sqlite3_finalize(rows);
    if (series->count)
        qsort(series->points, series->count, sizeof *series->points, by_run);
}

/* `row` is id, name, latest. */
static struct series read_series(struct reader *reader, sqlite3_stmt *row)
{
    struct series series = {.setup = &reader->setup};
    json_t *latest = json_loads((const char *)sqlite3_column_text(row, 2), 0, NULL);
    const char *problem = result_from_json(latest, &series.latest);
    if (problem)
        damaged(reader, problem);
    json_decref(latest);
    read_points(reader, sqlite3_column_int64(row, 0), &series);
    series.follows_ratio = series_has_recent_ratio(&series);
    return series;
}

static void free_series(struct series *series)
{
    for (size_t i = 0; i < series->count; i++) {
        free(series->points[i].unit);
        free(series->points[i].work);
        free(series->points[i].message);
    }
    free(series->points);
    result_free(&series->latest);
}

static bool is_selected(struct reader *reader, const char *name)
{
    bool selected = !reader->selection->pattern_count;
    for (size_t i = 0; name && i < reader->selection->pattern_count; i++)
        if (name_selects(reader->selection->patterns[i], name))
            selected = reader->pattern_used[i] = true;
    return selected;
}

static void visit_series(struct reader *reader, sqlite3_int64 setup_id)
{
    const struct history_visitor *visitor = reader->visitor;
    const size_t visited_before = reader->visited;
    sqlite3_stmt *rows = database_prepare(
        &reader->database, "SELECT id, name, latest FROM series WHERE setup_id = ? ORDER BY id");
    database_bind(rows, "i", setup_id);
    while (database_step(&reader->database, rows)) {
        if (!is_selected(reader, (const char *)sqlite3_column_text(rows, 1)))
            continue;
        struct series series = read_series(reader, rows);
        if (series.count && reader->visited++ == visited_before && visitor->begin_setup)
            visitor->begin_setup(&reader->setup, visitor->context);
        if (series.count && visitor->series)
            visitor->series(&series, visitor->context);
        free_series(&series);
    }
    sqlite3_finalize(rows);
    if (reader->visited > visited_before && visitor->end_setup)
        visitor->end_setup(&reader->setup, visitor->context);
}

/* `row` is id, hardware, platform, machine, branch, runner. */
static char *setup_title(sqlite3_stmt *row)
{
    static const char *const labels[] = {"", "", "machine ", "branch ", ""};
    char *title = NULL;
    for (size_t i = 0; i < COUNT(labels); i++) {
        char *part = column_text(row, (int)i + 1);
        if (part && *part)
            text_append(&title, "%s%s%s", title ? ", " : "", labels[i], part);
        free(part);
    }
    return title ? title : text_copy("unnamed device");
}

static void visit_setup(struct reader *reader, sqlite3_stmt *row)
{
    reader->setup = (struct setup){.title = setup_title(row)};
    reader->places = NULL;
    read_runs(reader, sqlite3_column_int64(row, 0));
    visit_series(reader, sqlite3_column_int64(row, 0));
    for (size_t i = 0; i < reader->setup.run_count; i++) {
        free(reader->setup.runs[i].commit);
        free(reader->setup.runs[i].driver_version);
        free(reader->setup.runs[i].baseline);
        free(reader->setup.runs[i].version);
        free(reader->setup.runs[i].build);
    }
    free(reader->setup.runs);
    free(reader->setup.title);
    free(reader->places);
}

void history_visit(const struct history_selection *selection, const struct history_visitor *visitor)
{
    /* A visitor that waited for a pager would keep the file locked against recording. */
    static char held_output[HELD_OUTPUT_BYTES];
    setvbuf(stdout, held_output, _IOFBF, sizeof held_output);

    struct reader reader = {.database = database_open(selection->path, DATABASE_READ),
                            .selection = selection,
                            .visitor = visitor,
                            .pattern_used = allocate(selection->pattern_count, sizeof(bool))};
    sqlite3_stmt *rows = database_prepare(
        &reader.database, "SELECT id, hardware, platform, machine, branch, runner FROM setups"
                          " WHERE branch = coalesce(?, branch) AND machine = coalesce(?, machine)"
                          " ORDER BY id");
    database_bind(rows, "ss", selection->branch, selection->machine);
    while (database_step(&reader.database, rows))
        visit_setup(&reader, rows);
    sqlite3_finalize(rows);
    database_close(&reader.database);

    const char *scope =
        selection->branch || selection->machine ? " for that branch or machine" : "";
    for (size_t i = 0; i < selection->pattern_count; i++)
        if (!reader.pattern_used[i])
            die("%s: no series matches '%s'%s", selection->path, selection->patterns[i], scope);
    free(reader.pattern_used);
    if (!reader.visited)
        die("%s: no results are recorded%s", selection->path, scope);
}
