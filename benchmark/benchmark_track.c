/* Compares, records, searches and reports stored runs. It needs no OpenCL. */
#include "commands.h"
#include "text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const struct command *const commands[] = {
    &compare_command, &record_command, &history_command, &changes_command,
    &bisect_command,  &report_command, &export_command,  &merge_command,
};

static void print_overview(FILE *out)
{
    fputs("Usage: benchmark_track COMMAND [ARGUMENT...]\n\n"
          "Works with the results files that utest_run and benchmark_run write with --json.\n\n"
          "Commands:\n",
          out);
    for (size_t i = 0; i < COUNT(commands); i++)
        fprintf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n'benchmark_track COMMAND --help' describes one, and --version prints the release.\n"
          "Exit status: 0 all well; 1 a regression or failure; 2 could not run.\n",
          out);
}

static const struct command *find_command(const char *name)
{
    const struct command *nearest = commands[0];
    for (size_t i = 1; i < COUNT(commands); i++)
        if (text_distance(name, commands[i]->name) < text_distance(name, nearest->name))
            nearest = commands[i];
    if (text_equal(name, nearest->name))
        return nearest;
    if (text_distance(name, nearest->name) <= 2)
        die("unknown command '%s'; did you mean '%s'?", name, nearest->name);
    die("unknown command '%s'; --help lists the commands", name);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_COULD_NOT_RUN;
    }
    if (text_equal(argv[1], "--help") || text_equal(argv[1], "-h") || text_equal(argv[1], "help"))
        print_overview(stdout);
    else if (text_equal(argv[1], "--version"))
        puts("benchmark_track (Clafoutis) " CLAFOUTIS_VERSION);
    else
        return find_command(argv[1])->run(argc - 1, argv + 1);
    return EXIT_ALL_WELL;
}

int main(int argc, char **argv)
{
    const int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        die("cannot write the output: %s", strerror(errno));
    return status;
}
