#ifndef CLAFOUTIS_WORKER_RANDOM_INPUT_H
#define CLAFOUTIS_WORKER_RANDOM_INPUT_H

#include <stdint.h>

/* Gives ocl_random and rand() the sequence that belongs to this seed and variant. */
void random_input_reset(uint64_t seed, const char *name);
/* Gives ocl_random a sequence for one part of the variant, whatever ran before that part. Returns
 * the state for random_input_resume to go on from. */
uint64_t random_input_branch(const char *part);
void random_input_resume(uint64_t left);

#endif
