/* The fastest direct kernel for a CPU. A work-item holds TILE_Y x TILE_X outputs in registers, as
 * vectors of WIDTH floats that run along the rows. One base row meets TILE_Y mask rows at TILE_X
 * offsets, so TILE_Y + TILE_X loads feed TILE_Y * TILE_X multiply-adds. */
#include "correlation_band.cl"

#define PASTE(name, width) name##width
#define WITH_WIDTH(name, width) PASTE(name, width)
#define load(address) WITH_WIDTH(vload, WIDTH)(0, address)
typedef WITH_WIDTH(float, WIDTH) lanes;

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

/* The hint keeps a compiler from widening the tile across work-items until it spills. */
__kernel __attribute__((vec_type_hint(lanes))) void
correlate(__global const float *base, __global const float *mask, __global float *out, int n,
          int pitch, int first_row, int end_row)
{
    const int ox = get_global_id(0) * TILE_X, oy = get_global_id(1) * TILE_Y;
    const ptrdiff_t row = 4 * pitch;
    lanes sums[TILE_Y][TILE_X] = {{0}};

    for (int r = first_row; r < min(end_row, n - oy); r++) {
        __global const float *b = base + (MARGIN + oy + r) * row + 4 * ox;
        __global const float *m = mask + (MARGIN + r) * row;
        for (__global const float *end = m + 4 * (n - ox); m < end; b += WIDTH, m += WIDTH) {
            lanes weights[TILE_Y];
#pragma unroll
            for (int i = 0; i < TILE_Y; i++)
                weights[i] = load(m - i * row);
#pragma unroll
            for (int j = 0; j < TILE_X; j++) {
                const lanes pixels = load(b + 4 * j);
#pragma unroll
                for (int i = 0; i < TILE_Y; i++)
                    sums[i][j] += pixels * weights[i];
            }
        }
    }

#pragma unroll
    for (int i = 0; i < TILE_Y; i++)
#pragma unroll
        for (int j = 0; j < TILE_X; j++)
            add_to_output(out, n, oy + i, ox + j, first_row, sum_of_lanes(sums[i][j]));
}
