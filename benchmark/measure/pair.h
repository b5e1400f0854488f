/* A worker of each side, and how the two take turns at one job. */
#ifndef CLAFOUTIS_MEASURE_PAIR_H
#define CLAFOUTIS_MEASURE_PAIR_H

#include "comparison.h"
#include "sampler.h"

struct pair {
    struct session *session;
    struct worker workers[SIDE_COUNT];
    uint64_t random; /* decides who goes first */
};

/* Makes an attempt on each side, in workers that it starts if there are none for that device. */
void pair_sample(struct pair *pair, const struct comparison *comparison,
                 struct sampler samplers[SIDE_COUNT]);
/* Lets the workers exit, if there are any. */
void pair_retire(struct pair *pair);

#endif
