/* A work-item copies PIXELS pixels, a group's width apart. PIXEL is their type in the buffer, and
 * FOUR_CHANNELS the same with four channels. */
kernel void copy_buffer_to_image(global const PIXEL *source, write_only image2d_t image, int width,
                                 int height, int pitch)
{
    const int step = get_local_size(0);
    const int first = get_group_id(0) * step * PIXELS + get_local_id(0), y = get_global_id(1);
    PIXEL pixels[PIXELS];

    if (y >= height)
        return;
    /* Every read is under way before the first write waits for one. */
    for (int i = 0; i < PIXELS; i++)
        pixels[i] = source[(size_t)y * pitch + min(first + i * step, width - 1)];
    for (int i = 0; i < PIXELS; i++)
        if (first + i * step < width)
            write_imageui(image, (int2)(first + i * step, y),
                          convert_uint4((FOUR_CHANNELS)(pixels[i])));
}
