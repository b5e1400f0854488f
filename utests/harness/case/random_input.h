#ifndef CLAFOUTIS_CASE_RANDOM_INPUT_H
#define CLAFOUTIS_CASE_RANDOM_INPUT_H

#include <stdint.h>

/* Gives ocl_random and rand() the sequence that belongs to this seed and variant. */
void random_input_reset(uint64_t seed, const char *name);

#endif
