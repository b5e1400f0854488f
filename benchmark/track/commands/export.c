#include "commands.h"

#include "figures.h"
#include "files.h"
#include "formats.h"

#include <strings.h>

static const struct format {
    const char *name;
    void (*write)(const struct run *run, FILE *out);
} formats[] = {
    {"csv", export_csv},
    {"markdown", export_markdown},
    {"google-benchmark", export_google_benchmark},
    {"github-action-benchmark", export_github_action},
    {"bencher", export_bencher},
    {"bencher-v0", export_bencher_v0},
};

static const struct format *find_format(const char *name)
{
    for (size_t i = 0; i < COUNT(formats); i++)
        if (strcasecmp(name, formats[i].name) == 0)
            return &formats[i];
    die("--format must be csv, markdown, google-benchmark, github-action-benchmark, bencher or "
        "bencher-v0, not '%s'",
        name);
}

static int export_run(int argc, char **argv)
{
    const char *name = NULL, *output = "-";
    const struct flag flags[] = {
        {"format", "FORMAT", "One of the above", .value = &name, .required = true},
        {"output", "FILE", "In place of standard output", .letter = 'o', .value = &output},
        {0},
    };
    const char *input = parse_arguments(&export_command, flags, argc, argv).items[0];
    const struct format *format = find_format(name);
    refuse_to_overwrite(input, output);
    struct run run = run_read_distinct(input);
    run_warn_if_incomplete(&run, input);
    struct output_file file = output_open(output);
    format->write(&run, file.stream);
    output_close(&file);
    run_free(&run);
    return EXIT_ALL_WELL;
}

const struct command export_command = {
    .name = "export",
    .summary = "Write a run or a comparison for another tool",
    .usage = "--format FORMAT [-o FILE] RUN.json",
    .description = "Formats:\n"
                   "  csv                      A row for each result\n"
                   "  markdown                 Tables for a pull request\n"
                   "  google-benchmark         For its compare.py; a repetition for each process\n"
                   "  github-action-benchmark  For its 'tool: customSmallerIsBetter'\n"
                   "  bencher                  For 'bencher run --adapter json'\n"
                   "  bencher-v0               The same, for a project on version 0 of its format",
    .least_operands = 1,
    .most_operands = 1,
    .run = export_run,
};
