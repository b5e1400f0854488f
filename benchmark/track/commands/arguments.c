#include "commands.h"

#include "files.h"
#include "text.h"

#include <strings.h>

enum { MAX_FLAGS = 16 };

struct words parse_arguments(const struct command *command, const struct flag *flags, int argc,
                             char **argv)
{
    const struct usage usage = {.command = command->name,
                                .synopsis = command->usage,
                                .description = command->description,
                                .least_operands = command->least_operands,
                                .most_operands = command->most_operands,
                                .operand = "a results file"};
    return flags_parse(&usage, flags, argc, argv);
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
    selection->patterns = history->names.items;
    selection->pattern_count = history->names.count;
    return operands;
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
    if (paths_name_one_file(input, output))
        die("%s is an input; write to another file", output);
}
