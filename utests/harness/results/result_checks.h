/* A result's named checks, and the status that they give it. */
#ifndef CLAFOUTIS_RESULTS_CHECKS_H
#define CLAFOUTIS_RESULTS_CHECKS_H

#include "result.h"

/* Adds a copy. */
void checks_add(struct checks *checks, const struct check *check);
/* NULL if there is none of that name. */
struct check *checks_find(const struct checks *checks, const char *name);
/* The same, but adds a missing one as a pass. */
struct check *checks_entry(struct checks *checks, const char *name);
void checks_free(struct checks *checks);
/* Turns a failure into a flake, and adds `why` to its message. */
void check_mark_flake(struct check *check, const char *why);

/* The first of those with the worst status; NULL if there are none. A pass outranks a named
 * check's skip, but not a skip of the variant itself. */
const struct check *checks_worst(const struct checks *checks);
/* Gives the result the status and message of that check. */
void result_sum_up_checks(struct result *result);

#endif
