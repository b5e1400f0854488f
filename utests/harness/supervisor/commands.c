#include "commands.h"

#include "text.h"
#include "variables.h"

#include <inttypes.h>
#include <stdlib.h>

static void add_argument(char **command, const char *flag, const char *value)
{
    if (!value)
        return;
    char *word = text_shell_word(value);
    text_append(command, "%s%s", flag, word);
    free(word);
}

char *command_as_typed(const struct options *options)
{
    char *command = NULL;
    for (char **argument = options->arguments; *argument; argument++)
        add_argument(&command, command ? " " : "", *argument);
    return command;
}

static void add_baseline(char **command, const struct options *options)
{
    if (!text_equal(options->baseline.path, options->driver.path) ||
        !options->baseline.settings.count)
        add_argument(command, " --baseline-driver ", options->baseline.path);
    for (size_t i = 0; i < options->baseline.settings.count; i++)
        add_argument(command, " --baseline-env ", options->baseline.settings.items[i]);
    text_append(command, " --threshold %g", 100 * options->threshold);
}

/* Whoever pastes the command may not have the variables that this run had from its shell. */
static void add_inherited(char **command, const struct options *options)
{
    struct words inherited =
        variables_inherited(options->paired ? &(struct words){0} : &options->driver.settings);
    for (size_t i = 0; i < inherited.count; i++) {
        const bool chooses_driver = text_starts_with(inherited.items[i], "OCL_ICD_VENDORS=") ||
                                    text_starts_with(inherited.items[i], "OCL_ICD_FILENAMES=");
        if (!chooses_driver || !options->driver.path)
            add_argument(command, *command ? " " : "env ", inherited.items[i]);
    }
    words_free(&inherited);
}

char *command_for_variant(const struct options *options, const struct variant *variant,
                          const char *device_index)
{
    char *command = NULL;
    add_inherited(&command, options);
    add_argument(&command, command ? " " : "", options->arguments[0]);
    if (options->kind == WANTED_BENCHMARKS)
        text_append(&command, " --benchmarks");
    for (size_t i = 0; i < options->cases.count; i++)
        add_argument(&command, " --cases ", options->cases.items[i]);
    add_argument(&command, " -c ", variant->name);
    if (!variant->is_generated && !text_equal(variant->params, variant->declared->params))
        add_argument(&command, " --param ", variant->params);
    add_argument(&command, " --driver ", options->driver.path);
    for (size_t i = 0; i < options->driver.settings.count; i++)
        add_argument(&command, " --env ", options->driver.settings.items[i]);
    if (options->paired)
        add_baseline(&command, options);
    add_argument(&command, " --device ", device_index);
    add_argument(&command, " --via ", options->via);
    add_argument(&command, " --wrap ", options->wrap);
    if (options->seed != DEFAULT_SEED && !variant->is_generated)
        text_append(&command, " --seed %" PRIu64, options->seed);
    if (options->timeout_given)
        text_append(&command, " --timeout %g", options->timeout);
    for (size_t i = 0; i < options->expect.count; i++)
        add_argument(&command, " --expect ", options->expect.items[i]);
    return command;
}
