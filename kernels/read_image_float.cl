/* A work-item reads PIXELS pixels, a group's width apart. Where FILTER is defined the sampler is a
 * constant, for which the compiler can specialise the read; otherwise it is the last argument. */
#ifdef FILTER
constant sampler_t sampler = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | FILTER;
#define SAMPLER_ARGUMENT
#else
#define SAMPLER_ARGUMENT , sampler_t sampler
#endif

kernel void read_image_float(read_only image2d_t image, global float *out, int width,
                             int height SAMPLER_ARGUMENT)
{
    const int step = get_local_size(0);
    const int first = get_group_id(0) * step * PIXELS + get_local_id(0), y = get_global_id(1);
    float values[PIXELS];

    if (first >= width || y >= height)
        return;
    for (int i = 0; i < PIXELS; i++)
        values[i] = read_imagef(image, sampler, (float2)(first + i * step, y)).x;
    for (int i = 0; i < PIXELS; i++)
        if (first + i * step < width)
            out[(size_t)y * width + first + i * step] = values[i];
}
