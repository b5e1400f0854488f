#ifndef CLAFOUTIS_MEASURE_PAIRED_H
#define CLAFOUTIS_MEASURE_PAIRED_H

#include "session.h"

/* Compares the driver under test with the baseline, in fresh pairs of workers, until every
 * variant has a verdict or the time is up. */
void paired_run(struct session *session);

#endif
