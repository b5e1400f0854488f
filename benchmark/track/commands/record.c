#include "commands.h"

#include "comparison.h"
#include "figures.h"
#include "recording.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

/* A name often comes from a file or a pipe, with its line's end. */
static char *clean_name(const char *name)
{
    char *copy = text_copy(name);
    const char *trimmed = text_trim(copy);
    char *clean = text_printable(trimmed, strlen(trimmed));
    free(copy);
    return clean;
}

static void record_files(const char *path, struct words files, const struct origin *origin)
{
    /* Every file is read first, so that a bad one records nothing and holds no lock. */
    struct run *runs = allocate(files.count, sizeof *runs);
    for (size_t i = 0; i < files.count; i++) {
        runs[i] = run_read_own(files.items[i]);
        if (!runs[i].count)
            die("%s: it holds no results to record", files.items[i]);
    }
    bool *added = allocate(files.count, sizeof *added);
    struct database database = database_open(path, DATABASE_WRITE);
    for (size_t i = 0; i < files.count; i++)
        added[i] = history_record(&database, &runs[i], origin);
    database_close(&database);

    for (size_t i = 0; i < files.count; i++) {
        if (added[i])
            printf("%s: recorded %zu result%s under %s", files.items[i], runs[i].count,
                   runs[i].count == 1 ? "" : "s", origin->commit);
        else
            printf("%s: already recorded under %s", files.items[i], origin->commit);
        char *notice = run_early_end(&runs[i]);
        printf("%s%s\n", notice ? "; " : "", notice ? notice : "");
        free(notice);
        run_free(&runs[i]);
    }
    free(added);
    free(runs);
}

static int record(int argc, char **argv)
{
    const char *path = NULL, *commit = NULL, *branch = "", *machine = NULL, *date = NULL;
    const char *position = NULL;
    const struct flag flags[] = {
        {"db", "FILE", "The history; created if missing", .value = &path, .required = true},
        {"commit", "ID", "The driver's commit, or any other label", .value = &commit,
         .required = true},
        {"branch", "NAME", "Its branch; each has its own series", .value = &branch},
        {"machine", "NAME", "In place of the host name, which CI may change", .value = &machine},
        {"date", "SECONDS", "The commit's date: git show -s --format=%ct", .value = &date},
        {"position", "N", "Orders commits of one date: git rev-list --count", .value = &position},
        {0},
    };
    const struct words files = parse_arguments(&record_command, flags, argc, argv);
    const uint64_t seconds =
        date ? text_to_whole(date, "--date, in seconds since 1970,", 1, UINT64_C(1) << 36) : 0;
    if (position && !date)
        die("--position goes with --date");
    const uint64_t count = position ? text_to_whole(position, "--position", 1, UINT32_MAX) : 0;
    char *names[] = {clean_name(commit), clean_name(branch), machine ? clean_name(machine) : NULL};
    const struct origin origin = {names[0], names[1], names[2], (sqlite3_int64)seconds,
                                  (sqlite3_int64)count};
    if (!*origin.commit)
        die("--commit is blank");
    record_files(path, files, &origin);
    for (size_t i = 0; i < COUNT(names); i++)
        free(names[i]);
    return EXIT_ALL_WELL;
}

const struct command record_command = {
    .name = "record",
    .summary = "Add runs to a history, under a commit",
    .usage = "--db FILE --commit ID [OPTION...] RUN.json...",
    .description =
        "Adds runs of either runner to a history, which is one SQLite file. A commit may\n"
        "have several runs, but recording the same one again adds nothing. Jobs may\n"
        "record at the same time.\n\n"
        "Commits stand in the order of their first recording. Where that is not their\n"
        "real order, give each its --date and --position.",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = record,
};
