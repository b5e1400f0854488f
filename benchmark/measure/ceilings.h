/* The benchmarks that bound others' rates, each measured once a run. Start from {0}. */
#ifndef CLAFOUTIS_MEASURE_CEILINGS_H
#define CLAFOUTIS_MEASURE_CEILINGS_H

#include "measurement.h"
#include "session.h"

struct ceilings {
    struct run measured;
};

/* Dies if a variant's `ceiling` names no benchmark. */
void ceilings_check_names(const struct selection *selection);
/* Gives the result its share of its variant's ceiling, if the device can run that. */
void ceilings_add_share(struct ceilings *ceilings, struct session *session, const struct job *job,
                        const struct work *work, struct result *result);
void ceilings_free(struct ceilings *ceilings);

#endif
