#include "judge.h"

#include "child.h"
#include "clock.h"
#include "figures.h"
#include "files.h"
#include "table.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* An unsure comparison is made again, with more time each time. */
enum { COMPARISONS = 3, TIME_FACTOR = 3 };
#define LEAST_THRESHOLD 0.03
/* The bad build is run this often, to see how steadily it fails, unless that takes too long. */
enum { SAMPLE_RUNS = 10, LEAST_SAMPLE_RUNS = 2, SAMPLE_SECONDS = 60 };
/* The accepted chance that a build with an intermittent fault passes all its runs. */
#define RISK_OF_A_MISS 0.001

/* What one run gave. If it could not run, `problem` says why and `run` is empty. */
struct run_or_problem {
    struct run run;
    char *problem;
};

static void run_or_problem_free(struct run_or_problem *tried)
{
    run_free(&tried->run);
    free(tried->problem);
}

/* With the user's options, because --param changes names. */
static bool lists(const struct judge *judge, const char *runner)
{
    const char *first[] = {runner, "-la", "-c", judge->selection};
    const char **words = allocate(COUNT(first) + judge->option_count + 1, sizeof *words);
    memcpy(mempcpy(words, first, sizeof first), judge->options,
           judge->option_count * sizeof *words);
    const struct child_exit listing = child_run(NULL, words);
    free(words);
    const bool found = listing.status == 0 && *listing.output;
    free(listing.output);
    return found;
}

char *judge_find_runner(const struct judge *judge, const char *name)
{
    static const char *const siblings[] = {"benchmark_run", "utest_run"};
    for (size_t i = 0; i < (name ? 1 : COUNT(siblings)); i++) {
        const char *candidate = name ? name : siblings[i];
        char *path =
            strchr(candidate, '/') ? text_copy(candidate) : path_beside_executable(candidate);
        if (lists(judge, path))
            return path;
        free(path);
    }
    die("no case of %s matches '%s'%s", name ? name : "benchmark_run or utest_run",
        judge->selection, judge->option_count ? " with the options after --" : "");
}

/* A `max_time` makes it a comparison with the good build. */
static struct run_or_problem try_driver(const struct judge *judge, const char *driver,
                                        double max_time)
{
    char *json = scratch_path("results.json"), *seconds = text_format("%g", max_time);
    char *percent =
        text_format("%g", 100 * (isnan(judge->threshold) ? LEAST_THRESHOLD : judge->threshold));
    const char *selection = judge->target ? judge->target_variant : judge->selection;
    /* A known fault must not pass for a good result. */
    const char *plain[] = {judge->runner, "-c",   selection, "--driver", driver,
                           "--expect",    "none", "--json",  json};
    const char *paired[] = {
        "--baseline-driver", judge->good_driver, "--max-time", seconds, "--threshold", percent};
    const char **words =
        allocate(COUNT(plain) + COUNT(paired) + judge->option_count + 1, sizeof *words);
    const char **end = mempcpy(words, plain, sizeof plain);
    end = mempcpy(end, paired, max_time > 0 ? sizeof paired : 0);
    memcpy(end, judge->options, judge->option_count * sizeof *words);

    unlink(json);
    const struct child_exit ended = child_run(NULL, words);
    struct run_or_problem tried = {0};
    if (ended.status <= EXIT_FOUND_FAULT)
        tried.run = run_read_distinct(json);
    else
        tried.problem = text_copy(last_lines(ended.output, 1));
    free(ended.output);
    free(words);
    free(percent);
    free(seconds);
    free(json);
    return tried;
}

/* Its status and message, or its change and interval. */
static char *describe(const struct result *result)
{
    if (result->verdict != VERDICT_NONE && isnan(result->change_low))
        return text_format("%s, %s", verdict_name(result->verdict),
                           cell_change(result->change).text);
    if (result->verdict != VERDICT_NONE)
        return text_format("%s, %s (%s to %s)", verdict_name(result->verdict),
                           cell_change(result->change).text, cell_change(result->change_low).text,
                           cell_change(result->change_high).text);
    const char *message = result->message ? result->message : "";
    return text_format("%s%s%.*s", status_name(result->status), *message ? ": " : "",
                       (int)strcspn(message, "\n"), message);
}

static void aim_at(struct judge *judge, const struct result *result)
{
    const size_t phase = result->phase ? strlen(result->phase) + 1 : 0;
    judge->target = text_copy(result->name);
    judge->target_device = result->device;
    judge->target_variant = text_format("%.*s", (int)(strlen(result->name) - phase), result->name);
}

/* Aims at the first result that passes at least in part in `good`, and is broken in `bad`. */
static char *find_breakage(struct judge *judge, const struct run *good, const struct run *bad)
{
    struct lookup index = run_index(bad);
    char *fault = NULL;
    for (size_t i = 0; i < good->count && !fault; i++) {
        const struct result *before = &good->results[i];
        const struct result *after = run_find(bad, &index, before->name, before->device);
        struct breakage broken;
        if (!after ||
            !breakage_find(before, after, (struct common_ground){.same_cases = true}, &broken) ||
            broken.was != STATUS_PASS)
            continue;
        aim_at(judge, after);
        judge->symptom = symptom_of(&broken);
        char *words = breakage_describe(&broken);
        fault = text_format("%s: %.*s", after->name, (int)strcspn(words, "\n"), words);
        free(words);
    }
    lookup_free(&index);
    return fault;
}

static bool passes_in_part(const struct result *result)
{
    for (size_t i = 0; i < result->checks.count; i++)
        if (result->checks.items[i].status == STATUS_PASS)
            return true;
    return result->status == STATUS_PASS;
}

static bool may_sample_again(int runs, double start)
{
    return runs < LEAST_SAMPLE_RUNS || (runs < SAMPLE_RUNS && clock_now() < start + SAMPLE_SECONDS);
}

/* NULL if nothing that passes in the good build fails in the bad one. Counts the runs it took. */
static char *learn_failure(struct judge *judge, const char *bad_driver, int *runs)
{
    struct run_or_problem good = try_driver(judge, judge->good_driver, 0);
    if (good.problem)
        die("cannot test the good commit: %s", good.problem);
    bool passes = false, has_figure = false;
    for (size_t i = 0; i < good.run.count; i++) {
        passes = passes || passes_in_part(&good.run.results[i]);
        has_figure = has_figure || result_has_figure(&good.run.results[i]);
    }
    if (!passes)
        die("%s does not pass at the good commit: %s", judge->selection,
            good.run.count ? describe(good.run.results) : "it has no result");

    const double start = clock_now();
    char *fault = NULL;
    do {
        struct run_or_problem bad = try_driver(judge, bad_driver, 0);
        if (bad.problem)
            die("cannot test the bad commit: %s", bad.problem);
        fault = find_breakage(judge, &good.run, &bad.run);
        run_or_problem_free(&bad);
    } while (may_sample_again(++*runs, start) && !fault && !has_figure);
    if (!fault && !has_figure)
        die("%s does not fail at the bad commit, and is not a benchmark", judge->selection);
    run_or_problem_free(&good);
    return fault;
}

/* The slower result with the surest large change, else an unsure one, else NULL. */
static const struct result *most_suspect(const struct run *run)
{
    const struct result *slowest = NULL, *unsure = NULL;
    for (size_t i = 0; i < run->count; i++) {
        const struct result *result = &run->results[i];
        if (result->verdict == VERDICT_UNSURE)
            unsure = result;
        if (result->verdict == VERDICT_SLOWER &&
            (!slowest || result->change_low > slowest->change_low))
            slowest = result;
    }
    return slowest ? slowest : unsure;
}

static const struct result *deciding_result(const struct judge *judge, const struct run *run)
{
    if (!judge->target)
        return most_suspect(run);
    for (size_t i = 0; i < run->count; i++)
        if (text_equal(run->results[i].name, judge->target) &&
            run->results[i].device == judge->target_device)
            return &run->results[i];
    return NULL;
}

/* A noisy phase has a change but no verdict. */
static bool is_undecided(const struct result *result)
{
    return result->verdict == VERDICT_UNSURE ||
           (result->verdict == VERDICT_NONE && !isnan(result->change));
}

static struct run_or_problem compare_until_sure(const struct judge *judge, const char *driver)
{
    double max_time = judge->max_time;
    for (int round = 1;; round++) {
        struct run_or_problem tried = try_driver(judge, driver, max_time);
        const struct result *result = deciding_result(judge, &tried.run);
        if (!result || !is_undecided(result) || round == COMPARISONS)
            return tried;
        max_time *= TIME_FACTOR;
        printf("  unsure; trying again for up to %g s\n", max_time);
        run_or_problem_free(&tried);
    }
}

static char *learn_slowdown(struct judge *judge, const char *bad_driver)
{
    struct run_or_problem tried = compare_until_sure(judge, bad_driver);
    if (tried.problem)
        die("cannot compare the bad commit with the good one: %s", tried.problem);
    const struct result *result = most_suspect(&tried.run);
    if (!result)
        die("%s neither fails nor is slower at the bad commit", judge->selection);
    if (result->verdict == VERDICT_UNSURE)
        die("cannot tell whether %s is slower at the bad commit: %s; raise --max-time",
            result->name, describe(result));
    /* Far from both ends, a verdict comes quickly, and a minor slowdown does not take the blame. */
    if (isnan(judge->threshold))
        judge->threshold = fmax(LEAST_THRESHOLD, cbrt(1 + result->change) - 1);
    aim_at(judge, result);
    char *change = describe(result);
    char *fault = text_format("%s: %s; a commit is bad if over %.1f%% slower", result->name, change,
                              100 * judge->threshold);
    free(change);
    run_or_problem_free(&tried);
    return fault;
}

static enum mark mark_for_slowdown(const struct result *result)
{
    if (result->verdict == VERDICT_SAME || result->verdict == VERDICT_FASTER)
        return MARK_GOOD;
    return result->verdict == VERDICT_SLOWER ? MARK_BAD : MARK_SKIP;
}

static struct judgement judge_once(const struct judge *judge, const char *driver)
{
    struct run_or_problem tried =
        judge->seeks_failure ? try_driver(judge, driver, 0) : compare_until_sure(judge, driver);
    const struct result *result = deciding_result(judge, &tried.run);
    struct judgement judgement = {.mark = MARK_SKIP};
    if (result) {
        judgement.mark = judge->seeks_failure ? symptom_mark(&judge->symptom, result)
                                              : mark_for_slowdown(result);
        judgement.reason = describe(result);
    } else {
        judgement.reason = text_copy(tried.problem ? tried.problem : "it gave no result");
    }
    run_or_problem_free(&tried);
    return judgement;
}

/* Sets how often a build must pass. The bad one has just failed, on the last of `runs`. */
static void learn_steadiness(struct judge *judge, const char *bad_driver, int runs, char **fault)
{
    int failures = 1;
    for (const double start = clock_now(); may_sample_again(runs, start); runs++) {
        const struct judgement judgement = judge_once(judge, bad_driver);
        failures += judgement.mark == MARK_BAD;
        free(judgement.reason);
    }
    /* As if two more runs had passed, since so few may overstate the rate. */
    const double rate = failures / (runs + 2.0);
    judge->thorough_runs = (int)ceil(log(RISK_OF_A_MISS) / log1p(-rate));
    if (failures < runs) {
        judge->quick_runs = judge->thorough_runs;
        text_append(fault, "\n  It fails in %d of %d runs, so a good commit must pass %d times",
                    failures, runs, judge->thorough_runs);
    }
}

char *judge_learn(struct judge *judge, const char *bad_driver)
{
    judge->quick_runs = judge->thorough_runs = 1;
    int runs = 0;
    char *fault = learn_failure(judge, bad_driver, &runs);
    judge->seeks_failure = fault != NULL;
    if (!fault)
        return learn_slowdown(judge, bad_driver);
    learn_steadiness(judge, bad_driver, runs, &fault);
    return fault;
}

struct judgement judge_driver(const struct judge *judge, const char *driver, enum care care)
{
    for (int left = care == CARE_QUICK ? judge->quick_runs : judge->thorough_runs;; left--) {
        const struct judgement judgement = judge_once(judge, driver);
        if (judgement.mark != MARK_GOOD || left == 1)
            return judgement;
        free(judgement.reason);
    }
}

void judge_free(struct judge *judge)
{
    char *texts[] = {judge->runner,         judge->good_driver,   judge->target,
                     judge->target_variant, judge->symptom.check, judge->symptom.place};
    for (size_t i = 0; i < COUNT(texts); i++)
        free(texts[i]);
}
