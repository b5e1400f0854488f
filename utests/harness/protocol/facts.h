/* What a worker learns of a benchmark while it runs. Start each from {0}. */
#ifndef CLAFOUTIS_PROTOCOL_FACTS_H
#define CLAFOUTIS_PROTOCOL_FACTS_H

#include "details.h"

struct phase {
    char *name;
    double seconds;
};

struct phases {
    struct phase *items;
    size_t count;
};

/* What OCL_MEASURE declared of one iteration, or the figure of a case that times itself. */
struct work {
    double bytes, flops, operations, items, traffic;
    char *counts;
    bool as_time;
    double value;
    char *unit; /* of `value`; NULL unless the case times itself */
};

struct facts {
    struct work work;
    struct details details; /* its kernels, launches and notes */
    struct phases phases;   /* those outside OCL_MEASURE */
    char *identity;         /* a hash of the sources and options */
};

/* One batch, with its times divided by its iterations. */
struct sample {
    size_t iterations; /* 0 before the first batch */
    double seconds;
    struct phases phases;
};

extern const struct shape work_shape, facts_shape, sample_shape, phases_shape;

/* Adds to the phase of that name, or starts it. */
void phases_add(struct phases *phases, const char *name, double seconds);

#endif
