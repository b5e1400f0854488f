/* The fastest direct kernel for a CPU. The images come as upright strips, WIDTH floats wide and
 * `length` vectors long, and the base in a copy for each pixel that a strip can start at. So every
 * load is aligned. A work-item holds a column of TILE outputs in registers, and walks down the band
 * of the mask's strips from `first` up to `end`. */
#include "correlation_band.cl"

#define PASTE(name, width) name##width
#define WITH_WIDTH(name, width) PASTE(name, width)
typedef WITH_WIDTH(float, WIDTH) lanes;
#define COPIES (WIDTH / 4)

static inline float sum_of_lanes(lanes v)
{
#if WIDTH == 16
    return sum_of_channels(v.lo.lo + v.lo.hi + v.hi.lo + v.hi.hi);
#elif WIDTH == 8
    return sum_of_channels(v.lo + v.hi);
#else
    return sum_of_channels(v);
#endif
}

/* Output j pairs row y of the base with row y - j of the mask. The first rows of the base are
 * above the mask for some of the outputs; after them, each load of the mask serves STEP rows. */
static inline __attribute__((always_inline)) void
walk_strip(lanes sums[TILE], __global const lanes *b, __global const lanes *m, int rows)
{
    __global const lanes *end = b + rows;
#pragma unroll
    for (int y = 0; y < TILE - 1; y++, b++)
#pragma unroll
        for (int j = 0; j < TILE - 1; j++)
            if (j <= y)
                sums[j] += *b * m[y - j];

#pragma unroll 1
    for (; b < end; b += STEP, m += STEP)
#pragma unroll
        for (int r = 0; r < TILE + STEP - 1; r++)
#pragma unroll
            for (int y = 0; y < STEP; y++)
                if (y <= r && r - y < TILE)
                    sums[TILE - 1 + y - r] += b[y] * m[r];
}

/* The hint keeps a compiler from widening the tile across work-items until it spills. */
__kernel __attribute__((vec_type_hint(lanes))) void
correlate(__global const lanes *base, __global const lanes *mask, __global float *out, int n,
          int length, int first, int end)
{
    const int oy = get_global_id(0) * TILE, shift = get_global_id(1), copy = get_global_id(2);
    const int ox = shift * COPIES + copy, strips = (n + COPIES - 1) / COPIES;
    const int overlap = (n - ox + COPIES - 1) / COPIES;
    if (ox >= n / 2 || first >= overlap)
        return;

    lanes sums[TILE] = {0};
    for (size_t strip = first; strip < min(end, overlap); strip++)
        walk_strip(sums, base + (copy * strips + shift + strip) * length + oy,
                   mask + strip * length, n - oy);
#pragma unroll
    for (int j = 0; j < TILE; j++)
        add_to_output(out, n, oy + j, ox, first, sum_of_lanes(sums[j]));
}
