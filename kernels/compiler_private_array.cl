/* Private arrays, with indices that the compiler cannot know. */
#include "twin.h"

static uint checksum(const uint *values, uint count)
{
    uint sum = 0;
    for (uint i = 0; i < count; i++)
        sum = mixed(sum, values[i]);
    return sum;
}

/* An initializer is applied anew on each trip, and zeros whatever it leaves out. */
__kernel void initializers(__global uint *out, __global const uint *in)
{
    for (uint i = 0; i < in[3]; i++) {
        uint partial[19] = {7, 8, [11] = 9}, table[6] = {2, 3, 5, 7, 11, 13};
        partial[(slot() + i) % 19] += 100;
        table[(slot() + i) % 6] += 100;
        out[slot()] += mixed(checksum(partial, in[19]), checksum(table, in[6]));
    }
}

__kernel void insertion_sort(__global uint *out, __global const uint *in)
{
    uint sorted[13], x = random_input(in);
    for (uint count = 0; count < in[13]; count++, x = x * 1664525 + 1) {
        uint place = count;
        for (; place > 0 && sorted[place - 1] > x; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = x;
    }
    out[slot()] = checksum(sorted, in[13]);
}

__kernel void three_dimensions(__global uint *out, __global const uint *in)
{
    const uint x = random_input(in);
    ushort box[3][5][7] = {{{0}}};
    for (uint i = 0; i < in[40]; i++)
        box[(x + i) % 3][(x / 3 + i) % 5][(x / 15 + i) % 7] = i + 1;
    for (uint i = 0; i < in[105]; i++)
        out[slot()] = mixed(out[slot()], box[i / 35][i / 7 % 5][i % 7]);
}

#ifdef HAS_INT64
/* A narrow store must leave its neighbours alone, and a narrow load must extend the right way. */
__kernel void mixed_widths(__global uint *out, __global const uint *in)
{
    const uint x = random_input(in);
    signed char bytes[7] = {-1, 2, -3, 4, -5, 6, -7};
    short halves[5] = {-300, 400, -500, 600, -700};
    long longs[3] = {-0x100000000L, 0x200000003L, -5};
    bytes[x % 7] = (int)(x >> 24) - 128;
    halves[x % 5] = (int)(x >> 16) - 32768;
    longs[x % 3] *= bytes[slot() % 7];
    for (uint i = 0; i < in[7]; i++)
        out[slot()] = mixed(out[slot()], bytes[i] + halves[i % 5] + (longs[i % 3] >> 20));
}
#endif

__kernel void pointer_to_either(__global uint *out, __global const uint *in)
{
    uint first[4] = {1, 2, 3, 4}, second[6] = {10, 20, 30, 40, 50, 60}, single = 100;
    uint *choices[3] = {first + 3, second + slot() % 6, &single};
    uint *end = (slot() & 4) ? first + 4 : second + 6;
    *choices[in[slot() % 3]] += 1000;
    end[-1 - (int)(slot() % 4)] *= 3;
    out[slot()] = mixed(checksum(first, 4), checksum(second, 6)) + single;
}

/* Compilers turn these loops into copies, of ranges that overlap. */
__kernel void shifted_in_place(__global uint *out, __global const uint *in)
{
    uint values[24];
    const uint count = in[slot() % 20];
    for (uint i = 0; i < 24; i++)
        values[i] = i + slot();
    for (uint i = 0; i < count; i++)
        values[i] = values[i + 3];
    for (uint i = count; i > 0; i--)
        values[i + 1] = values[i - 1];
    out[slot()] = checksum(values, 24);
}

/* Too large for registers, and alive across a barrier. */
__kernel void four_kilobytes(__global uint *out, __global const uint *in)
{
    uint values[1024];
    for (uint i = 0; i < 1024; i++)
        values[(i * in[5] + slot()) % 1024] = i ^ slot();
    barrier(CLK_LOCAL_MEM_FENCE);
    out[slot()] = checksum(values + slot() % 24, 1000);
}
