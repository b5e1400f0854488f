/* What one attempt at a benchmark measured. Start from {0}. */
#ifndef CLAFOUTIS_MEASURE_READING_H
#define CLAFOUTIS_MEASURE_READING_H

#include "facts.h"
#include "result.h"

/* The name of the variant's own figure among its phases. */
#define OWN_FIGURE ""

/* Seconds an iteration, or the value of a case that times itself. */
struct series {
    char *phase;
    struct numbers samples;
};

struct reading {
    struct {
        struct series *items;
        size_t count;
    } series;
    struct facts facts;
    struct checks checks;
    char *output;
    size_t batch;    /* iterations in a sample */
    double duration; /* with set-up and check */
    /* What a paired run plans the next pairs by; 0 if unknown. */
    double iteration_cost; /* mean seconds, with the untimed blocks */
    double cold_start;     /* a turn's first sample over its last */
};

extern const struct shape reading_shape;

/* One number for a worker's samples. */
enum statistic {
    STATISTIC_MEDIAN,
    STATISTIC_LOWER_QUARTILE, /* a disturbance only ever adds time, so this leaves most out */
    STATISTIC_MEAN            /* the only one that counts a rare stall */
};

void reading_add_sample(struct reading *reading, const char *phase, double value);
void reading_drop_samples(struct reading *reading);
/* NULL if it has none of that phase. */
const struct numbers *reading_samples(const struct reading *reading, const char *phase);
/* NaN likewise. */
double reading_statistic(const struct reading *reading, const char *phase,
                         enum statistic statistic);
void reading_free(struct reading *reading);

#endif
