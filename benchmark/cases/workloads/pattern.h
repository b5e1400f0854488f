/* Large inputs that are cheap to make and to check: a tile of random 32-bit values, repeated.
 * The tile stays in the cache, so no second copy of the data exists; its length is prime, so no
 * wrong pitch or offset of a likely size lands on equal values. */
#ifndef CLAFOUTIS_PATTERN_H
#define CLAFOUTIS_PATTERN_H

#include "utests/utest_helper.h"

enum { TILE_LENGTH = 16381, TILE_BYTES = TILE_LENGTH * 4 };

/* Each holds the first `bytes` of the repeated tile. Buffers are filled, and checked, through
 * copies on the device, so a driver cannot get by with data that never left the host. */
void pattern_fill(void *memory, const void *tile, size_t bytes);
void *pattern_host(const void *tile, size_t bytes);
cl_mem pattern_buffer(const void *tile, size_t bytes);

/* Much faster than an assertion on each element, which can then be left to describe a mismatch. */
bool pattern_matches(const void *memory, const void *tile, size_t bytes);

/* Packed rows, whose contents start `pitch` bytes apart in the pattern. */
struct pattern_rows {
    size_t bytes, count, pitch;
};

void pattern_assert_host(const void *memory, const void *tile, struct pattern_rows rows);
void pattern_assert_buffer(cl_mem buffer, const void *tile, struct pattern_rows rows);
void pattern_assert_image(cl_mem image, const void *tile, size_t pitch);

#define pattern_buffer(...) OCL_AT(pattern_buffer(__VA_ARGS__))
#define pattern_assert_host(...) OCL_AT(pattern_assert_host(__VA_ARGS__))
#define pattern_assert_buffer(...) OCL_AT(pattern_assert_buffer(__VA_ARGS__))
#define pattern_assert_image(...) OCL_AT(pattern_assert_image(__VA_ARGS__))

#endif
