/* The worker's side of OCL_MEASURE. */
#ifndef CLAFOUTIS_OCL_TIMING_H
#define CLAFOUTIS_OCL_TIMING_H

#include <jansson.h>
#include <stdbool.h>

struct batch {
    size_t iterations; /* 0 ends the measurement */
    bool poison_first;
};

/* Whoever decides what to time. */
struct pacer {
    /* Takes over a sample, {"seconds": s, "phases": {name: s}}, each for one iteration; before
     * the first batch it is {}. */
    struct batch (*next_batch)(json_t *sample);
    void (*expect_iteration)(double seconds);
};

/* Without a pacer each block runs once. */
void timing_begin_case(const struct pacer *pacer);
/* Fails a case that left a block early, or a benchmark that measured nothing. */
void timing_check_case(void);

bool timing_is_repeating(void);
/* True only for a benchmark, and until its second iteration. */
bool timing_is_first_iteration(void);

#endif
