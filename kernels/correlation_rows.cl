/* The CPU-style kernel: one work-item for each row of the output. */
#include "correlation_band.cl"

__kernel void correlate(__global const float4 *base, __global const float4 *mask,
                        __global float *out, int n, int pitch, int first_row, int end_row)
{
    const int oy = get_global_id(0);
    if (oy >= n / 2)
        return;

    for (int ox = 0; ox < n / 2; ox++) {
        float4 sum = 0;
        for (int r = first_row; r < min(end_row, n - oy); r++)
            for (int c = 0; c < n - ox; c++)
                sum += base[(oy + r) * pitch + ox + c] * mask[r * pitch + c];
        add_to_output(out, n, oy, ox, first_row, sum_of_channels(sum));
    }
}
