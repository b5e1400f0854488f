/* Kernels with each kind of argument and attribute. */

typedef struct {
    int first, second, third;
} triple;

kernel void values(global int *out, int number, char small, long wide, float4 vector, int3 three,
                   triple record)
{
    out[0] = number;
    out[1] = small;
    out[2] = wide >> 32;
    out[3] = vector.w;
    out[4] = three.z;
    out[5] = record.third;
}

/* Areas that overlap, or are smaller than asked for, change the sum. */
kernel void spaces(global uint *restrict out, constant uint *in, local uint *first,
                   local volatile uint *second, const global uint *optional, uint words)
{
    uint sum = optional ? *optional : 0;
    for (uint i = 0; i < words; i++) {
        first[i] = *in + i;
        second[i] = 3 * i;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 0; i < words; i++)
        sum += first[words - 1 - i] * second[i];
    *out = sum;
}

kernel __attribute__((reqd_work_group_size(2, 3, 1))) void shaped(global uint *out)
{
    local uint shared[100];
    const size_t item = get_local_id(1) * 2 + get_local_id(0);
    for (size_t i = item; i < 100; i += 6)
        shared[i] = out[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == 0)
        out[0] = shared[out[1] % 100];
}

#ifdef __IMAGE_SUPPORT__
kernel void pictures(read_only image2d_t from, write_only image2d_t to, sampler_t sampler)
{
    write_imageui(to, (int2)0, read_imageui(from, sampler, (int2)0));
}
#endif
