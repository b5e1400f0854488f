/* The commands of benchmark_track, and how they read their arguments. */
#ifndef CLAFOUTIS_TRACK_COMMANDS_H
#define CLAFOUTIS_TRACK_COMMANDS_H

#include "flags.h"
#include "series.h"
#include "table.h"

struct command {
    const char *name, *summary;
    const char *usage; /* what follows the name */
    const char *description;
    size_t least_operands, most_operands;
    int (*run)(int argc, char **argv);
};

extern const struct command compare_command, record_command, history_command, changes_command,
    bisect_command, report_command, export_command, merge_command;

/* Returns the operands, which point into argv. Exits after --help or a mistake. */
struct words parse_arguments(const struct command *command, const struct flag *flags, int argc,
                             char **argv);

/* The flags of the commands that read a history. */
struct history_flags {
    struct history_selection selection;
    struct words names;
    const char *threshold;
};
/* Like parse_arguments, with those flags ahead of `flags`. `history->names` is to be freed. */
struct words parse_history_arguments(const struct command *command, const struct flag *flags,
                                     struct history_flags *history, int argc, char **argv);

/* A --format of text or markdown; text for NULL. */
enum table_style parse_style(const char *text);
/* Dies if writing `output` would destroy `input`. */
void refuse_to_overwrite(const char *input, const char *output);

#endif
