/* The fastest direct kernel for a GPU. There are too few outputs to fill one, so the sums are split
 * too: LANES work-items share a tile of TILE_Y x 4 outputs, each walking down its own column of the
 * mask, and several groups share the strips of LANES columns. A group holds TILES tiles.
 *
 * The images come regrouped: a float4 is one channel of four neighbouring pixels, and the four
 * channels follow each other. Two loads of the base then serve all four offsets. */
#include "correlation_band.cl"

#define TILE_X 4

/* Even and odd pixels are summed apart, which spares conflicts between register banks. */
static inline __attribute__((always_inline)) void add_products(float2 sums[TILE_X], float4 left,
                                                               float4 right, float4 weights)
{
    const float pixels[] = {left.x, left.y, left.z, left.w, right.x, right.y, right.z};
#pragma unroll
    for (int j = 0; j < TILE_X; j++) {
        sums[j].x += pixels[j] * weights.x;
        sums[j].y += pixels[j + 1] * weights.y;
        sums[j].x += pixels[j + 2] * weights.z;
        sums[j].y += pixels[j + 3] * weights.w;
    }
}

/* A base row meets a window of the last TILE_Y mask rows. Unrolling by TILE_Y lets the window turn
 * without moving a register. */
static inline __attribute__((always_inline)) void walk_column(float2 sums[TILE_Y][TILE_X],
                                                              __global const float4 *b,
                                                              __global const float4 *m, int pitch,
                                                              int rows)
{
    float4 window[TILE_Y];
#pragma unroll
    for (int i = 1; i < TILE_Y; i++)
        window[TILE_Y - i] = m[-i * pitch];

#pragma unroll 1
    for (int r = 0; r < rows; r += TILE_Y) {
#pragma unroll
        for (int step = 0; step < TILE_Y; step++, b += pitch, m += pitch) {
            window[step] = *m;
            const float4 left = b[0], right = b[4];
#pragma unroll
            for (int i = 0; i < TILE_Y; i++)
                add_products(sums[i], left, right, window[(step + TILE_Y - i) % TILE_Y]);
        }
    }
}

/* `partials` holds one whole output for each group along dimension 0. */
__kernel __attribute__((reqd_work_group_size(LANES, TILES, 1))) void
correlate(__global const float4 *base, __global const float4 *mask, __global float *partials, int n,
          int pitch, int first_row, int end_row)
{
    __local float shares[TILES][TILE_Y * TILE_X][LANES + 1];
    const int lane = get_local_id(0), tile = get_local_id(1), side = n / 2;
    const int ox = get_global_id(1) * TILE_X, oy = get_global_id(2) * TILE_Y;
    float2 sums[TILE_Y][TILE_X] = {{0}};

    if (ox < side)
        for (int c = get_global_id(0); c / 4 * 4 < n - ox; c += get_global_size(0))
            walk_column(sums, base + (MARGIN + oy + first_row) * pitch + ox + c,
                        mask + (MARGIN + first_row) * pitch + c, pitch,
                        min(end_row, n - oy) - first_row);

#pragma unroll
    for (int k = 0; k < TILE_Y * TILE_X; k++)
        shares[tile][k][lane] = sums[k / TILE_X][k % TILE_X].x + sums[k / TILE_X][k % TILE_X].y;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int k = lane; k < TILE_Y * TILE_X; k += LANES) {
        float sum = 0;
        for (int other = 0; other < LANES; other++)
            sum += shares[tile][k][other];
        add_to_output(partials + get_group_id(0) * side * side, n, oy + k / TILE_X, ox + k % TILE_X,
                      first_row, sum);
    }
}

__kernel void add_partials(__global const float *partials, __global float *out, int outputs,
                           int count)
{
    const size_t i = get_global_id(0);
    if (i >= outputs)
        return;

    float sum = 0;
    for (size_t part = 0; part < count; part++)
        sum += partials[part * outputs + i];
    out[i] = sum;
}
