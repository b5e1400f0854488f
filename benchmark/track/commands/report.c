#include "commands.h"

#include "events.h"
#include "figures.h"
#include "files.h"
#include "report.h"

#include <stdlib.h>

static char *render(const struct history_flags *history, const char *input, size_t *length)
{
    char *page;
    FILE *stream = open_memstream(&page, length);
    if (!stream)
        die("out of memory");
    if (history->selection.path) {
        report_history(&history->selection,
                       flags_percent(history->threshold, "--threshold", DEFAULT_STEP_THRESHOLD),
                       stream);
    } else {
        struct run run = run_read_distinct(input);
        report_run(&run, stream);
        run_free(&run);
    }
    if (ferror(stream) || fclose(stream) != 0)
        die("out of memory");
    return page;
}

static int report(int argc, char **argv)
{
    const char *output = NULL;
    struct history_flags history = {0};
    const struct flag flags[] = {
        {"output", "FILE", "The page; - is standard output", .letter = 'o', .value = &output,
         .required = true},
        {0},
    };
    const struct words files =
        parse_history_arguments(&report_command, flags, &history, argc, argv);
    const struct history_selection *selection = &history.selection;
    if (!selection->path == !files.count)
        die("report needs either --db FILE or a results file");
    if (files.count &&
        (history.names.count || selection->branch || selection->machine || history.threshold))
        die("-c, --branch, --machine and --threshold go with --db");
    const char *input = files.count ? files.items[0] : selection->path;
    refuse_to_overwrite(input, output);
    output_check(output);

    /* In memory first, so that a bad input leaves no half-written file. */
    size_t length;
    char *page = render(&history, input, &length);
    struct output_file file = output_open(output);
    fwrite(page, 1, length, file.stream);
    output_close(&file);
    free(page);
    free(history.names.items);
    return EXIT_ALL_WELL;
}

const struct command report_command = {
    .name = "report",
    .summary = "Write an HTML page for a run, a comparison or a history",
    .usage = "(--db FILE [OPTION...] | RUN.json) -o OUT.html",
    .description =
        "Writes one HTML file that needs no network. RUN.json may be a comparison, from\n"
        "'benchmark_run --baseline-driver' or 'benchmark_track compare --json'.",
    .most_operands = 1,
    .run = report,
};
