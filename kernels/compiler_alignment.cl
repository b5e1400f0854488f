/* Each kernel stores where its vectors lie, among bytes that upset their alignment. The arrays
 * are used, so that they exist. WIDEST is long16, or int16 on a device without long. */
#define DECLARE(space)                                                                             \
    space uchar first[3];                                                                          \
    space WIDEST wides[2];                                                                         \
    space uchar second[5];                                                                         \
    space float3 floats[2]

#define FILL(i) (first[i] = 1, wides[i] = 2, second[i] = 3, floats[i] = 4)

#define REPORT(i)                                                                                  \
    out[get_global_id(0)] = (uint4)((size_t)&wides[i], (size_t)&floats[i],                         \
                                    first[i] + wides[i].sf + second[i] + (int)floats[i].z, 0)

kernel void in_private(global uint4 *out, uint one)
{
    DECLARE(private);
    FILL(one);
    REPORT(one);
}

kernel void in_private_across_barrier(global uint4 *out, uint one)
{
    DECLARE(private);
    FILL(one);
    barrier(CLK_LOCAL_MEM_FENCE);
    REPORT(one);
}

kernel void in_local(global uint4 *out, uint one)
{
    DECLARE(local);
    if (get_local_id(0) == 0)
        FILL(one);
    barrier(CLK_LOCAL_MEM_FENCE);
    REPORT(one);
}

kernel void in_local_argument(global uint4 *out, uint one, local uchar *first, local WIDEST *wides,
                              local uchar *second, local float3 *floats)
{
    if (get_local_id(0) == 0)
        FILL(one);
    barrier(CLK_LOCAL_MEM_FENCE);
    REPORT(one);
}

constant uchar first[3] = {0, 1};
constant WIDEST wides[2] = {(WIDEST)0, (WIDEST)2};
constant uchar second[5] = {0, 3};
constant float3 floats[2] = {(float3)0, (float3)4};

kernel void in_constant(global uint4 *out, uint one)
{
    REPORT(one);
}
