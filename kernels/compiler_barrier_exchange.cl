/* Work-items pass values to each other across barriers. */
#include "twin.h"

/* The load must stay ahead of the second barrier, after which its source changes. */
__kernel void rotate_in_place(__global uint *out, __global const uint *in)
{
    local uint s[32];
    const size_t l = get_local_id(0);
    s[l] = 2 * l;
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint taken = s[(l + 3) % 32];
    barrier(CLK_LOCAL_MEM_FENCE);
    s[l] = taken;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[slot()] = s[l];
}

__kernel void rotate_by_input(__global uint *out, __global const uint *in)
{
    local uint s[256];
    const uint l = item();
    s[l] = slot();
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint taken = s[(l + in[5]) % items()];
    barrier(CLK_LOCAL_MEM_FENCE);
    s[l] = taken * 3;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[slot()] = s[items() - 1 - l];
}

__kernel void rotate_in_global_memory(__global uint *out, __global const uint *in)
{
    __global uint *shared = out + get_group_id(0) * 32;
    const size_t l = get_local_id(0);
    shared[l] = 2 * l;
    barrier(CLK_GLOBAL_MEM_FENCE);
    const uint taken = shared[(l + 3) % 32];
    barrier(CLK_GLOBAL_MEM_FENCE);
    shared[l] = taken;
}

__kernel void mirror_in_place(__global uint *out, __global const uint *in)
{
    local uint s[16];
    const size_t l = get_local_id(0);
    s[l] = slot();
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint taken = s[15 - l];
    barrier(CLK_LOCAL_MEM_FENCE);
    s[l] = taken;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[slot()] = s[l];
}

/* Nothing is overwritten: only the index pattern is unusual. */
__kernel void strided_gather(__global uint *out, __global const uint *in)
{
    local uint s[64];
    const uint l = get_local_id(0);
    s[l] = slot();
    barrier(CLK_LOCAL_MEM_FENCE);
    out[slot()] = s[(l * 3) % items()];
}

__kernel void transpose_in_place(__global uint *out, __global const uint *in)
{
    local uint tile[5][6];
    const size_t x = get_local_id(0), y = get_local_id(1);
    tile[y][x] = slot();
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint taken = tile[x][y];
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[y][x] = taken;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[slot()] = tile[y][x];
}

/* Each load is the same for the whole group, yet the two differ. */
__kernel void broadcast_twice(__global uint *out, __global const uint *in)
{
    local uint message;
    if (item() == in[9])
        message = slot();
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint first = message;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item() == 0)
        message = first + 100;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[slot()] = first * 1000 + message;
}

/* The first store looks dead, and the load of the item's own element looks redundant. */
__kernel void neighbour_overwrites(__global uint *out, __global const uint *in)
{
    local uint s[64];
    const uint l = item();
    s[l] = slot();
    barrier(CLK_LOCAL_MEM_FENCE);
    s[l ^ (items() / 2 + 1)] += l * 1000;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[slot()] = s[l];
    s[l] = 0;
}

struct kept {
    uchar small;
    widest large;
};

__kernel void private_values_survive(__global uint *out, __global const uint *in)
{
    local uint s[64];
    const uint l = item(), x = random_input(in);
    const bool odd = x & 1;
    const struct kept kept = {x >> 8, WIDENED(x * x)};
    uint history[5] = {1, 2, 3, 4, 5};
    uint *chosen = &history[x % 5];
    __local uint *neighbour = &s[(l + 1) % items()];
    s[l] = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    *chosen += *neighbour;
    barrier(CLK_LOCAL_MEM_FENCE);
    s[l] = 0;
    out[slot()] = mixed(history[l % 5], *chosen) + (odd ? kept.small : NARROWED(kept.large));
}

static uint take_from(__local uint *s, uint other, uint offered)
{
    s[item()] = offered;
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint taken = s[other];
    barrier(CLK_LOCAL_MEM_FENCE);
    return taken;
}

__kernel void inside_function(__global uint *out, __global const uint *in)
{
    local uint s[64];
    const uint l = item(), first = take_from(s, l ^ 1, slot());
    out[slot()] = mixed(first, take_from(s, l / 2, take_from(s, (l * 5) % items(), first + l)));
}

__kernel void histogram(__global uint *out, __global const uint *in)
{
    local uint bins[7];
    const uint l = item();
    if (l < 7)
        bins[l] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&bins[random_input(in) % 7], l);
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint first = bins[l % 7];
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&bins[l % 3], 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[slot()] = mixed(first, bins[l % 7]);
}

/* Nothing is exchanged: the work-item itself changes the element that it has loaded. */
__kernel void own_element_changed(__global uint *out, __global const uint *in)
{
    __global uint *elements = out + 64 * get_group_id(0);
    const size_t l = get_local_id(0);
    const uint before = elements[l];
    elements[l] = before + 5;
    barrier(CLK_LOCAL_MEM_FENCE);
    elements[l] += before;
}

/* The index pattern of strided_gather, on bytes and with no barrier. */
__kernel void strided_bytes(__global uint *out, __global const uint *in)
{
    __global const uchar *bytes = (__global const uchar *)(in + NUMBERS);
    const size_t l = get_local_id(0);
    ((__global uchar *)out)[128 * get_group_id(0) + l] = bytes[(uint)(l * 5) % 128];
}
