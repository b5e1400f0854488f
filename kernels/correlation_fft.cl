/* Correlation through the frequency domain, in three kernels. A group works on LINES rows or
 * columns at once, one to a part of its vectors.
 *
 * A pixel is two complex numbers, r + ig and b + ia, because the real part of z * conj(w) is a dot
 * product. The base's two and the mask's two make four lanes. The output is the real part of the
 * forward transform of conj(BASE) * MASK, so no kernel needs an inverse transform or natural order.
 *
 * A line of SIZE * SLICES points that local memory cannot hold is transformed a slice at a time.
 * Slice s has every SLICES-th frequency from s on. It is the transform of SIZE points, each the sum
 * of every SIZE-th point t of the line times root^(s * t). The way back adds up the slices. */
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

#define FOR_EACH_SLICE(slice) _Pragma("unroll 1") for (uint slice = 0; slice < SLICES; slice++)
/* Visits the points of a line, below `end`, that fall on this point of a slice. */
#define FOR_EACH_FOLDED(t, point, end)                                                             \
    for (uint fold = 0, t = (point); fold < SLICES && t < (end); fold++, t += SIZE)

INLINE float2 turn(__global const float2 *roots, uint slice, uint t)
{
    return roots[slice * t % (SIZE * SLICES)];
}

INLINE void end_slice(void)
{
    if (SLICES > 1)
        barrier(CLK_LOCAL_MEM_FENCE);
}

/* Both `spectra` and `products` are stored column by column. */
KERNEL void transform_rows(__global const float4 *base, __global const float4 *mask,
                           __global float4 *spectra, __global const float2 *roots, uint n)
{
    __local WIDE halves[2][HALF_LENGTH];
    __local WIDE *re = halves[0], *im = halves[1];
    const uint top = get_group_id(0) * LINES, own = get_local_id(0) % 2;

    FOR_EACH_SLICE(slice) {
        FOR_EACH_PART(point, line) {
            const uint y = top + line;
            float4 real = 0, imaginary = 0;
            FOR_EACH_FOLDED(x, point, y < n ? n : 0) {
                const float8 pixels = (float8)(base[y * n + x], mask[y * n + x]);
                const float2 w = turn(roots, slice, x);
                real = SLICES == 1 ? pixels.even : real + pixels.even * w.x - pixels.odd * w.y;
                imaginary =
                    SLICES == 1 ? pixels.odd : imaginary + pixels.even * w.y + pixels.odd * w.x;
            }
            PART(float4, re, point, line) = real;
            PART(float4, im, point, line) = imaginary;
        }
        transform_scrambling_wide(re, im, roots);
        FOR_EACH_HALF(k, line) {
            if (top + line < n)
                spectra[2 * ((slice * SIZE + k) * n + top + line) + own] =
                    PART(float4, halves[own], k, line);
        }
        end_slice();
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

    FOR_EACH_SLICE(slice) {
        FOR_EACH_HALF(point, line) {
            float4 sum = 0;
            FOR_EACH_FOLDED(y, point, n) {
                __global const float4 *both = spectra + 2 * ((left + line) * n + y);
                const float2 w = turn(roots, slice, y);
                sum = SLICES == 1 ? both[own]
                                  : sum + both[own] * w.x + both[1 - own] * (own ? w.y : -w.y);
            }
            PART(float4, halves[own], point, line) = sum;
        }
        transform_scrambling_wide(re, im, roots);
        FOR_EACH_PART(k, line) {
            const float4 a = PART(float4, re, k, line), b = PART(float4, im, k, line);
            const float2 real = a.lo * a.hi + b.lo * b.hi, imaginary = a.lo * b.hi - b.lo * a.hi;
            PART(float, product_re, k, line) = real.x + real.y;
            PART(float, product_im, k, line) = imaginary.x + imaginary.y;
        }
        transform_unscrambling_narrow(product_re, product_im, roots);
        FOR_EACH_PART(point, line) {
            const float a = PART(float, product_re, point, line);
            const float b = PART(float, product_im, point, line);
            FOR_EACH_FOLDED(oy, point, side) {
                __global float2 *sum = products + (left + line) * side + oy;
                const float2 w = turn(roots, slice, oy);
                *sum = slice == 0 ? (float2)(a, b)
                                  : *sum + (float2)(a * w.x - b * w.y, a * w.y + b * w.x);
            }
        }
        end_slice();
    }
}

KERNEL void finish_rows(__global const float2 *products, __global float *out,
                        __global const float2 *roots, uint n)
{
    __local NARROW re[SIZE], im[SIZE];
    const uint top = get_group_id(0) * LINES, side = n / 2;
    const float scale = 1.0f / (SIZE * SLICES) / (SIZE * SLICES);

    FOR_EACH_SLICE(slice) {
        FOR_EACH_PART(k, line) {
            const float2 point =
                top + line < side ? products[(slice * SIZE + k) * side + top + line] : 0;
            PART(float, re, k, line) = point.x;
            PART(float, im, k, line) = point.y;
        }
        transform_unscrambling_narrow(re, im, roots);
        FOR_EACH_PART(point, line) {
            const float a = PART(float, re, point, line), b = PART(float, im, point, line);
            FOR_EACH_FOLDED(ox, point, top + line < side ? side : 0) {
                __global float *sum = out + (top + line) * side + ox;
                const float2 w = turn(roots, slice, ox);
                *sum = slice == 0 ? a * scale : *sum + (a * w.x - b * w.y) * scale;
            }
        }
        end_slice();
    }
}
