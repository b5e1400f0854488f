/* The worker's side of OCL_MEASURE. */
#ifndef CLAFOUTIS_WORKER_TIMING_H
#define CLAFOUTIS_WORKER_TIMING_H

#include "messages.h"

/* Whoever decides what to time. */
struct pacer {
    struct batch (*next_batch)(const struct sample *sample);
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
