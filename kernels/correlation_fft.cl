/* Correlation through the frequency domain, in three kernels. A group works on LINES rows or
 * columns at once, one to a part of its vectors.
 *
 * A pixel is two complex numbers, r + ig and b + ia, because the real part of z * conj(w) is a dot
 * product. The base's two and the mask's two make four lanes. The output is the real part of the
 * forward transform of conj(BASE) * MASK, so no kernel needs an inverse transform or natural order.
 */
#define INLINE static inline __attribute__((always_inline))
#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP, 1, 1), vec_type_hint(WIDE)))

/* Where a point lives. The shuffle spreads strides of 8 and 64 over the banks of local memory. */
INLINE uint slot(uint point)
{
    return point ^ (point / 8 % 32);
}

#define REAL WIDE /* four floats for each line */
#define NAMED(name) name##_wide
#include "correlation_fft_passes.cl"

#define REAL NARROW /* one float for each line */
#define NAMED(name) name##_narrow
#include "correlation_fft_passes.cl"

/* One line's part of a point. */
#define PART(type, array, point, line) ((__local type *)(array))[slot(point) * LINES + (line)]

/* Visits each line of this work-item's points. */
#define FOR_EACH_PART(point, line)                                                                 \
    _Pragma("unroll 8") for (uint i = 0, point = get_local_id(0); i < SIZE / GROUP;                \
                             i++, point += GROUP)                                                  \
        _Pragma("unroll") for (uint line = 0; line < LINES; line++)

/* The same for one half of each point: even work-items take real parts, odd ones imaginary parts.
 * A pair then moves 32 adjacent bytes in one access, which is what a GPU's memory works in. */
#define FOR_EACH_HALF(point, line)                                                                 \
    _Pragma("unroll 16") for (uint i = 0, point = get_local_id(0) / 2; i < 2 * SIZE / GROUP;       \
                              i++, point += GROUP / 2)                                             \
        _Pragma("unroll") for (uint line = 0; line < LINES; line++)

/* The gap puts the two halves of a point in different banks. */
#define HALF_LENGTH (SIZE + GAP)

/* Both `spectra` and `products` are stored column by column. */
KERNEL void transform_rows(__global const float4 *base, __global const float4 *mask,
                           __global float4 *spectra, __global const float2 *roots, uint n)
{
    __local WIDE halves[2][HALF_LENGTH];
    __local WIDE *re = halves[0], *im = halves[1];
    const uint top = get_group_id(0) * LINES, own = get_local_id(0) % 2;

    FOR_EACH_PART(x, line) {
        const uint y = top + line;
        const float8 pixels = x < n && y < n ? (float8)(base[y * n + x], mask[y * n + x]) : 0;
        PART(float4, re, x, line) = pixels.even;
        PART(float4, im, x, line) = pixels.odd;
    }
    transform_scrambling_wide(re, im, roots);
    FOR_EACH_HALF(k, line) {
        if (top + line < n)
            spectra[2 * (k * n + top + line) + own] = PART(float4, halves[own], k, line);
    }
}

/* Transforms columns, multiplies the base's by the mask's, and transforms back. */
KERNEL void correlate_columns(__global const float4 *spectra, __global float2 *products,
                              __global const float2 *roots, uint n)
{
    __local WIDE halves[2][HALF_LENGTH];
    __local WIDE *re = halves[0], *im = halves[1];
    __local NARROW product_re[SIZE], product_im[SIZE];
    const uint left = get_group_id(0) * LINES, own = get_local_id(0) % 2, side = n / 2;

    FOR_EACH_HALF(y, line) {
        PART(float4, halves[own], y, line) = y < n ? spectra[2 * ((left + line) * n + y) + own] : 0;
    }
    transform_scrambling_wide(re, im, roots);
    FOR_EACH_PART(k, line) {
        const float4 a = PART(float4, re, k, line), b = PART(float4, im, k, line);
        const float2 real = a.lo * a.hi + b.lo * b.hi, imaginary = a.lo * b.hi - b.lo * a.hi;
        PART(float, product_re, k, line) = real.x + real.y;
        PART(float, product_im, k, line) = imaginary.x + imaginary.y;
    }
    transform_unscrambling_narrow(product_re, product_im, roots);
    FOR_EACH_PART(oy, line) {
        if (oy < side)
            products[(left + line) * side + oy] =
                (float2)(PART(float, product_re, oy, line), PART(float, product_im, oy, line));
    }
}

KERNEL void finish_rows(__global const float2 *products, __global float *out,
                        __global const float2 *roots, uint n)
{
    __local NARROW re[SIZE], im[SIZE];
    const uint top = get_group_id(0) * LINES, side = n / 2;

    FOR_EACH_PART(k, line) {
        const float2 point = top + line < side ? products[k * side + top + line] : 0;
        PART(float, re, k, line) = point.x;
        PART(float, im, k, line) = point.y;
    }
    transform_unscrambling_narrow(re, im, roots);
    FOR_EACH_PART(ox, line) {
        if (ox < side && top + line < side)
            out[(top + line) * side + ox] = PART(float, re, ox, line) * (1.0f / SIZE / SIZE);
    }
}
