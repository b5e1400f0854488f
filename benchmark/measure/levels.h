/* Reduces the samples of a pair of workers to one number a side. */
#ifndef CLAFOUTIS_MEASURE_LEVELS_H
#define CLAFOUTIS_MEASURE_LEVELS_H

#include "details.h"

struct levels {
    double tested, baseline;
};

/* Each side's typical cost, from at least one positive sample of each, which it sorts. Swapping the
 * sides swaps the answers, and the verdict's error rates rest on that. */
struct levels levels_of(struct numbers *tested, struct numbers *baseline);

#endif
