#include "judge.h"

#include "child.h"
#include "figures.h"
#include "files.h"
#include "table.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* An unsure comparison is made again, with more time each time. */
enum { ATTEMPTS = 3, TIME_FACTOR = 3 };
#define LEAST_THRESHOLD 0.03

/* One start of the runner. If it could not run, `problem` says why and `run` is empty. */
struct trial {
    struct run run;
    char *problem;
};

static void trial_free(struct trial *trial)
{
    run_free(&trial->run);
    free(trial->problem);
}

/* With the user's options, because --param changes names. */
static bool lists(const struct judge *judge, const char *runner)
{
    const char *first[] = {runner, "-la", "-c", judge->selection};
    const char **words = allocate(COUNT(first) + judge->option_count + 1, sizeof *words);
    memcpy(mempcpy(words, first, sizeof first), judge->options,
           judge->option_count * sizeof *words);
    const struct outcome listing = child_run(NULL, words);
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
static struct trial try_driver(const struct judge *judge, const char *driver, double max_time)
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
    const struct outcome outcome = child_run(NULL, words);
    struct trial trial = {0};
    if (outcome.status <= EXIT_FOUND_FAULT)
        trial.run = run_read_distinct(json);
    else
        trial.problem = text_copy(last_lines(outcome.output, 1));
    free(outcome.output);
    free(words);
    free(percent);
    free(seconds);
    free(json);
    return trial;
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

static char *aim_at(struct judge *judge, const struct result *result)
{
    const size_t phase = result->phase ? strlen(result->phase) + 1 : 0;
    judge->target = text_copy(result->name);
    judge->target_device = result->device;
    judge->target_variant = text_format("%.*s", (int)(strlen(result->name) - phase), result->name);
    char *seen = describe(result), *fault = text_format("%s: %s", result->name, seen);
    free(seen);
    return fault;
}

/* NULL if nothing that passes in the good build fails in the bad one. */
static char *learn_failure(struct judge *judge, const char *bad_driver)
{
    struct trial good = try_driver(judge, judge->good_driver, 0);
    if (good.problem)
        die("cannot test the good commit: %s", good.problem);
    struct trial bad = try_driver(judge, bad_driver, 0);
    if (bad.problem)
        die("cannot test the bad commit: %s", bad.problem);

    struct lookup index = run_index(&bad.run);
    char *fault = NULL;
    bool passes = false, has_figure = false;
    for (size_t i = 0; i < good.run.count && !fault; i++) {
        const struct result *before = &good.run.results[i];
        const struct result *after = run_find(&bad.run, &index, before->name, before->device);
        passes = passes || before->status == STATUS_PASS;
        has_figure = has_figure || result_has_figure(before);
        if (before->status == STATUS_PASS && after && status_is_faulty(after->status))
            fault = aim_at(judge, after);
    }
    if (!passes)
        die("%s does not pass at the good commit: %s", judge->selection,
            good.run.count ? describe(good.run.results) : "it has no result");
    if (!fault && !has_figure)
        die("%s does not fail at the bad commit, and is not a benchmark", judge->selection);
    lookup_free(&index);
    trial_free(&bad);
    trial_free(&good);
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

static struct trial compare_until_sure(const struct judge *judge, const char *driver)
{
    double max_time = judge->max_time;
    for (int attempt = 1;; attempt++) {
        struct trial trial = try_driver(judge, driver, max_time);
        const struct result *result = deciding_result(judge, &trial.run);
        if (!result || result->verdict != VERDICT_UNSURE || attempt == ATTEMPTS)
            return trial;
        max_time *= TIME_FACTOR;
        printf("  unsure; trying again for up to %g s\n", max_time);
        trial_free(&trial);
    }
}

static char *learn_slowdown(struct judge *judge, const char *bad_driver)
{
    struct trial trial = compare_until_sure(judge, bad_driver);
    if (trial.problem)
        die("cannot compare the bad commit with the good one: %s", trial.problem);
    const struct result *result = most_suspect(&trial.run);
    if (!result)
        die("%s neither fails nor is slower at the bad commit", judge->selection);
    if (result->verdict == VERDICT_UNSURE)
        die("cannot tell whether %s is slower at the bad commit: %s; raise --max-time",
            result->name, describe(result));
    /* Far from both ends, a verdict comes quickly, and a minor slowdown does not take the blame. */
    if (isnan(judge->threshold))
        judge->threshold = fmax(LEAST_THRESHOLD, cbrt(1 + result->change) - 1);
    char *fault = aim_at(judge, result);
    text_append(&fault, "; a commit is bad if over %.1f%% slower", 100 * judge->threshold);
    trial_free(&trial);
    return fault;
}

char *judge_learn(struct judge *judge, const char *bad_driver)
{
    char *failure = learn_failure(judge, bad_driver);
    judge->seeks_failure = failure != NULL;
    return failure ? failure : learn_slowdown(judge, bad_driver);
}

static enum mark mark_for(const struct judge *judge, const struct result *result)
{
    if (judge->seeks_failure && result->status != STATUS_SKIP)
        return status_is_faulty(result->status) ? MARK_BAD : MARK_GOOD;
    if (result->verdict == VERDICT_SLOWER)
        return MARK_BAD;
    if (result->verdict == VERDICT_SAME || result->verdict == VERDICT_FASTER)
        return MARK_GOOD;
    return MARK_SKIP;
}

struct judgement judge_driver(const struct judge *judge, const char *driver)
{
    struct trial trial =
        judge->seeks_failure ? try_driver(judge, driver, 0) : compare_until_sure(judge, driver);
    const struct result *result = deciding_result(judge, &trial.run);
    struct judgement judgement = {.mark = MARK_SKIP};
    if (result)
        judgement = (struct judgement){mark_for(judge, result), describe(result)};
    else
        judgement.reason = text_copy(trial.problem ? trial.problem : "it gave no result");
    trial_free(&trial);
    return judgement;
}
