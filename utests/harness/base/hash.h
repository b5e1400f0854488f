/* Stable, non-cryptographic hashing, and seeded random numbers. */
#ifndef CLAFOUTIS_BASE_HASH_H
#define CLAFOUTIS_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)
#define RANDOM_STEP UINT64_C(0x9e3779b97f4a7c15)

/* FNV-1a. Results files store these values, so the function must not change. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length);
uint64_t hash_text(uint64_t hash, const char *text);
/* Sixteen hexadecimal digits, to be freed. */
char *hash_digits(uint64_t hash);

/* SplitMix64. */
static inline uint64_t random_mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static inline uint64_t random_next(uint64_t *state)
{
    return random_mix(*state += RANDOM_STEP);
}

/* In [0, 1). */
static inline double random_unit(uint64_t *state)
{
    return (double)(random_next(state) >> 11) * 0x1p-53;
}

/* A seed that differs from run to run. */
uint64_t random_fresh_seed(void);

#endif
