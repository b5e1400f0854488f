#include "commands.h"

#include "comparison.h"
#include "figures.h"
#include "formats.h"
#include "text.h"

static struct run read_side(const char *path)
{
    const struct run run = run_read_own(path);
    if (run_was_overloaded(&run) && !text_equal(run.about->runner, "utest_run"))
        warning("%s: the machine had more work than cores, which can outdo any margin", path);
    run_warn_if_incomplete(&run, path);
    if (!run.count)
        die("%s: it holds no results to compare", path);
    return run;
}

static int compare(int argc, char **argv)
{
    const char *format = NULL, *json = NULL, *percent = NULL, *drift = NULL;
    const struct flag flags[] = {
        {"format", "FORMAT", "text (default) or markdown", .value = &format},
        {"json", "FILE", "Also write the comparison, for report and export", .value = &json},
        {"threshold", "PCT", "The smallest change to report (default 10)", .value = &percent},
        {"drift", "PCT", "How far the host may drift unseen (default 60)", .value = &drift},
        {0},
    };
    const struct words files = parse_arguments(&compare_command, flags, argc, argv);
    const enum table_style style = parse_style(format);
    const struct tolerance tolerance = {
        flags_percent(percent, "--threshold", DEFAULT_TOLERANCE.threshold),
        flags_percent(drift, "--drift", DEFAULT_TOLERANCE.drift),
    };
    for (size_t i = 0; json && i < files.count; i++)
        refuse_to_overwrite(files.items[i], json);

    struct run old_run = read_side(files.items[0]);
    struct run new_run = read_side(files.items[1]);
    struct run comparison = comparison_of(&old_run, &new_run, tolerance);
    if (!text_equal(json, "-"))
        (style == TABLE_MARKDOWN ? export_markdown : export_text)(&comparison, stdout);
    if (json)
        run_write(&comparison, json);

    bool worse = false;
    for (size_t i = 0; i < comparison.count; i++)
        worse = worse || result_fails_run(&comparison.results[i]);
    const int status_if_no_worse =
        new_run.about->complete == ANSWER_NO ? EXIT_COULD_NOT_RUN : EXIT_ALL_WELL;
    run_free(&comparison);
    run_free(&new_run);
    run_free(&old_run);
    return worse ? EXIT_FOUND_FAULT : status_if_no_worse;
}

const struct command compare_command = {
    .name = "compare",
    .summary = "Compare two stored runs",
    .usage = "[OPTION...] OLD.json NEW.json",
    .description =
        "Gives each benchmark's change in time, an interval and a verdict, and lists the\n"
        "cases that appeared, vanished or changed status. The machine may have drifted\n"
        "between the runs, so small changes are 'unsure'; to settle them, run\n"
        "'benchmark_run --driver NEW --baseline-driver OLD'.\n\n"
        "Exits with 1 if a benchmark is slower or something is newly broken: it passed\n"
        "and now fails or skips, or it fails in a new way. Exits with 2 for runs of\n"
        "different runners or hardware, and if NEW is empty or ended early.",
    .least_operands = 2,
    .most_operands = 2,
    .run = compare,
};
