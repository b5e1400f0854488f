#include "commands.h"

#include "search.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

enum { DEFAULT_MAX_TIME = 30 };

static int bisect(int argc, char **argv)
{
    struct project project = {.repository = "."};
    const char *selection = NULL, *runner = NULL, *percent = NULL, *max_time = NULL;
    struct words cases = {0}, options = {0};
    const struct flag flags[] = {
        {"repo", "DIR", "The driver's git repository (default .)", .value = &project.repository},
        {"good", "REV", "A commit without the fault", .value = &project.good, .required = true},
        {"bad", "REV", "A later one with it", .value = &project.bad, .required = true},
        {"build", "COMMAND", "Builds the driver, from the top of a clone", .value = &project.build,
         .required = true},
        {"driver", "PATH", "The library or .icd file that it makes, from there",
         .value = &project.driver, .required = true},
        {"casename", "NAME", "The case, variant or glob", .letter = 'c', .value = &selection,
         .required = true},
        {"cases", "DIR", "Saved cases, among which NAME is", .values = &cases},
        {"runner", "PROGRAM", "utest_run, benchmark_run or a path (default: by NAME)",
         .value = &runner},
        {"threshold", "PCT", "The slowdown that is bad (default: a third of BAD's)",
         .value = &percent},
        {"max-time", "S", "For a comparison (default 30); more if it is unsure",
         .value = &max_time},
        {0},
    };
    const struct words operands = parse_arguments(&bisect_command, flags, argc, argv);
    for (size_t i = 0; i < cases.count; i++) {
        words_add(&options, "--cases");
        words_add(&options, cases.items[i]);
    }
    for (size_t i = 0; i < operands.count; i++)
        words_add(&options, operands.items[i]);
    free(cases.items);
    if (*project.driver == '/')
        die("--driver must be relative to the top of the repository, which is built in a clone");
    struct judge judge = {
        .selection = selection,
        .options = options.items,
        .option_count = options.count,
        .threshold = flags_percent(percent, "--threshold", NAN),
        .max_time = max_time ? text_to_real(max_time, "--max-time", 0.1, 86400) : DEFAULT_MAX_TIME,
    };
    setvbuf(stdout, NULL, _IOLBF, 0);
    judge.runner = judge_find_runner(&judge, runner);
    search_commits(&project, &judge);
    judge_free(&judge);
    words_free(&options);
    return EXIT_ALL_WELL;
}

const struct command bisect_command = {
    .name = "bisect",
    .summary = "Find the driver's commit that slowed or broke a case",
    .usage = "--good REV --bad REV --build COMMAND --driver PATH\n"
             "           -c NAME [OPTION...] [-- RUNNER_OPTION...]",
    .description =
        "Drives git bisect to the first commit at which the case fails or, if it passes\n"
        "at both ends, is slower in a paired comparison with the good build. A commit\n"
        "that does not build, or fails in another way, is skipped. The commit and its\n"
        "parents are confirmed from clean trees. The work is done in two clones under\n"
        "$TMPDIR, and the repository is only read.\n\n"
        "  benchmark_track bisect --repo ~/driver --good v1.0 --bad main \\\n"
        "      --build 'cmake -B build && cmake --build build' \\\n"
        "      --driver build/libdriver.so -c copy_buffer_to_image/3840x2160\n\n"
        "Exits with 0 if it names the commit, and otherwise with 2.",
    .most_operands = SIZE_MAX,
    .run = bisect,
};
