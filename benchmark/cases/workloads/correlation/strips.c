#include "strips.h"

enum { BAND_BYTES = 256 * 1024 };

struct strips correlation_strips(size_t n, size_t vector_bytes, size_t number_bytes)
{
    const size_t width = vector_bytes / number_bytes, length = n + MAX_STRIP_TILE + MAX_STRIP_STEP;
    return (struct strips){.n = n,
                           .width = width,
                           .count = ocl_divide_up(CHANNELS * n, width),
                           .length = length,
                           .copies = ocl_divide_up(width, CHANNELS),
                           .band = ocl_divide_up(BAND_BYTES, length * vector_bytes)};
}

float *correlation_cut_into_strips(const float *image, struct strips strips, size_t copies)
{
    const size_t row = CHANNELS * strips.n;
    float *cut = ocl_alloc_zeroed(correlation_strip_numbers(strips, copies) * sizeof *cut);
    for (size_t copy = 0; copy < copies; copy++) {
        float *strip = cut + correlation_strip_numbers(strips, copy);
        for (size_t x = CHANNELS * copy; x < row; x += strips.width) {
            const size_t bytes = ocl_min(strips.width, row - x) * sizeof *cut;
            for (size_t y = 0; y < strips.n; y++)
                memcpy(strip + y * strips.width, image + y * row + x, bytes);
            strip += strips.length * strips.width;
        }
    }
    return cut;
}
