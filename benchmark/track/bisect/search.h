/* Drives git bisect, in clones of the driver's repository. */
#ifndef CLAFOUTIS_TRACK_SEARCH_H
#define CLAFOUTIS_TRACK_SEARCH_H

#include "judge.h"

struct project {
    const char *repository, *good, *bad;
    const char *build;  /* a shell command, run at the top of a clone */
    const char *driver; /* what that makes, relative to the clone */
};

/* Prints each step, then the first bad commit. Dies unless it can name just one, and confirm it. */
void search_commits(const struct project *project, struct judge *judge);

#endif
