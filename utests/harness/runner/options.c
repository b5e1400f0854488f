#include "options.h"

#include "flags.h"
#include "params.h"
#include "text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <wordexp.h>

enum {
    MAX_WORKERS = 256,
    MAX_REPEAT = 1000000,
    MAX_SHARDS = 10000,
    DEFAULT_TIMEOUT = 120,
    WRAPPED_SLOWDOWN = 10
};
#define LONGEST_TIME 1e7

struct options options = {.selection.params = "",
                          .driver.flag = "--driver",
                          .baseline.flag = "--baseline-driver",
                          .workers = 1,
                          .repeat = 1,
                          .seed = DEFAULT_SEED,
                          .timeout = DEFAULT_TIMEOUT,
                          .threshold = 0.03};

static void add_word(struct words *words, char *word)
{
    APPEND(words->items, words->count, word);
}

/* Beignet's -c takes a list with commas. */
static void add_names(struct words *names, const char *list)
{
    for (const char *name = list; name;) {
        const size_t length = strcspn(name, ",");
        char *copy = text_format("%.*s", (int)length, name);
        const char *trimmed = text_trim(copy);
        if (!*trimmed)
            die("an empty case name in '%s'", list);
        add_word(names, memmove(copy, trimmed, strlen(trimmed) + 1));
        name = name[length] ? name + length + 1 : NULL;
    }
}

static void add_setting(struct driver_request *request, char *setting, const char *flag)
{
    if (*setting == '=' || !strchr(setting, '='))
        die("%s takes NAME=VALUE, not '%s'", flag, setting);
    add_word(&request->settings, setting);
}

static void add_params(const char *text)
{
    static char *all;
    char *params = params_normalise(text, "--param");
    if (!*params)
        die("--param: expected NAME=NUMBER, such as n=700");
    text_append(&all, "%s%s", all ? " " : "", params);
    options.selection.params = all;
    free(params);
}

static void parse_list(const char *which)
{
    options.action = ACTION_LIST;
    if (text_equal(which, "a"))
        options.selection.scope = SCOPE_ALL;
    else if (text_equal(which, "i"))
        options.selection.scope = SCOPE_KNOWN_ISSUES;
    else if (which)
        die("unknown option -l%s; there are -l, -la and -li", which);
}

static void parse_shard(const char *text)
{
    const char *slash = strchr(text, '/');
    if (!slash)
        die("--shard takes K/N, such as 1/4, not '%s'", text);
    char *index = text_format("%.*s", (int)(slash - text), text);
    options.shard_count = text_to_whole(slash + 1, "N of --shard K/N", 1, MAX_SHARDS);
    options.shard_index = text_to_whole(index, "K of --shard K/N", 1, options.shard_count);
    free(index);
}

static void parse_threshold(const char *text)
{
    char *number = text_format("%.*s", (int)strlen(text) - text_ends_with(text, "%"), text);
    options.threshold = text_to_real(number, "--threshold, in percent,", 0, 1000) / 100;
    free(number);
}

static void parse_wrapper(const char *command)
{
    static wordexp_t words;
    if (wordexp(command, &words, WRDE_NOCMD) != 0 || !words.we_wordc)
        die("--wrap takes a program and its arguments, without pipes or redirection, not '%s'",
            command);
    options.wrap = command;
    options.wrapper = (struct words){words.we_wordv, words.we_wordc};
}

static void apply_flag(int flag, char *value, enum ocl_runner runner)
{
    /* clang-format off */
    switch (flag) {
    case 'c': add_names(&options.selection.include, value); break;
    case 'x': add_names(&options.selection.exclude, value); break;
    case 'n': options.selection.scope = SCOPE_DEFAULT_SET; break;
    case 'a': options.selection.scope = SCOPE_ALL; break;
    case 'l': parse_list(value); break;
    case 'j': options.workers = text_to_whole(value, "-j", 1, MAX_WORKERS); break;
    case 'v': options.verbose = true; break;
    case FLAG_DESCRIBE: options.action = ACTION_DESCRIBE; break;
    case FLAG_LIST_DEVICES: options.action = ACTION_LIST_DEVICES; break;
    case FLAG_UTESTS: break;
    case FLAG_BENCHMARKS: options.benchmarks = true; break;
    case FLAG_PARAM: add_params(value); break;
    case FLAG_DEVICE: options.device = value; break;
    case FLAG_DRIVER: options.driver.path = value; break;
    case FLAG_ENV: add_setting(&options.driver, value, "--env"); break;
    case FLAG_BASELINE_DRIVER: options.baseline.path = value; break;
    case FLAG_BASELINE_ENV: add_setting(&options.baseline, value, "--baseline-env"); break;
    case FLAG_THRESHOLD: parse_threshold(value); break;
    case FLAG_MAX_TIME: options.max_time = text_to_real(value, "--max-time", 0.01, LONGEST_TIME); break;
    case FLAG_JSON: options.json = value; break;
    case FLAG_JUNIT: options.junit = value; break;
    case FLAG_SEED: options.seed = text_to_whole(value, "--seed", 0, INT64_MAX); break;
    case FLAG_FAIL_FAST: options.fail_fast = true; break;
    case FLAG_IN_PROCESS: options.in_process = true; break;
    case FLAG_WRAP: parse_wrapper(value); break;
    case FLAG_REPEAT: options.repeat = text_to_whole(value, "--repeat", 1, MAX_REPEAT); break;
    case FLAG_SHUFFLE: options.shuffle = true; break;
    case FLAG_RESUME: options.resume = true; break;
    case FLAG_EXPECT: options.expect = value; break;
    case FLAG_SKIPS: add_word(&options.skips, value); break;
    case FLAG_FLAKES: add_word(&options.flakes, value); break;
    case FLAG_WRITE_EXPECTATIONS: options.write_expectations = value; break;
    case FLAG_SHARD: parse_shard(value); break;
    /* clang-format on */
    case FLAG_TIMEOUT:
        options.timeout = text_to_real(value, "--timeout", 0.01, LONGEST_TIME);
        options.timeout_given = true;
        break;
    case 'h':
        flags_print_help(runner);
        exit(EXIT_ALL_WELL);
    case FLAG_VERSION:
        printf("%s (Clafoutis) %s\n", program_invocation_short_name, CLAFOUTIS_VERSION);
        exit(EXIT_ALL_WELL);
    default:
        die("--help lists the options");
    }
}

static void check_combination(enum ocl_runner runner)
{
    if (runner == OCL_BENCHMARK_RUN && options.workers > 1)
        die("-j is for utest_run: benchmarks never share a device");
    if (options.in_process && (options.workers > 1 || options.paired || options.wrap))
        die("--in-process uses no workers, so it cannot go with -j, --wrap or a baseline");
    if (options.resume && (!options.json || text_equal(options.json, "-")))
        die("--resume needs the --json FILE of the run that was cut off");
    if (options.json && (text_equal(options.json, options.junit) ||
                         text_equal(options.json, options.write_expectations)))
        die("%s is named for two outputs", options.json);
}

void options_parse(int argc, char **argv, enum ocl_runner runner)
{
    /* getopt_long reorders argv. */
    options.arguments = memcpy(allocate(argc + 1, sizeof *argv), argv, argc * sizeof *argv);
    const struct option *long_flags = flags_for_getopt(runner);
    for (int flag; (flag = getopt_long(argc, argv, SHORT_FLAGS, long_flags, NULL)) != -1;)
        apply_flag(flag, optarg, runner);
    for (int i = optind; i < argc; i++)
        add_names(&options.selection.include, argv[i]);

    options.paired = options.baseline.path || options.baseline.settings.count;
    if (!options.baseline.path)
        options.baseline.path = options.driver.path;
    /* A checker's findings are in the output of cases that pass. */
    options.verbose |= options.wrap != NULL;
    if (options.wrap && !options.timeout_given)
        options.timeout *= WRAPPED_SLOWDOWN;
    check_combination(runner);
}

static void add_argument(char **command, const char *flag, const char *value)
{
    if (!value)
        return;
    char *word = text_shell_word(value);
    text_append(command, "%s%s", flag, word);
    free(word);
}

char *options_command(void)
{
    char *command = NULL;
    for (char **argument = options.arguments; *argument; argument++)
        add_argument(&command, command ? " " : "", *argument);
    return command;
}

static void add_baseline(char **command)
{
    if (!text_equal(options.baseline.path, options.driver.path) || !options.baseline.settings.count)
        add_argument(command, " --baseline-driver ", options.baseline.path);
    for (size_t i = 0; i < options.baseline.settings.count; i++)
        add_argument(command, " --baseline-env ", options.baseline.settings.items[i]);
    text_append(command, " --threshold %g", 100 * options.threshold);
}

char *options_command_for(const struct choice *choice, const char *device_index)
{
    char *command = NULL;
    add_argument(&command, "", options.arguments[0]);
    if (options.benchmarks)
        text_append(&command, " --benchmarks");
    add_argument(&command, " -c ", choice->name);
    if (!text_equal(choice->params, choice->variant->params))
        add_argument(&command, " --param ", choice->params);
    add_argument(&command, " --driver ", options.driver.path);
    for (size_t i = 0; i < options.driver.settings.count; i++)
        add_argument(&command, " --env ", options.driver.settings.items[i]);
    if (options.paired)
        add_baseline(&command);
    add_argument(&command, " --device ", device_index);
    add_argument(&command, " --wrap ", options.wrap);
    if (options.seed != DEFAULT_SEED)
        text_append(&command, " --seed %" PRIu64, options.seed);
    if (options.timeout_given)
        text_append(&command, " --timeout %g", options.timeout);
    if (text_equal(options.expect, "none"))
        text_append(&command, " --expect none");
    return command;
}
