/* What is newly broken in a result, against the result of the same name in an earlier run. */
#ifndef CLAFOUTIS_TRACK_BREAKAGE_H
#define CLAFOUTIS_TRACK_BREAKAGE_H

#include "result.h"

/* The result as a whole in the form of a check, with no name. It borrows the strings. */
struct check result_as_check(const struct result *result);

/* It borrows from the two results. */
struct breakage {
    enum status was;
    struct check now; /* has no name if it is the result as a whole */
    bool vanished;    /* a check that passed was not made at all; `now` is a skip */
};

/* What the two runs have in common. */
struct common_ground {
    bool same_cases;   /* one release wrote both, so only the driver can have lost a check */
    bool faults_known; /* the later run had expectations, so its failures are unlisted ones */
};

/* Finds the first thing that passed and no longer does, or that fails and did not fail so before.
 */
bool breakage_find(const struct result *before, const struct result *after,
                   struct common_ground ground, struct breakage *found);

/* "check float4: was pass, now fail: ...", to be freed. */
char *breakage_describe(const struct breakage *breakage);

#endif
