/* Each work-item holds WORDS private words across a barrier, and the group fills `shared`. */
kernel void compiler_limits_together(global uint *out, local uint *shared, uint shared_words,
                                     uint step)
{
    const uint item = get_local_id(0);
    uint own[WORDS], sum = 0;
    for (uint i = 0; i < WORDS; i++)
        own[(i * step + item) % WORDS] = item + i;
    for (uint i = item; i < shared_words; i += get_local_size(0))
        shared[i] = i;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 0; i < WORDS; i++)
        sum = sum * 31 + own[(i * step + item) % WORDS];
    out[get_global_id(0)] = sum + shared[shared_words - 1 - item % shared_words];
}
