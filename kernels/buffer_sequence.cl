/* Changes each byte of a span in a way that depends on its value and position. */
kernel void buffer_sequence(global uchar *bytes, uint offset, uint size)
{
    const uint i = get_global_id(0);

    if (i < size)
        bytes[offset + i] = bytes[offset + i] * 5 + i + 1;
}
