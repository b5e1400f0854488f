/* What the direct correlation kernels share. A launch covers a band of the mask's rows or strips,
 * from `first` on, and adds its sums to those of the bands before it. */

static inline void add_to_output(__global float *out, int n, int oy, int ox, int first, float sum)
{
    const int side = n / 2;
    if (oy < side && ox < side)
        out[oy * side + ox] = first == 0 ? sum : out[oy * side + ox] + sum;
}

static inline float sum_of_channels(float4 pixel)
{
    return pixel.x + pixel.y + pixel.z + pixel.w;
}
