/* PIXELS: pixels a work-item, a group's width apart. */
kernel void read_image_float(read_only image2d_t image, sampler_t sampler, global float *out,
                             int width, int height)
{
    const int step = get_local_size(0);
    const int first = get_group_id(0) * step * PIXELS + get_local_id(0), y = get_global_id(1);
    float values[PIXELS];

    if (y >= height)
        return;
    for (int i = 0; i < PIXELS; i++)
        values[i] = read_imagef(image, sampler, (float2)(first + i * step, y)).x;
    for (int i = 0; i < PIXELS; i++)
        if (first + i * step < width)
            out[(size_t)y * width + first + i * step] = values[i];
}
