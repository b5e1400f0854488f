/* Measuring one driver. */
#ifndef CLAFOUTIS_MEASURE_SINGLE_H
#define CLAFOUTIS_MEASURE_SINGLE_H

#include "session.h"

/* Each case in several workers, with a table once it has had enough. */
void single_run(struct session *session);

#endif
