/* `step` is odd and WORDS a power of 2, so the second loop reads each word once. */
kernel void private_arrays(global uint *out, uint step)
{
    uint own[WORDS], sum = 0;
    for (uint i = 0; i < WORDS; i++)
        own[i] = i * step + get_local_id(0);
    barrier(CLK_GLOBAL_MEM_FENCE);
    for (uint i = 0; i < WORDS; i++)
        sum += own[i * step % WORDS];
    if (get_local_id(0) == 0)
        *out = sum;
}
