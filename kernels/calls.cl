/* The kernels of generated call sequences. TERM tells one build from another. */
kernel void blend(global uchar *to, uint to_offset, global const uchar *from, uint from_offset,
                  uint size)
{
    const uint i = get_global_id(0);

    if (i < size)
        to[to_offset + i] = to[to_offset + i] * 5 + from[from_offset + i] + TERM;
}

#ifdef __IMAGE_SUPPORT__
/* The same with the low byte of each pixel's red. */
kernel void blend_pixels(global uchar *to, uint to_offset, read_only image2d_t from, uint width,
                         uint size)
{
    const uint i = get_global_id(0);

    if (i < size)
        to[to_offset + i] =
            to[to_offset + i] * 5 + read_imageui(from, (int2)(i % width, i / width)).x + TERM;
}
#endif
