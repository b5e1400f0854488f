/* CHAINS sums, each of which takes its next four bytes from its neighbour, so that no step can be
 * left out or merged with another. The host defines ADD_DOT as one of these four. */
#define BY_HAND(sum, a, b) sum + dot_by_hand(as_char4(a), as_char4(b))
#define VECTOR(sum, a, b) sum + dot(as_char4(a), as_char4(b))
#define PACKED(sum, a, b) sum + dot_4x8packed_ss_int(as_uint(a), as_uint(b))
#define SATURATING(sum, a, b) dot_acc_sat_4x8packed_ss_int(as_uint(a), as_uint(b), sum)

int dot_by_hand(char4 a, char4 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

kernel void codegen_dot_product(global const int *starts, global uint *out, int weights)
{
    const int start = starts[get_global_id(0) % DISTINCT_ITEMS];
    int sums[CHAINS];
    uint total = 0;

#pragma unroll
    for (int i = 0; i < CHAINS; i++)
        sums[i] = start * (i + 1);
#pragma unroll 8
    for (int step = 0; step < STEPS; step++) {
#pragma unroll
        for (int i = 0; i < CHAINS; i++)
            sums[i] = ADD_DOT(sums[i], sums[(i + 1) % CHAINS], weights);
    }
#pragma unroll
    for (int i = 0; i < CHAINS; i++)
        total += sums[i];
    out[get_global_id(0)] = total;
}
