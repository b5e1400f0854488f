/* The weights are 1 2 1 in each direction, and add up to 16. */
uint4 weigh(uint4 before, uint4 middle, uint4 after)
{
    return before + 2 * middle + after;
}

uint4 buffer_row(global const uchar4 *row, int x, int width)
{
    return weigh(convert_uint4(row[max(x - 1, 0)]), convert_uint4(row[x]),
                 convert_uint4(row[min(x + 1, width - 1)]));
}

kernel void blur_buffer(global const uchar4 *in, global uchar4 *out, int width, int height)
{
    const int x = get_global_id(0), y = get_global_id(1);
    const size_t pitch = width;

    if (x >= width || y >= height)
        return;
    const uint4 sum =
        weigh(buffer_row(in + max(y - 1, 0) * pitch, x, width), buffer_row(in + y * pitch, x, width),
              buffer_row(in + min(y + 1, height - 1) * pitch, x, width));
    out[y * pitch + x] = convert_uchar4((sum + 8) / 16);
}

#ifdef __IMAGE_SUPPORT__
constant sampler_t clamped =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

uint4 image_row(read_only image2d_t in, int x, int y)
{
    return weigh(read_imageui(in, clamped, (int2)(x - 1, y)), read_imageui(in, clamped, (int2)(x, y)),
                 read_imageui(in, clamped, (int2)(x + 1, y)));
}

kernel void blur_image(read_only image2d_t in, write_only image2d_t out, int width, int height)
{
    const int x = get_global_id(0), y = get_global_id(1);

    if (x >= width || y >= height)
        return;
    const uint4 sum = weigh(image_row(in, x, y - 1), image_row(in, x, y), image_row(in, x, y + 1));
    write_imageui(out, (int2)(x, y), (sum + 8) / 16);
}
#endif
