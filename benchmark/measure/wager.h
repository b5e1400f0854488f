/* Rules out values of a change by betting against them, pair after pair. The pairs scatter
 * symmetrically about the true value, so every bet against that one is fair. Fair bets multiply a
 * purse by 20 at most 1 time in 20, however long they go on (Ville's inequality). So this test may
 * be asked after every pair. */
#ifndef CLAFOUTIS_MEASURE_WAGER_H
#define CLAFOUTIS_MEASURE_WAGER_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_PAIRS = 300 };

/* Where a change is claimed to lie, seen from a value. */
enum direction { BELOW = -1, ABOVE = 1 };

struct wager {
    double band;    /* the distance from the truth that the bets are sized for */
    double scatter; /* of the differences so far; roughly their standard deviation */
    double differences[MAX_PAIRS], steepness[MAX_PAIRS];
    size_t count, next_survey;
};

void wager_start(struct wager *wager, double band);
void wager_add(struct wager *wager, double difference);
/* Whether the change is shown to lie in that direction of `value`. */
bool wager_shows(const struct wager *wager, enum direction direction, double value);
/* The tightest value for which wager_shows holds, given a `shown` one for which it does. */
double wager_bound(const struct wager *wager, enum direction direction, double shown);

#endif
