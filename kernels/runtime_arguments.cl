typedef struct {
    int first, second, third;
} triple;

/* WIDE is long, or int2 on a device without it. */
kernel void values(global int *out, int number, char small, WIDE wide, float4 vector, int3 three,
                   triple record)
{
    out[0] = number;
    out[1] = small;
    out[2] = as_int2(wide).y;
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
