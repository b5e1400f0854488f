#include "clone.h"

#include "files.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

char *git_output_or_die(struct child_exit ended)
{
    if (ended.status != 0)
        die("git failed: %s", ended.output);
    return ended.output;
}

char *git_output_or_null(struct child_exit ended)
{
    if (ended.status == 0)
        return ended.output;
    free(ended.output);
    return NULL;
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

void repository_open(const char *repository)
{
    forget_git_environment();
    const struct child_exit found = TRY_GIT(repository, "rev-parse", "--git-dir");
    if (found.status != 0)
        die("cannot use %s as a git repository: %s", repository, found.output);
    free(found.output);
}

char *repository_resolve(const char *repository, const char *revision)
{
    char *commit = text_format("%s^{commit}", revision);
    char *hash =
        GIT_OR_NULL(repository, "rev-parse", "--verify", "--quiet", "--end-of-options", commit);
    free(commit);
    if (!hash)
        die("%s has no commit '%s'", repository, revision);
    return hash;
}

/* A partial clone fetches files from its remotes as it needs them, so our clone must know them
 * too, and how to reach them. */
static void copy_remote_settings(const char *repository, const char *clone)
{
    static const char wanted[] = "^(remote\\..*\\.(url|promisor|partialclonefilter)|"
                                 "(credential|http|url)\\..*|core\\.sshcommand)$";
    char *settings = GIT_OR_NULL(repository, "config", "--local", "--get-regexp", wanted);
    char *rest = settings;
    for (char *value; (value = strsep(&rest, "\n"));) {
        const char *key = strsep(&value, " ");
        free(GIT(clone, "config", "--add", "--", key, value ? value : "true"));
    }
    free(settings);
}

/* What git resolves a relative submodule URL against: the origin, else the checkout itself. */
static char *origin_url(const char *repository, const char *git_folder)
{
    char *top = GIT_OR_NULL(repository, "rev-parse", "--show-toplevel");
    if (!top)
        top = text_copy(git_folder);
    char *url = GIT_OR_NULL(repository, "remote", "get-url", "origin");
    if (!url)
        url = GIT_OR_NULL(repository, "ls-remote", "--get-url");
    if (!url)
        return top;
    const bool is_relative_path = *url != '/' && !strchr(url, ':');
    char *absolute = is_relative_path ? text_format("%s/%s", top, url) : text_copy(url);
    free(url);
    free(top);
    return absolute;
}

char *clone_create(const char *repository, const char *name)
{
    char *clone = scratch_path(name);
    folder_remove(clone);
    char *source = GIT(repository, "rev-parse", "--path-format=absolute", "--git-common-dir");
    free(GIT(".", "clone", "--quiet", "--shared", "--no-checkout", "--origin", "origin", "--",
             source, clone));
    copy_remote_settings(repository, clone);
    char *url = origin_url(repository, source);
    free(GIT(clone, "config", "--replace-all", "--", "remote.origin.url", url));
    free(url);
    free(source);
    return clone;
}
