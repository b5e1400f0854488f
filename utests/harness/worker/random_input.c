#include "random_input.h"

#include "hash.h"
#include "utests/api/case.h"

#include <stdlib.h>
#include <string.h>

#ifdef __x86_64__
#define WIDEST_VECTORS __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define WIDEST_VECTORS
#endif

/* Words for each 64-bit key; a 32-bit counter would repeat in a large buffer. */
enum { RUN_WORDS = 1 << 16 };

static uint64_t run_seed, variant_seed, state;

void random_input_reset(uint64_t seed, const char *name)
{
    run_seed = seed;
    state = variant_seed = hash_text(random_mix(seed), name);
    srand((unsigned)random_mix(state));
}

uint64_t random_input_branch(const char *part)
{
    const uint64_t left = state;
    state = hash_text(random_mix(variant_seed), part);
    return left;
}

void random_input_resume(uint64_t left)
{
    state = left;
}

uint64_t ocl_seed(void)
{
    return run_seed;
}

uint64_t ocl_random_from(uint64_t *own_state)
{
    return random_next(own_state);
}

uint64_t ocl_random(void)
{
    return random_next(&state);
}

size_t ocl_random_below(size_t bound)
{
    return bound ? ocl_random() % bound : 0;
}

/* Each word depends only on its index, in 32-bit arithmetic, so the loops below vectorise. */
static inline uint32_t random_word(uint64_t key, uint32_t index)
{
    uint32_t bits = (index + (uint32_t)key) * 0x9e3779b1u;
    bits = (bits ^ bits >> 16 ^ (uint32_t)(key >> 32)) * 0x85ebca6bu;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    return bits ^ bits >> 16;
}

WIDEST_VECTORS static void fill_words(void *memory, uint32_t count, uint64_t key)
{
    typedef uint32_t unaligned_word __attribute__((aligned(1), may_alias));
    unaligned_word *words = memory;
#pragma omp simd
    for (uint32_t i = 0; i < count; i++)
        words[i] = random_word(key, i);
}

WIDEST_VECTORS static void fill_floats(float *floats, uint32_t count, uint64_t key)
{
#pragma omp simd
    for (uint32_t i = 0; i < count; i++)
        floats[i] = (float)(int32_t)(random_word(key, i) >> 8) * 0x1p-24f;
}

void ocl_fill_random(void *memory, size_t bytes)
{
    const size_t words = bytes / 4;
    for (size_t at = 0; at < words; at += RUN_WORDS)
        fill_words((char *)memory + 4 * at, ocl_min(RUN_WORDS, words - at), ocl_random());
    const uint64_t tail = ocl_random();
    if (bytes % 4)
        memcpy((char *)memory + 4 * words, &tail, bytes % 4);
}

void *ocl_random_bytes(size_t bytes)
{
    void *memory = ocl_alloc(bytes);
    ocl_fill_random(memory, bytes);
    return memory;
}

float *ocl_random_floats(size_t count)
{
    float *floats = ocl_alloc(count * sizeof *floats);
    for (size_t at = 0; at < count; at += RUN_WORDS)
        fill_floats(floats + at, ocl_min(RUN_WORDS, count - at), ocl_random());
    return floats;
}
