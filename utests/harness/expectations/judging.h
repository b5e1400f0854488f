/* Holding a result against what is expected of it, check by check. */
#ifndef CLAFOUTIS_EXPECTATIONS_JUDGING_H
#define CLAFOUTIS_EXPECTATIONS_JUDGING_H

#include "expectations.h"

/* Whether each of the result's failures is listed, so that it needs no second attempt. */
bool expectations_foresee(const struct expectations *expectations, const struct result *result);
/* Marks the result's known faults, tolerated flakes, unexpected passes and lost features. */
void expectations_apply(const struct expectations *expectations, struct result *result);

/* A copy of the result's checks, in which the part outside them always has an entry. */
struct checks checks_with_outer_part(const struct result *result);
/* Whether the skip is due to this machine or this card, of which expectations say nothing. */
bool is_local_skip(const struct check *check);

#endif
