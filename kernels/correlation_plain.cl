/* The GPU-style kernel: a work-item makes OUTPUTS neighbouring outputs. Pixels beyond the right
 * edge read as zero, from a buffer's padding or an image's border. */
#include "correlation_band.cl"

#ifdef THROUGH_IMAGES
__constant sampler_t zero_border =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
#define PIXELS __read_only image2d_t
#define PIXEL(pixels, y, x) read_imagef(pixels, zero_border, (int2)(x, y))
#else
#define PIXELS __global const float4 *
#define PIXEL(pixels, y, x) pixels[(MARGIN + (y)) * pitch + (x)]
#endif

__kernel void correlate(PIXELS base, PIXELS mask, __global float *out, int n, int pitch,
                        int first_row, int end_row)
{
    const int ox = get_global_id(0) * OUTPUTS, oy = get_global_id(1);
    if (ox >= n / 2 || oy >= n / 2)
        return;

    float4 sums[OUTPUTS] = {0};
    for (int r = first_row; r < min(end_row, n - oy); r++)
        for (int c = 0; c < n - ox; c++) {
            const float4 weight = PIXEL(mask, r, c);
#pragma unroll
            for (int j = 0; j < OUTPUTS; j++)
                sums[j] += PIXEL(base, oy + r, ox + c + j) * weight;
        }

#pragma unroll
    for (int j = 0; j < OUTPUTS; j++)
        add_to_output(out, n, oy, ox + j, first_row, sum_of_channels(sums[j]));
}
