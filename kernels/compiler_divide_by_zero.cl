/* Element i is an int division if i is even, else a long one. */
kernel void compiler_divide_by_zero(global long2 *out, global const long2 *in)
{
    const size_t i = get_global_id(0);
    const long2 wide = in[i];
    const int2 narrow = (int2)(wide.x, wide.y);
    if (i % 2)
        out[i] = (long2)(wide.x / wide.y, wide.x % wide.y);
    else
        out[i] = (long2)(narrow.x / narrow.y, narrow.x % narrow.y);
}
