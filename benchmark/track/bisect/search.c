#include "search.h"

#include "child.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SHOWN_LOG_LINES = 20 };

/* The user's configuration must not add hooks or signatures to what happens here. */
#define TRY_GIT(folder, ...)                                                                       \
    child_run(NULL, (const char *[]){"git", "-C", folder, "-c", "core.hooksPath=/dev/null", "-c",  \
                                     "log.showSignature=false", __VA_ARGS__, NULL})
/* The output, to be freed. */
#define GIT(folder, ...) output_or_die(TRY_GIT(folder, __VA_ARGS__))
#define SUSPECTS "refs/bisect/bad", "--not", "--glob=refs/bisect/good-*"
#define ONE_LINE "--format=%h %s"

static char *output_or_die(struct outcome outcome)
{
    if (outcome.status != 0)
        die("git failed: %s", outcome.output);
    return outcome.output;
}

/* In a hook or an alias, these would aim every git command at the user's own checkout. */
static void forget_git_environment(void)
{
    char *names = GIT(".", "rev-parse", "--local-env-vars"), *rest = names;
    for (const char *name; (name = strsep(&rest, "\n"));)
        if (!text_starts_with(name, "GIT_CONFIG"))
            unsetenv(name);
    free(names);
}

static char *resolve(const char *repository, const char *revision)
{
    char *commit = text_format("%s^{commit}", revision);
    const struct outcome outcome =
        TRY_GIT(repository, "rev-parse", "--verify", "--quiet", "--end-of-options", commit);
    free(commit);
    if (outcome.status != 0)
        die("%s has no commit '%s'", repository, revision);
    return outcome.output;
}

/* The clone borrows the repository's objects, and writes nothing there. */
static char *make_clone(const char *repository, const char *name)
{
    char *folder = scratch_path(name);
    char *source = GIT(repository, "rev-parse", "--path-format=absolute", "--git-common-dir");
    free(GIT(".", "clone", "--quiet", "--shared", "--no-checkout", "--", source, folder));
    free(source);
    return folder;
}

/* Checks the commit out, names it and builds it. Returns NULL, or why there is no driver. */
static char *build(const struct project *project, const char *clone, const char *commit)
{
    char *driver = text_format("%s/%s", clone, project->driver), *problem = NULL;
    /* A build command that hides its failure must not leave the last commit's library to be
     * judged. An .icd file is made when configuring, and would not come back. */
    if (!text_ends_with(driver, ".icd"))
        unlink(driver);
    free(GIT(clone, "checkout", "--quiet", "--force", "--detach", commit));
    char *title = GIT(clone, "log", "-1", ONE_LINE);
    printf("Building %s\n", title);
    free(title);

    const struct outcome outcome =
        child_run(clone, (const char *[]){"/bin/sh", "-c", project->build, NULL});
    if (outcome.status != 0)
        problem = text_format("the build exits with %d\n%s", outcome.status,
                              last_lines(outcome.output, SHOWN_LOG_LINES));
    else if (access(driver, F_OK) != 0)
        problem = text_format("the build does not make %s", project->driver);
    free(driver);
    free(outcome.output);
    return problem;
}

/* Returns the driver's path. */
static char *build_end(const struct project *project, const char *clone, const char *commit,
                       const char *which)
{
    const char *problem = build(project, clone, commit);
    if (problem)
        die("cannot use the %s commit: %s", which, problem);
    return text_format("%s/%s", clone, project->driver);
}

static long count_suspects(const char *clone)
{
    char *text = GIT(clone, "rev-list", "--count", SUSPECTS);
    const long count = strtol(text, NULL, 10);
    free(text);
    return count;
}

static _Noreturn void give_up(const char *clone, const char *git_says)
{
    if (count_suspects(clone) > 1)
        die("the commits that are left could not be judged. The first bad commit is one of:\n%s",
            GIT(clone, "log", ONE_LINE, SUSPECTS));
    die("git bisect stopped: %s", git_says);
}

static void judge_next_commit(const struct project *project, const struct judge *judge,
                              const char *clone, const char *driver)
{
    static const char *const marks[] = {"good", "bad", "skip"};
    struct judgement judgement = {MARK_SKIP, build(project, clone, "BISECT_HEAD")};
    if (!judgement.reason)
        judgement = judge_driver(judge, driver);
    printf("  %s: %.*s\n", marks[judgement.mark], (int)strcspn(judgement.reason, "\n"),
           judgement.reason);
    free(judgement.reason);

    const struct outcome outcome = TRY_GIT(clone, "bisect", marks[judgement.mark]);
    if (outcome.status != 0)
        give_up(clone, outcome.output);
    free(outcome.output);
}

void search_commits(const struct project *project, struct judge *judge)
{
    forget_git_environment();
    const struct outcome found = TRY_GIT(project->repository, "rev-parse", "--git-dir");
    if (found.status != 0)
        die("cannot use %s as a git repository: %s", project->repository, found.output);
    free(found.output);
    char *good = resolve(project->repository, project->good);
    char *bad = resolve(project->repository, project->bad);
    char *reference = make_clone(project->repository, "good");
    char *clone = make_clone(project->repository, "test");
    const struct outcome order = TRY_GIT(clone, "merge-base", "--is-ancestor", bad, good);
    if (order.status == 0)
        die("the bad commit %s must come after the good one, %s", project->bad, project->good);
    free(order.output);

    judge->good_driver = build_end(project, reference, good, "good");
    char *driver = build_end(project, clone, bad, "bad");
    char *fault = judge_learn(judge, driver);
    printf("  %s\n", fault);

    free(GIT(clone, "bisect", "start", "--no-checkout", bad, good, "--"));
    while (count_suspects(clone) > 1)
        judge_next_commit(project, judge, clone, driver);
    char *culprit = GIT(clone, "log", "-1", "--format=%H%n%an, %as%n%s", "refs/bisect/bad");
    printf("\nThe first %s commit for %s is %s\n", judge->seeks_failure ? "failing" : "slow",
           judge->target, culprit);

    char *texts[] = {good, bad, reference, clone, driver, fault, culprit};
    for (size_t i = 0; i < COUNT(texts); i++)
        free(texts[i]);
}
