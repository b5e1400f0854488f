/* Local arrays: their layout, narrow elements, and pointers into them. */
#include "twin.h"

/* Odd sizes of every alignment, which must not overlap. */
__kernel void side_by_side(__global uint *out, __global const uint *in)
{
    local uchar bytes[13];
    local widest wides[13];
    local ushort halves[13];
    local uchar flag;
    local uint words[13];
    const uint l = item(), x = random_input(in), high = 8 * (sizeof(widest) - sizeof(uint));
    bytes[l] = x;
    wides[l] = (widest)x << high | x;
    halves[l] = x >> 8;
    words[l] = ~x;
    if (l == in[12])
        flag = x >> 24;
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint other = 12 - l;
    out[slot()] = mixed(mixed(bytes[other], halves[other]), words[other]) + flag +
                  mixed(wides[other] >> high, wides[other]);
}

/* Four work-items write to each word at once. */
__kernel void bytes_of_one_word(__global uint *out, __global const uint *in)
{
    local uint words[16];
    ((__local uchar *)words)[(item() * in[5]) % items()] = random_input(in);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[slot()] = words[item() / 4];
}

__kernel void pointer_to_either(__global uint *out, __global const uint *in)
{
    local uint even[16], odd[16];
    const uint l = item();
    __local uint *mine = (l & 1) ? odd : even, *other_end = ((l & 1) ? even : odd) + 16;
    mine[l / 2] = slot();
    barrier(CLK_LOCAL_MEM_FENCE);
    out[slot()] = mixed(other_end[-1 - (int)in[l / 2]], &mine[in[l / 2]] - mine);
}

/* The addresses are constant expressions. */
__kernel void constant_indices(__global uint *out, __global const uint *in)
{
    local uint grid[3][5];
    if (item() == 1) {
        grid[0][0] = slot();
        grid[1][4] = 20;
        grid[2][3] = in[30];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    __local uint *corner = (item() & 1) ? &grid[1][4] : &grid[2][3];
    out[slot()] = mixed(grid[0][0], *corner) + ((__local uchar *)grid)[36];
}

/* Half of what every device has. */
__kernel void sixteen_kilobytes(__global uint *out, __global const uint *in)
{
    local uint s[4096];
    for (uint i = item(); i < 4096; i += items())
        s[i] = i * in[7] + get_group_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = item(); i < 4096; i += items())
        out[slot()] = mixed(out[slot()], s[4095 - i]);
}
