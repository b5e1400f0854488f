kernel void strided_copy(global const uchar4 *source, write_only image2d_t image, int width,
                         int height, int pitch)
{
    const int x = get_global_id(0), top = get_global_id(1) * 4;

    for (int y = top; y < top + 4; y++)
        if (x < width && y < height)
            write_imageui(image, (int2)(x, y), convert_uint4(source[(size_t)y * pitch + x]));
}
