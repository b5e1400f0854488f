#ifndef CLAFOUTIS_WORKER_ASSERTIONS_H
#define CLAFOUTIS_WORKER_ASSERTIONS_H

#include "utests/api/check.h"

/* The first wrong element and the count, until the case ends; NULL if none is wrong. */
const char *tally_problem(const struct ocl_tally *tally, size_t total);

#endif
