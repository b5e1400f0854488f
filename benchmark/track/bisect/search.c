#include "search.h"

#include "clone.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SHOWN_LOG_LINES = 20 };

#define SUSPECTS "refs/bisect/bad", "--not", "--glob=refs/bisect/good-*"
#define ONE_LINE "--format=%h %s"

static const char *const mark_names[] = {
    [MARK_GOOD] = "good", [MARK_BAD] = "bad", [MARK_SKIP] = "skip"};

struct search {
    const struct project *project;
    struct judge *judge;
    char *good, *bad;
    char *good_clone; /* holds the good build, and the state of git bisect */
    char *test_clone; /* where the other commits are built */
};

static char *driver_path(const struct search *search, const char *clone)
{
    return text_format("%s/%s", clone, search->project->driver);
}

/* Checks the commit out, names it and builds it. Returns NULL, or why there is no driver. */
static char *build(const struct search *search, const char *clone, const char *commit)
{
    char *driver = driver_path(search, clone), *problem = NULL;
    /* A build command that hides its failure must not leave the last commit's library to be
     * judged. An .icd file is made when configuring, and would not come back. */
    if (!text_ends_with(driver, ".icd"))
        unlink(driver);
    free(GIT(clone, "checkout", "--quiet", "--force", "--detach", commit));
    char *title = GIT(clone, "log", "-1", ONE_LINE);
    printf("Building %s\n", title);
    free(title);

    const struct child_exit ended =
        child_run(clone, (const char *[]){"/bin/sh", "-c", search->project->build, NULL});
    if (ended.status != 0)
        problem = text_format("the build exits with %d\n%s", ended.status,
                              last_lines(ended.output, SHOWN_LOG_LINES));
    else if (access(driver, F_OK) != 0)
        problem = text_format("the build does not make %s", search->project->driver);
    free(driver);
    free(ended.output);
    return problem;
}

/* Builds one end of the range, and returns the driver's path. */
static char *build_end(const struct search *search, const char *clone, const char *commit,
                       const char *which)
{
    const char *problem = build(search, clone, commit);
    if (problem)
        die("cannot use the %s commit: %s", which, problem);
    return driver_path(search, clone);
}

static struct judgement build_and_judge(struct search *search, const char *commit, enum care care)
{
    if (care == CARE_THOROUGH) {
        free(search->test_clone);
        search->test_clone = clone_create(search->project->repository, "test");
    }
    struct judgement judgement = {MARK_SKIP, build(search, search->test_clone, commit)};
    if (!judgement.reason) {
        char *driver = driver_path(search, search->test_clone);
        judgement = judge_driver(search->judge, driver, care);
        free(driver);
    }
    return judgement;
}

/* Prints the reason too. A thorough judgement builds from a clean tree. */
static enum mark judge_commit(struct search *search, const char *commit, enum care care)
{
    struct judgement judgement;
    if (text_equal(commit, search->good)) {
        puts("Trying the good build again");
        judgement = judge_driver(search->judge, search->judge->good_driver, care);
    } else {
        judgement = build_and_judge(search, commit, care);
    }
    printf("  %s: %.*s\n", mark_names[judgement.mark], (int)strcspn(judgement.reason, "\n"),
           judgement.reason);
    free(judgement.reason);
    return judgement.mark;
}

static long count_suspects(const struct search *search)
{
    char *text = GIT(search->good_clone, "rev-list", "--count", SUSPECTS);
    const long count = strtol(text, NULL, 10);
    free(text);
    return count;
}

static bool is_ancestor(const struct search *search, const char *older, const char *newer)
{
    const struct child_exit ended =
        TRY_GIT(search->good_clone, "merge-base", "--is-ancestor", older, newer);
    free(ended.output);
    return ended.status == 0;
}

/* If the good commit is on a side branch, git bisect needs the one it forked from to be good too.
 */
static void check_merge_bases(struct search *search)
{
    char *bases = GIT_OR_NULL(search->good_clone, "merge-base", "--all", search->good, search->bad);
    char *rest = bases;
    for (const char *base; (base = strsep(&rest, "\n"));)
        if (!text_equal(base, search->good) &&
            judge_commit(search, base, CARE_THOROUGH) == MARK_BAD)
            die("the fault is older than the range: %s has it, and the good commit comes after "
                "that one. Give a --good from before it",
                base);
    free(bases);
}

static _Noreturn void give_up(const struct search *search, const char *git_says)
{
    if (count_suspects(search) > 1)
        die("the commits that are left could not be judged. The first bad commit is one of:\n%s",
            GIT(search->good_clone, "log", ONE_LINE, SUSPECTS));
    die("git bisect stopped: %s", git_says);
}

/* Returns the hash of the commit that git bisect arrives at. */
static char *find_suspect(struct search *search, enum care care)
{
    const char *clone = search->good_clone;
    free(GIT(clone, "bisect", "start", "--no-checkout", search->bad, search->good, "--"));
    while (count_suspects(search) > 1) {
        char *next = GIT(clone, "rev-parse", "BISECT_HEAD");
        /* Git asks about the merge bases too, which have been checked. */
        const enum mark mark =
            is_ancestor(search, next, search->good) ? MARK_GOOD : judge_commit(search, next, care);
        const struct child_exit ended = TRY_GIT(clone, "bisect", mark_names[mark]);
        if (ended.status != 0)
            give_up(search, ended.output);
        free(ended.output);
        free(next);
    }
    return GIT(clone, "rev-parse", "refs/bisect/bad");
}

/* A file left by another commit's build, or a fault that comes and goes, can mislead the search.
 * Returns NULL if the suspect is bad and each of its parents good, and otherwise the doubt. */
static char *confirm(struct search *search, const char *suspect)
{
    puts("Confirming the commit and its parents, from clean trees");
    if (judge_commit(search, suspect, CARE_THOROUGH) != MARK_BAD)
        return text_copy("it does not show the fault when built from a clean tree");
    char *parents = GIT(search->good_clone, "log", "-1", "--format=%P", suspect);
    char *rest = parents, *doubt = NULL;
    for (const char *parent; !doubt && (parent = strsep(&rest, " ")) && *parent;) {
        const enum mark mark = judge_commit(search, parent, CARE_THOROUGH);
        if (mark != MARK_GOOD)
            doubt = text_format("its parent %s %s", parent,
                                mark == MARK_BAD ? "has the fault too" : "cannot be judged");
    }
    free(parents);
    return doubt;
}

static char *find_culprit(struct search *search)
{
    for (enum care care = CARE_QUICK;; care = CARE_THOROUGH) {
        char *suspect = find_suspect(search, care);
        char *doubt = confirm(search, suspect);
        if (!doubt)
            return suspect;
        if (care == CARE_THOROUGH)
            die("no commit can be blamed: the search led to %s, but %s", suspect, doubt);
        printf(
            "The search led to %s, but %s.\nSearching again, with a clean tree for each commit\n",
            suspect, doubt);
        free(doubt);
        free(suspect);
    }
}

void search_commits(const struct project *project, struct judge *judge)
{
    repository_open(project->repository);
    struct search search = {.project = project, .judge = judge};
    search.good = repository_resolve(project->repository, project->good);
    search.bad = repository_resolve(project->repository, project->bad);
    search.good_clone = clone_create(project->repository, "good");
    search.test_clone = clone_create(project->repository, "test");
    if (is_ancestor(&search, search.bad, search.good))
        die("the bad commit %s must come after the good one, %s", project->bad, project->good);

    judge->good_driver = build_end(&search, search.good_clone, search.good, "good");
    char *bad_driver = build_end(&search, search.test_clone, search.bad, "bad");
    char *fault = judge_learn(judge, bad_driver);
    printf("  %s\n", fault);

    check_merge_bases(&search);
    char *culprit = find_culprit(&search);
    char *title = GIT(search.good_clone, "log", "-1", "--format=%H%n%an, %as%n%s", culprit);
    printf("\nThe first %s commit for %s is %s\n", judge->seeks_failure ? "failing" : "slow",
           judge->target, title);

    char *texts[] = {search.good, search.bad, search.good_clone, search.test_clone,
                     bad_driver,  fault,      culprit,           title};
    for (size_t i = 0; i < COUNT(texts); i++)
        free(texts[i]);
}
