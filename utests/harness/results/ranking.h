/* Ranks methods: the variants of one case that have the same parameters. */
#ifndef CLAFOUTIS_RESULTS_RANKING_H
#define CLAFOUTIS_RESULTS_RANKING_H

#include "result.h"

/* For each result, how many times slower it is than the fastest of its rivals, or NaN if it has
 * none. To be freed. */
double *ratios_to_fastest(const struct result *results, size_t count);

#endif
