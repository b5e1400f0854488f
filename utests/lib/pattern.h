/* Large inputs that are cheap to make and to check: a tile of random 32-bit values, repeated.
 * The tile stays in the cache, so no second copy of the data exists; its length is prime, so no
 * wrong pitch or offset of a likely size lands on equal values. */
#ifndef CLAFOUTIS_LIB_PATTERN_H
#define CLAFOUTIS_LIB_PATTERN_H

#include "utests/utest_helper.h"

enum { OCL_TILE_LENGTH = 16381, OCL_TILE_BYTES = OCL_TILE_LENGTH * 4 };

/* Each holds the first `bytes` of the repeated tile. Buffers are filled, and checked, through
 * copies on the device, so a driver cannot get by with data that never left the host. */
void ocl_fill_pattern(void *memory, const void *tile, size_t bytes);
void *ocl_pattern_memory(const void *tile, size_t bytes);
cl_mem ocl_pattern_buffer(const void *tile, size_t bytes);

/* Packed rows, whose contents start `pitch` bytes apart in the pattern. */
struct ocl_rows {
    size_t bytes, count, pitch;
};

void ocl_assert_pattern_memory(const void *memory, const void *tile, struct ocl_rows rows);
void ocl_assert_pattern_buffer(cl_mem buffer, const void *tile, struct ocl_rows rows);
void ocl_assert_pattern_image(cl_mem image, const void *tile, size_t pitch);
/* As OCL_ASSERT_EACH_EQUAL_2D, but at the speed of memcmp. */
void ocl_assert_pattern_floats(const float *output, const float *tile, size_t width, size_t height);

#define ocl_pattern_buffer(...) OCL_AT(ocl_pattern_buffer(__VA_ARGS__))
#define ocl_assert_pattern_memory(...) OCL_AT(ocl_assert_pattern_memory(__VA_ARGS__))
#define ocl_assert_pattern_buffer(...) OCL_AT(ocl_assert_pattern_buffer(__VA_ARGS__))
#define ocl_assert_pattern_image(...) OCL_AT(ocl_assert_pattern_image(__VA_ARGS__))
#define ocl_assert_pattern_floats(...) OCL_AT(ocl_assert_pattern_floats(__VA_ARGS__))

#endif
