/* The count is a size_t, to which every integer converts. */
kernel void builtin_prefetch(global const uint *in, global uint *out)
{
    const size_t i = get_global_id(0);

    prefetch(in + i, (size_t)1);
    prefetch(in + i, 1);
    prefetch(in + i, 1U);
    prefetch(in + i, (uchar)1);
    out[i] = in[i];
}
