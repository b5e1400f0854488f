/* Measuring one driver. */
#ifndef CLAFOUTIS_MEASURE_SINGLE_H
#define CLAFOUTIS_MEASURE_SINGLE_H

#include "session.h"
#include "trial.h"

/* Each case in several processes, with a table once it has had enough. */
void single_run(struct session *session);

/* Records a trial of the driver under test that did not pass, after confirming a failure in a
 * fresh worker. */
void single_record_setback(struct session *session, struct job *job, const struct trial *trial);

#endif
