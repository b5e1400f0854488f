/* The layout of the fastest methods for a CPU. An image is cut into upright strips, each as wide
 * as a vector and stored from top to bottom. A step down is then the next vector in memory, so no
 * load straddles a cache line, which costs Intel's CPUs much of their rate. A step to the right may
 * be less than a vector, so the base is stored once for each pixel that a strip can start at. */
#ifndef CLAFOUTIS_CORRELATION_STRIPS_H
#define CLAFOUTIS_CORRELATION_STRIPS_H

#include "method.h"

/* A tile is a column of outputs, one to a register, and takes STRIP_STEP rows of the base at once.
 * CPUs with vectors of 64 bytes have 32 registers; the others may have only 16. */
#define STRIP_TILE(vector_bytes) ((vector_bytes) == 64 ? 21 : (vector_bytes) == 32 ? 12 : 10)
#define STRIP_STEP(vector_bytes) ((vector_bytes) == 64 ? 4 : 3)
enum { MAX_STRIP_TILE = STRIP_TILE(64), MAX_STRIP_STEP = STRIP_STEP(64) };

struct strips {
    size_t n, width; /* of the image in pixels, and of a strip in numbers */
    size_t count;    /* strips in one copy of an image */
    size_t length;   /* vectors in a strip; those below the image are zero */
    size_t copies;   /* of the base; copy i starts at the ith pixel of each row */
    size_t band;     /* so many strips of each image stay in the second-level cache */
};

struct strips correlation_strips(size_t n, size_t vector_bytes, size_t number_bytes);

static inline size_t correlation_strip_numbers(struct strips strips, size_t copies)
{
    return copies * strips.count * strips.length * strips.width;
}

float *correlation_cut_into_strips(const float *image, struct strips strips, size_t copies);

#endif
