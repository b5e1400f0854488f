/* Kernels with each kind of argument and attribute, to ask about and to misuse. None uses an ID, so
 * a launch that should have been refused does no harm. */

typedef struct {
    int first, second, third;
} triple;

/* Stores OCL_FRESH. */
kernel void plain(global uint *out)
{
    *out = 0x5a;
}

/* WIDE has 8 bytes. */
kernel void values(global int *out, int number, char small, WIDE wide, float4 vector, int3 three,
                   triple record)
{
    *out = number + small + as_int2(wide).x + (int)vector.w + three.z + record.third;
}

kernel void spaces(global uint *restrict out, constant uint *in, local uint *first,
                   local volatile uint *second, const global uint *optional, uint words)
{
    first[*in] = second[*in] = *optional;
    barrier(CLK_LOCAL_MEM_FENCE);
    *out = first[words] + second[words];
}

#if SHAPED
kernel __attribute__((reqd_work_group_size(2, 3, 1))) void shaped(global uint *out)
{
    local uint shared[100];
    shared[out[0] % 100] = out[1];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[2] = shared[out[3] % 100];
}
#endif

#ifdef __IMAGE_SUPPORT__
kernel void pictures(read_only image2d_t from, write_only image2d_t to, sampler_t sampler)
{
    write_imageui(to, (int2)0, read_imageui(from, sampler, (int2)0));
}
#endif
