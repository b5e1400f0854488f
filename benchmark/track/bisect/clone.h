/* Clones of the driver's repository in the scratch folder, and git commands on them. */
#ifndef CLAFOUTIS_TRACK_CLONE_H
#define CLAFOUTIS_TRACK_CLONE_H

#include "child.h"

/* The user's configuration must not add hooks or signatures to what happens here. */
#define TRY_GIT(folder, ...)                                                                       \
    child_run(NULL, (const char *[]){"git", "-C", folder, "-c", "core.hooksPath=/dev/null", "-c",  \
                                     "log.showSignature=false", __VA_ARGS__, NULL})
/* The output, to be freed. Dies if git fails. */
#define GIT(folder, ...) git_output_or_die(TRY_GIT(folder, __VA_ARGS__))
/* The output, to be freed, or NULL if git fails. */
#define GIT_OR_NULL(folder, ...) git_output_or_null(TRY_GIT(folder, __VA_ARGS__))

char *git_output_or_die(struct child_exit ended);
char *git_output_or_null(struct child_exit ended);

/* Call it before any other git command. Dies unless the folder is in a git repository. */
void repository_open(const char *repository);
/* The commit's hash, to be freed. */
char *repository_resolve(const char *repository, const char *revision);

/* A new clone with nothing checked out, in place of any earlier one of that name. It borrows the
 * repository's objects, and writes nothing there. Returns its path, to be freed. */
char *clone_create(const char *repository, const char *name);

#endif
