/* The failures that --fuzz has met: those that wait to be shrunk, and the findings that stand for
 * all of like cause. Start from {0}, with the session. */
#ifndef CLAFOUTIS_SUPERVISOR_FINDINGS_H
#define CLAFOUTIS_SUPERVISOR_FINDINGS_H

#include "shrinker.h"

struct bad_seed {
    struct variant variant;
    size_t device;
    struct result failure;
    size_t symptom; /* its index in `findings` */
};

struct findings {
    struct session *session;
    struct symptom *symptoms;
    struct finding_group *groups;
    size_t symptom_count, count;
};

/* Takes in an attempt that has failed. */
void findings_add(struct findings *findings, const struct attempt *attempt);
/* Hands over the failure that is most likely to be something new; with `only_new`, only if none
 * that failed in the same way has been shrunk. False if there is none. */
bool findings_take_waiting(struct findings *findings, bool only_new, struct bad_seed *seed);
/* Frees the seed. Unless it is like an earlier finding, it is recorded and gets its reproducer. */
void findings_settle(struct findings *findings, struct bad_seed *seed,
                     const struct shrinker *shrinker);
/* Takes back one whose shrinking was given up. */
void findings_put_back(struct findings *findings, struct bad_seed *seed);
/* Accounts for those that are still waiting, and frees all. */
void findings_close(struct findings *findings);

#endif
