/* The statements that make one recorded call again. */
#ifndef CLAFOUTIS_REPRODUCER_STATEMENTS_H
#define CLAFOUTIS_REPRODUCER_STATEMENTS_H

#include "finding.h"
#include "listing.h"

struct replay {
    struct listing listing;
    const struct trace *trace;
    const struct finding *finding;
    bool trims_sources;
    bool has_idle_callbacks;
    bool is_unfaithful;              /* something that the finding depends on was not recorded */
    char *wrong_value, *least_value; /* their addresses, once their calls are written */
};

void statements_add(struct replay *replay, struct step *step);

#endif
