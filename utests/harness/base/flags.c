#include "flags.h"

#include "text.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_LONG_CODE = 256 };

static void print_command(const struct usage *usage, FILE *out)
{
    fprintf(out, "%s%s%s", program_invocation_short_name, usage->command ? " " : "",
            usage->command ? usage->command : "");
}

static void print_synopsis(const struct usage *usage, FILE *out)
{
    fputs("Usage: ", out);
    print_command(usage, out);
    fprintf(out, " %s\n", usage->synopsis);
}

/* Of "name PLACEHOLDER". */
static int label_width(const struct flag *flag)
{
    const bool listed = flag->name && !flag->unavailable && !flag->unlisted;
    return listed
               ? (int)(strlen(flag->name) + 1 + strlen(flag->placeholder ? flag->placeholder : ""))
               : 0;
}

static _Noreturn void print_help(const struct usage *usage, const struct flag *flags)
{
    int widest = 0;
    for (const struct flag *flag = flags; flag->help; flag++)
        widest = label_width(flag) > widest ? label_width(flag) : widest;
    print_synopsis(usage, stdout);
    printf(flags->name ? "\n%s\n\nOptions:\n" : "%s\n", usage->description);
    for (const struct flag *flag = flags; flag->help; flag++) {
        if (flag->unavailable || flag->unlisted)
            continue;
        if (!flag->name) {
            printf("\n%s:\n", flag->help);
            continue;
        }
        printf(flag->letter ? "  -%c, " : "      ", flag->letter);
        printf("--%s %s%*s  %s\n", flag->name, flag->placeholder ? flag->placeholder : "",
               widest - label_width(flag), "", flag->help);
    }
    if (usage->epilogue)
        printf("\n%s\n", usage->epilogue);
    exit(EXIT_ALL_WELL);
}

/* Without a `problem`, getopt_long has named it. */
static _Noreturn void refuse(const struct usage *usage, const char *problem)
{
    if (problem)
        warning("%s", problem);
    print_synopsis(usage, stderr);
    fputc('\'', stderr);
    print_command(usage, stderr);
    fputs(" --help' lists the options.\n", stderr);
    exit(EXIT_COULD_NOT_RUN);
}

static int code_of(const struct flag *flags, const struct flag *flag)
{
    return flag->letter ? flag->letter : FIRST_LONG_CODE + (int)(flag - flags);
}

static void store(const struct flag *flag, char *argument)
{
    if (flag->value)
        *flag->value = argument;
    if (flag->values)
        APPEND(flag->values->items, flag->values->count, argument);
    if (flag->given)
        *flag->given = true;
    if (flag->setting)
        *flag->setting = flag->sets;
    if (flag->suffix)
        *flag->suffix = argument;
}

/* Without `usage`, nothing is printed or refused. */
static struct words read_flags(const struct usage *usage, const struct flag *flags, int argc,
                               char **argv)
{
    struct option *long_flags = NULL;
    size_t count = 0;
    char *letters = text_copy("h");
    APPEND(long_flags, count, (struct option){"help", no_argument, NULL, 'h'});
    for (const struct flag *flag = flags; flag->help; flag++) {
        if (!flag->name || flag->unavailable || flag->letter == 'h')
            continue;
        const bool has_argument = flag->value || flag->values;
        APPEND(long_flags, count,
               (struct option){flag->name, has_argument ? required_argument : no_argument, NULL,
                               code_of(flags, flag)});
        if (flag->letter)
            text_append(&letters, "%c%s", flag->letter,
                        flag->suffix   ? "::"
                        : has_argument ? ":"
                                       : "");
    }
    APPEND(long_flags, count, (struct option){0});

    /* getopt_long begins its messages with argv[0]. */
    char *const first = argv[0];
    argv[0] = program_invocation_short_name;
    optind = 0;
    opterr = usage != NULL;
    int code;
    while ((code = getopt_long(argc, argv, letters, long_flags, NULL)) != -1 &&
           !(usage && (code == 'h' || code == '?')))
        for (const struct flag *flag = flags; flag->help; flag++)
            if (code_of(flags, flag) == code)
                store(flag, optarg);
    argv[0] = first;
    free(long_flags);
    free(letters);
    if (code == 'h')
        print_help(usage, flags);
    if (code == '?')
        refuse(usage, NULL);
    return (struct words){argv + optind, argc - optind};
}

struct words flags_peek(const struct flag *flags, int argc, char **argv)
{
    return read_flags(NULL, flags, argc, argv);
}

struct words flags_parse(const struct usage *usage, const struct flag *flags, int argc, char **argv)
{
    const struct words operands = read_flags(usage, flags, argc, argv);
    for (const struct flag *flag = flags; flag->help; flag++)
        if (flag->required && !(*flag->value && **flag->value))
            refuse(usage,
                   text_format("%s needs --%s %s", usage->command, flag->name, flag->placeholder));
    if (operands.count < usage->least_operands)
        refuse(usage, text_format("%s is missing", usage->operand));
    if (operands.count > usage->most_operands)
        refuse(usage,
               text_format("unexpected argument '%s'", operands.items[usage->most_operands]));
    return operands;
}

double flags_percent(const char *text, const char *flag, double fallback)
{
    if (!text)
        return fallback;
    char *number = text_format("%.*s", (int)strlen(text) - text_ends_with(text, "%"), text);
    char *what = text_format("%s, in percent,", flag);
    const double percent = text_to_real(number, what, 0, 1000);
    free(what);
    free(number);
    return percent / 100;
}
