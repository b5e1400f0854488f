#include "commands.h"

#include "text.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { MAX_FLAGS = 16, FIRST_LONG_CODE = 256, HELP_COLUMN = 24 };

static _Noreturn void print_help(const struct command *command, const struct flag *flags)
{
    printf("Usage: benchmark_track %s %s\n\n%s\n\nOptions:\n", command->name, command->usage,
           command->description);
    for (const struct flag *flag = flags; flag->name; flag++) {
        int width = flag->letter ? printf("  -%c, ", flag->letter) : printf("      ");
        width += printf("--%s %s", flag->name, flag->placeholder ? flag->placeholder : "");
        printf("%*s %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", flag->help);
    }
    exit(EXIT_ALL_WELL);
}

static _Noreturn void misused(const struct command *command, const char *problem)
{
    if (problem)
        warning("%s", problem);
    fprintf(stderr, "Usage: benchmark_track %s %s\n'benchmark_track %s --help' says more.\n",
            command->name, command->usage, command->name);
    exit(EXIT_COULD_NOT_RUN);
}

static int flag_code(const struct flag *flags, size_t index)
{
    return flags[index].letter ? flags[index].letter : FIRST_LONG_CODE + (int)index;
}

static void store(const struct flag *flag, const char *value)
{
    if (flag->given)
        *flag->given = true;
    else if (flag->values)
        APPEND(flag->values->list, flag->values->count, value);
    else
        *flag->value = value;
}

static void read_flags(const struct command *command, const struct flag *flags, int argc,
                       char **argv)
{
    struct option options[MAX_FLAGS + 2] = {{"help", no_argument, NULL, 'h'}};
    char letters[2 * MAX_FLAGS + 2] = "h", *end = letters + 1;
    for (size_t i = 0; flags[i].name; i++) {
        const int argument = flags[i].given ? no_argument : required_argument;
        options[i + 1] = (struct option){flags[i].name, argument, NULL, flag_code(flags, i)};
        if (flags[i].letter)
            end += sprintf(end, "%c%s", flags[i].letter, flags[i].given ? "" : ":");
    }
    for (int code; (code = getopt_long(argc, argv, letters, options, NULL)) != -1;) {
        if (code == 'h')
            print_help(command, flags);
        if (code == '?')
            misused(command, NULL);
        for (size_t i = 0; flags[i].name; i++)
            if (flag_code(flags, i) == code)
                store(&flags[i], optarg);
    }
}

struct words parse_arguments(const struct command *command, const struct flag *flags, int argc,
                             char **argv)
{
    /* getopt begins its messages with this. */
    static char program[] = "benchmark_track";
    argv[0] = program;
    read_flags(command, flags, argc, argv);
    for (const struct flag *flag = flags; flag->name; flag++)
        if (flag->required && !(*flag->value && **flag->value))
            misused(command,
                    text_format("%s needs --%s %s", command->name, flag->name, flag->placeholder));
    const struct words operands = {(const char **)argv + optind, argc - optind};
    if (operands.count < command->least_operands)
        misused(command, "a results file is missing");
    if (operands.count > command->most_operands)
        misused(command,
                text_format("unexpected argument '%s'", operands.list[command->most_operands]));
    return operands;
}

struct words parse_history_arguments(const struct command *command, const struct flag *flags,
                                     struct history_flags *history, int argc, char **argv)
{
    struct history_selection *selection = &history->selection;
    struct flag all[MAX_FLAGS + 1] = {
        {"db", "FILE", "The history", .value = &selection->path,
         .required = !command->most_operands},
        {"casename", "NAME", "Only this case, variant or glob; repeatable", .letter = 'c',
         .values = &history->names},
        {"branch", "NAME", "Only this branch", .value = &selection->branch},
        {"machine", "NAME", "Only this machine", .value = &selection->machine},
        {"threshold", "PCT", "The smallest step to report (default 3)",
         .value = &history->threshold},
    };
    struct flag *end = all;
    while (end->name)
        end++;
    while (flags->name)
        *end++ = *flags++;
    const struct words operands = parse_arguments(command, all, argc, argv);
    selection->patterns = history->names.list;
    selection->pattern_count = history->names.count;
    return operands;
}

double parse_percent(const char *text, const char *flag, double fallback)
{
    return text ? text_to_real(text, flag, 0, 1000) / 100 : fallback;
}

enum table_style parse_style(const char *text)
{
    if (!text || strcasecmp(text, "text") == 0)
        return TABLE_TEXT;
    if (strcasecmp(text, "markdown") == 0)
        return TABLE_MARKDOWN;
    die("--format must be text or markdown, not '%s'", text);
}

void refuse_to_overwrite(const char *input, const char *output)
{
    struct stat read, written;
    if (stat(input, &read) == 0 && stat(output, &written) == 0 && S_ISREG(read.st_mode) &&
        read.st_dev == written.st_dev && read.st_ino == written.st_ino)
        die("%s is an input; write to another file", output);
}
