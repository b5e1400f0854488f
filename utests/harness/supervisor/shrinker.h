/* Shrinks a generator's failing variant. It chooses the variants to try and the caller runs them,
 * so the search outlives any worker, and several can go on at once. */
#ifndef CLAFOUTIS_SUPERVISOR_SHRINKER_H
#define CLAFOUTIS_SUPERVISOR_SHRINKER_H

#include "attempt.h"
#include "parts.h"

enum shrinker_stage { STAGE_CONFIRMING, STAGE_CUTTING, STAGE_LAST_RUN, STAGE_DONE };

struct shrinker {
    enum shrinker_stage stage;
    struct variant smallest; /* that has failed */
    struct result failure;   /* of that variant */
    char *traits;
    bool is_confirmed;   /* it has failed a second time */
    bool is_smallest;    /* no one part can be dropped */
    bool is_unstable;    /* the smallest passed in a fresh worker */
    struct variant next; /* to be run, until the stage is STAGE_DONE */

    struct parts kept;
    size_t first_count;
    size_t length, end; /* of the stretch of `kept` that `next` drops */
    bool has_cut;       /* in this sweep */
    struct variant first;
    struct result first_failure;
};

struct shrinker shrinker_start(const struct variant *variant, const struct result *failure);
/* Takes in the attempt at `next`, which has ended. The first must have a fresh worker. */
void shrinker_take(struct shrinker *shrinker, const struct attempt *attempt);
/* Whether `next` may not run in the worker of the attempt that was taken in last. */
bool shrinker_needs_fresh_worker(const struct shrinker *shrinker, const struct attempt *latest);
/* Call this after each reply. A search that waited out every hang would take hours. */
void shrinker_limit_wait(const struct shrinker *shrinker, const struct attempt *attempt,
                         enum reply_kind latest);
/* Makes no further cut. */
void shrinker_stop(struct shrinker *shrinker);
/* A line for a message, to be freed: how far it was shrunk. */
char *shrinker_outcome(const struct shrinker *shrinker);
void shrinker_free(struct shrinker *shrinker);

/* For --dump: puts the smallest form of each failing generated variant in its job's place. */
void shrink_failures(struct session *session);

#endif
