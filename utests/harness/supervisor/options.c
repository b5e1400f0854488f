#include "options.h"

#include "flags.h"
#include "forms.h"
#include "hash.h"
#include "params.h"
#include "rerun.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <wordexp.h>

enum { MAX_REPEAT = 1000000, MAX_SHARDS = 10000, DEFAULT_TIMEOUT = 120, WRAPPED_SLOWDOWN = 10 };
enum { FUZZ_TIMEOUT = 40, FRESH_SEEDS = 99999 };
#define LONGEST_TIME 1e7
#define DEFAULT_THRESHOLD 0.03

/* The arguments that are still to be checked and converted. */
struct typed {
    struct words names, excluded, params;
    const char *list_suffix, *threshold, *max_time, *jobs, *timeout, *seed, *repeat, *shard, *fuzz;
    int action, scope, kind;
};

static struct usage usage_of(enum ocl_runner runner)
{
    return (struct usage){.synopsis = "[OPTION]... [NAME]...",
                          .description =
                              runner == OCL_UTEST_RUN
                                  ? "Test an OpenCL driver against the specification."
                                  : "Measure an OpenCL driver, alone or against another.",
                          .epilogue = "Exit status:\n"
                                      "  0  all is well\n"
                                      "  1  a wrong result, crash, time-out or regression\n"
                                      "  2  could not run",
                          .most_operands = SIZE_MAX};
}

/* Without a `runner`, it only peeks, and takes the flags of both. */
static struct options read_flags(int argc, char **argv, const enum ocl_runner *runner,
                                 struct typed *typed)
{
    const bool utests = runner && *runner == OCL_UTEST_RUN, benchmarks = runner && !utests;
    struct options options = {
        .arguments = argv, .driver.flag = "--driver", .baseline.flag = "--baseline-driver"};
    const struct flag flags[] = {
        {.help = "Choosing cases"},
        {"casename", "NAME", "a case, a variant or a glob; repeatable", .letter = 'c',
         .values = &typed->names},
        {"exclude", "NAME", "leave these out; repeatable", .letter = 'x',
         .values = &typed->excluded},
        {"cases", "DIR", "the saved cases there, in place of these; repeatable",
         .values = &options.cases},
        {"rerun", "FILE", "only what failed in a results file, with its seed",
         .value = &options.rerun},
        {"quick", NULL, "a small part of the default set, for each rebuild of the driver",
         .given = &options.selection.quick, .unavailable = benchmarks},
        {"default-set", NULL, "no slow or known-issue variants, even of a named case",
         .letter = 'n', .setting = &typed->scope, .sets = SCOPE_DEFAULT_SET},
        {"all", NULL, "also the slow and known-issue variants", .letter = 'a',
         .setting = &typed->scope, .sets = SCOPE_ALL},
        {"benchmarks", NULL, "in a runner of your own: these, not its utests",
         .setting = &typed->kind, .sets = WANTED_BENCHMARKS, .unavailable = utests},
        {"utests", NULL, "in a runner of your own: these, not its benchmarks",
         .setting = &typed->kind, .sets = WANTED_UTESTS, .unavailable = benchmarks},
        {"param", "NAME=N", "run another size, such as n=700; repeatable",
         .values = &typed->params},
        {"list", NULL, "print the names; -la: all, -li: known issues", .letter = 'l',
         .suffix = &typed->list_suffix, .setting = &typed->action, .sets = ACTION_LIST},
        {"describe", NULL, "print each case, its count of variants and its purpose",
         .setting = &typed->action, .sets = ACTION_DESCRIBE},

        {.help = "Choosing the driver"},
        {"driver", "PATH", "an .icd file, a folder of them, or a library",
         .value = &options.driver.path},
        {"env", "K=V", "set a variable for that driver; repeatable",
         .values = &options.driver.settings},
        {"device", "SPEC", "cpu, gpu, all, P:D or part of a name (default: a GPU)",
         .value = &options.device},
        {"list-devices", NULL, "print the devices", .setting = &typed->action,
         .sets = ACTION_LIST_DEVICES},
        {"coverage", NULL, "print what the device offers, and how many variants test it",
         .setting = &typed->action, .sets = ACTION_COVERAGE, .unavailable = benchmarks},

        {.help = "Comparing two drivers", .unavailable = utests},
        {"baseline-driver", "PATH", "the other side's driver", .value = &options.baseline.path,
         .unavailable = utests},
        {"baseline-env", "K=V", "set a variable for the other side",
         .values = &options.baseline.settings, .unavailable = utests},
        {"threshold", "PERCENT", "the smallest change worth reporting (3)",
         .value = &typed->threshold, .unavailable = utests},
        {"max-time", "SECONDS", "stop sampling after this long", .value = &typed->max_time,
         .unavailable = utests},

        {.help = "Running"},
        {"jobs", "N", "worker processes (1); at most 256 are started", .letter = 'j',
         .value = &typed->jobs, .unlisted = benchmarks},
        {"timeout", "SECONDS", "kill a case that takes longer (120)", .value = &typed->timeout},
        {"seed", "N", "for random input and --shuffle (1)", .value = &typed->seed},
        {"via", "FORM", "build kernels as spirv, binary, linked or unoptimized",
         .value = &options.via},
        {"fail-fast", NULL, "stop at the first failure", .given = &options.fail_fast},
        {"repeat", "N", "run the selection N times", .value = &typed->repeat},
        {"shuffle", NULL, "run in an order drawn from the seed", .given = &options.shuffle},
        {"fuzz", "SECONDS", "try new generated work for that long, and shrink what fails",
         .value = &typed->fuzz, .unavailable = benchmarks},
        {"resume", NULL, "go on with the run that --json FILE was cut off in",
         .given = &options.resume},
        {"wrap", "COMMAND", "start the workers through valgrind, oclgrind or the like",
         .value = &options.wrap},
        {"in-process", NULL, "no workers and no time-out, for a debugger",
         .given = &options.in_process},

        {.help = "Results"},
        {"json", "FILE", "write the results file; - is standard output", .value = &options.json},
        {"junit", "FILE", "write JUnit XML", .value = &options.junit},
        {"dump", "DIR", "write a reproducer and a bug report for each failure",
         .value = &options.dump},
        {"write-outputs", NULL, "store this driver's output in the cases, as the right one",
         .given = &options.write_outputs, .unavailable = benchmarks},
        {"mark-varying", NULL, "mark the output that varies on the cases' own driver",
         .given = &options.mark_varying, .unavailable = benchmarks},
        {"quiet", NULL, "show only failures and the summary", .letter = 'q',
         .given = &options.quiet},
        {"verbose", NULL, "also show what passing cases and known faults print", .letter = 'v',
         .given = &options.verbose},

        {.help = "Driver CI"},
        {"expect", "FILE", "known faults: a file, a name like pocl-7.1, or none",
         .values = &options.expect},
        {"skips", "FILE", "regular expressions of cases not to run", .values = &options.skips},
        {"flakes", "FILE", "regular expressions of cases that may fail at times",
         .values = &options.flakes},
        {"write-expectations", "FILE", "list this run's failures and skips there",
         .value = &options.write_expectations},
        {"shard", "K/N", "run the Kth of N even parts, K from 1", .value = &typed->shard},

        {.help = "Other"},
        {"help", NULL, "print this text", .letter = 'h'},
        {"version", NULL, "print the version", .setting = &typed->action, .sets = ACTION_VERSION},
        {0},
    };
    /* Parsing reorders the arguments, and the results record them as they were typed. */
    char **copy = memcpy(allocate(argc + 1, sizeof *argv), argv, argc * sizeof *argv);
    const struct usage usage = usage_of(utests ? OCL_UTEST_RUN : OCL_BENCHMARK_RUN);
    const struct words operands =
        runner ? flags_parse(&usage, flags, argc, copy) : flags_peek(flags, argc, copy);
    for (size_t i = 0; i < operands.count; i++)
        APPEND(typed->names.items, typed->names.count, operands.items[i]);
    free(copy);
    options.action = typed->action;
    options.kind = typed->kind;
    options.selection.scope = typed->scope;
    return options;
}

/* Beignet's -c takes a list with commas. */
static struct words split_names(const struct words *lists)
{
    struct words names = {0};
    for (size_t i = 0; i < lists->count; i++) {
        char *copy = text_copy(lists->items[i]), *rest = copy;
        while (rest) {
            const char *name = text_trim(strsep(&rest, ","));
            if (!*name)
                die("an empty case name in '%s'", lists->items[i]);
            words_add(&names, name);
        }
        free(copy);
    }
    return names;
}

static char *join_params(const struct words *lists)
{
    char *all = text_copy("");
    for (size_t i = 0; i < lists->count; i++) {
        char *params = params_normalise(lists->items[i], "--param");
        if (!*params)
            die("--param: expected NAME=NUMBER, such as n=700");
        text_append(&all, "%s%s", i ? " " : "", params);
        free(params);
    }
    return all;
}

static void convert_selection(struct selection_request *selection, const struct typed *typed)
{
    selection->include = split_names(&typed->names);
    selection->exclude = split_names(&typed->excluded);
    selection->params = join_params(&typed->params);
    if (text_equal(typed->list_suffix, "a"))
        selection->scope = SCOPE_ALL;
    else if (text_equal(typed->list_suffix, "i"))
        selection->scope = SCOPE_KNOWN_ISSUES;
    else if (typed->list_suffix)
        die("unknown option -l%s; there are -l, -la and -li", typed->list_suffix);
}

static void convert_shard(struct options *options, const char *text)
{
    const char *slash = strchr(text, '/');
    if (!slash)
        die("--shard takes K/N, such as 1/4, not '%s'", text);
    char *index = text_format("%.*s", (int)(slash - text), text);
    options->shard_count = text_to_whole(slash + 1, "N of --shard K/N", 1, MAX_SHARDS);
    options->shard_index = text_to_whole(index, "K of --shard K/N", 1, options->shard_count);
    free(index);
}

static void convert_numbers(struct options *options, const struct typed *typed)
{
    const size_t workers = typed->jobs ? text_to_whole(typed->jobs, "-j", 1, UINT16_MAX) : 1;
    options->workers = ocl_min(workers, MAX_WORKERS);
    options->repeat = typed->repeat ? text_to_whole(typed->repeat, "--repeat", 1, MAX_REPEAT) : 1;
    options->seed = typed->seed ? text_to_whole(typed->seed, "--seed", 0, INT64_MAX) : DEFAULT_SEED;
    options->threshold = flags_percent(typed->threshold, "--threshold", DEFAULT_THRESHOLD);
    if (typed->max_time)
        options->max_time = text_to_real(typed->max_time, "--max-time", 0.01, LONGEST_TIME);
    options->timeout_given = typed->timeout != NULL;
    options->timeout = typed->timeout
                           ? text_to_real(typed->timeout, "--timeout", 0.01, LONGEST_TIME)
                           : (typed->fuzz ? FUZZ_TIMEOUT : DEFAULT_TIMEOUT) *
                                 (options->wrap ? WRAPPED_SLOWDOWN : 1);
    if (typed->shard)
        convert_shard(options, typed->shard);
}

static void convert_fuzz(struct options *options, const struct typed *typed)
{
    options->fuzz = text_to_real(typed->fuzz, "--fuzz", 0.01, LONGEST_TIME);
    if (options->in_process || options->resume || options->rerun || options->write_expectations ||
        typed->repeat || typed->params.count)
        die("--fuzz makes up its own jobs, so it cannot go with --in-process, --resume, --rerun, "
            "--repeat, --param or --write-expectations");
    if (!typed->seed)
        options->seed = 1 + random_fresh_seed() % FRESH_SEEDS;
    if (!options->dump)
        options->dump = FINDINGS_FOLDER;
}

static struct words split_wrapper(const char *command)
{
    wordexp_t words;
    if (wordexp(command, &words, WRDE_NOCMD) != 0 || !words.we_wordc)
        die("--wrap takes a program and its arguments, without pipes or redirection, not '%s'",
            command);
    return (struct words){words.we_wordv, words.we_wordc};
}

static void check_settings(const struct words *settings, const char *flag)
{
    for (size_t i = 0; i < settings->count; i++)
        if (*settings->items[i] == '=' || !strchr(settings->items[i], '='))
            die("%s takes NAME=VALUE, not '%s'", flag, settings->items[i]);
}

static void check_combination(const struct options *options, enum ocl_runner runner)
{
    if (runner == OCL_BENCHMARK_RUN && options->workers > 1)
        die("-j is for utest_run: benchmarks never share a device");
    if (options->in_process && (options->workers > 1 || options->paired || options->wrap))
        die("--in-process uses no workers, so it cannot go with -j, --wrap or a baseline");
    if ((options->write_outputs || options->mark_varying) && !options->cases.count)
        die("--write-outputs and --mark-varying change saved cases, so they need --cases DIR");
    if (options->selection.quick && (options->fuzz || options->selection.scope == SCOPE_ALL ||
                                     options->selection.scope == SCOPE_KNOWN_ISSUES))
        die("--quick is a part of the default set, so it cannot go with -a, -la, -li or --fuzz");
    if (options->quiet && options->verbose)
        die("-q and -v cannot go together");
    if (options->resume && (!options->json || text_equal(options->json, "-")))
        die("--resume needs the --json FILE of the run that was cut off");
}

struct options options_parse(int argc, char **argv, enum ocl_runner runner)
{
    struct typed typed = {0};
    struct options options = read_flags(argc, argv, &runner, &typed);
    convert_selection(&options.selection, &typed);
    convert_numbers(&options, &typed);
    if (typed.fuzz)
        convert_fuzz(&options, &typed);
    if (options.via && !*options.via)
        die("--via needs a form: spirv, binary, linked or unoptimized");
    if (options.rerun && typed.names.count)
        die("--rerun chooses the cases, so it cannot go with a name; -x leaves some out");
    if (options.rerun)
        options.selection.include =
            rerun_names(options.rerun, runner == OCL_UTEST_RUN ? "utest_run" : "benchmark_run",
                        typed.seed ? &(uint64_t){0} : &options.seed, &options.via);
    if (options.via)
        options.via = form_name(form_named(options.via));
    check_settings(&options.driver.settings, "--env");
    check_settings(&options.baseline.settings, "--baseline-env");
    free(typed.names.items);
    free(typed.excluded.items);
    free(typed.params.items);

    options.paired = options.baseline.path || options.baseline.settings.count;
    if (!options.baseline.path)
        options.baseline.path = options.driver.path;
    if (options.wrap)
        options.wrapper = split_wrapper(options.wrap);
    /* A checker may have more to say than the reports that fail a case. */
    options.verbose |= options.wrap && !options.quiet;
    check_combination(&options, runner);
    return options;
}

struct options options_peek(int argc, char **argv)
{
    struct typed typed = {0};
    struct options options = read_flags(argc, argv, NULL, &typed);
    options.selection.include = typed.names;
    free(typed.excluded.items);
    free(typed.params.items);
    return options;
}

void options_free_peeked(struct options *options)
{
    free(options->selection.include.items);
    free(options->driver.settings.items);
    free(options->baseline.settings.items);
    free(options->cases.items);
    free(options->expect.items);
    free(options->skips.items);
    free(options->flakes.items);
}
