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
    bool has_callbacks, lacks_objects;
    char *wrong_value; /* the address of a finding's value, once its call is written */
};

void statements_add(struct replay *replay, struct step *step);

#endif
