/* Barriers in loops, and loops between barriers. */
#include "twin.h"

/* Mixes each item's value with that of the item `distance` places on. */
static uint passed_on(__local uint *s, uint value, uint distance)
{
    s[item()] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    value = mixed(value, s[(item() + distance) % items()]);
    barrier(CLK_LOCAL_MEM_FENCE);
    return value;
}

__kernel void reduction(__global uint *out, __global const uint *in)
{
    local uint s[256];
    const uint l = item();
    s[l] = random_input(in);
    for (uint stride = items() / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l < stride)
            s[l] += s[l + stride];
    }
    out[slot()] = s[l];
}

__kernel void prefix_sum(__global uint *out, __global const uint *in)
{
    local uint first[64], second[64];
    __local uint *from = first, *to = second;
    const uint l = item();
    from[l] = random_input(in);
    for (uint distance = 1; distance < items(); distance *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        to[l] = from[l] + (l >= distance ? from[l - distance] : 0);
        __local uint *spent = from;
        from = to;
        to = spent;
    }
    out[slot()] = from[l];
}

__kernel void bitonic_sort(__global uint *out, __global const uint *in)
{
    local uint s[64];
    const uint l = item();
    s[l] = random_input(in);
    for (uint run = 2; run <= items(); run *= 2)
        for (uint gap = run / 2; gap > 0; gap /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            const uint other = l ^ gap;
            if (other > l && (s[l] > s[other]) == !(l & run)) {
                const uint mine = s[l];
                s[l] = s[other];
                s[other] = mine;
            }
        }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[slot()] = s[l];
}

/* The first group makes no trip at all. */
__kernel void trips_by_group(__global uint *out, __global const uint *in)
{
    local uint s[64];
    uint value = slot();
    for (uint i = 0; i < in[get_group_id(0)]; i++)
        value = passed_on(s, value, i + 1);
    out[slot()] = value;
}

/* The counter differs among the items; the number of trips does not. */
__kernel void counter_by_item(__global uint *out, __global const uint *in)
{
    local uint s[64];
    uint value = 0, i;
    for (i = item(); i < in[3] * items(); i += items())
        value = passed_on(s, value + i, 1);
    out[slot()] = value + i;
}

__kernel void break_between_barriers(__global uint *out, __global const uint *in)
{
    local uint s[64];
    uint value = slot();
    for (uint i = 0; i < in[9]; i++) {
        s[item()] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
        value = mixed(value, s[item() ^ 1]);
        if (i == get_group_id(0))
            break;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[slot()] = value;
}

__kernel void untaken_break(__global uint *out, __global const uint *in)
{
    const uint l = item();
    for (uint i = 0; i < in[2]; i++) {
        barrier(CLK_GLOBAL_MEM_FENCE);
        if (l < in[3]) {
            if (l >= in[100])
                break;
            out[slot()] += 1;
        }
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}

__kernel void some_items_continue(__global uint *out, __global const uint *in)
{
    local uint s[64];
    uint value = slot();
    for (uint i = 0; i < in[4]; i++) {
        value = passed_on(s, value, 3);
        if ((item() + i) % in[3] == 0)
            continue;
        out[slot()] += value;
    }
}

/* Whole groups skip the barrier; in the others, a guard follows it. */
__kernel void whole_group_continues(__global uint *out, __global const uint *in)
{
    local uint s[4];
    const uint l = get_local_id(0);
    uint value = l;
    s[l] = slot();
    for (uint i = 0; i <= in[1]; i++) {
        if (get_group_id(0) <= in[0])
            continue;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l == in[3])
            value = mixed(value, s[l ^ 3]);
    }
    out[slot()] = value;
}

/* Some items return after the loop's last barrier; the others leave it by its condition. */
__kernel void return_in_last_trip(__global uint *out, __global const uint *in)
{
    for (uint i = 0; i <= in[0]; i++) {
        barrier(CLK_GLOBAL_MEM_FENCE);
        if (get_local_id(0) % 3 <= in[0])
            return;
    }
    out[slot()] = 1;
}

/* The guard holds for every item. The value must be that from before the array changes. */
__kernel void private_load_under_guard(__global uint *out, __global const uint *in)
{
    const size_t l = get_local_id(0);
    uint value = slot(), own[4] = {1, 2, 3, 4};
    for (uint i = 0; i <= in[0]; i++)
        if (l % 3 < in[4]) {
            barrier(CLK_GLOBAL_MEM_FENCE);
            value = own[l / 2 % 4];
            if (get_group_id(0) < 1)
                return;
            own[l % 4] = mixed(own[l % 4], l + i);
        }
    out[slot()] = value;
}

__kernel void return_from_nest(__global uint *out, __global const uint *in)
{
    local uint s[64];
    uint value = slot();
    for (uint i = 0; i < in[2]; i++)
        for (uint j = 0; j < in[3]; j++) {
            out[slot()] = value = passed_on(s, value, j + 1);
            if (i == get_group_id(0) && j == 1)
                return;
        }
    out[slot()] += 1;
}

/* The group decides through local memory when to stop. */
__kernel void until_all_agree(__global uint *out, __global const uint *in)
{
    local uint busy;
    uint left = slot() % in[11], rounds = 0;
    do {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item() == 0)
            busy = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (left > 0)
            atomic_add(&busy, left--);
        barrier(CLK_LOCAL_MEM_FENCE);
    } while (++rounds < 100 && busy > 0);
    out[slot()] = rounds;
}

__kernel void uneven_inner_loop(__global uint *out, __global const uint *in)
{
    local uint s[64];
    uint value = slot();
    for (uint i = 0; i < in[3]; i++) {
        uint j = 0;
        for (; j < (item() + i) % 4; j++)
            value = mixed(value, in[j]);
        value = passed_on(s, value, 1) + j;
    }
    out[slot()] = value;
}

/* The loop's bound is the same for all, but only some items reach it. */
__kernel void even_loop_under_guard(__global uint *out, __global const uint *in)
{
    local uint s[64];
    s[item()] = slot();
    barrier(CLK_LOCAL_MEM_FENCE);
    uint value = 1;
    if (item() % in[3] == 1)
        for (uint i = 0; i < in[6]; i++)
            value = mixed(value, s[i]);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[slot()] = value;
}

static void add_second_to_all(uint *values, uint count)
{
    for (uint i = 0; i < count; i++)
        values[i] += values[1];
}

__attribute__((noinline)) static void raise_by_item(uint *values, const uint *addends)
{
    for (uint i = 0; i < 3; i++)
        values[i] += 6;
    if (item() % 3 == 0)
        for (uint i = 0; i < 3; i++)
            values[i] += addends[i] % (values[1] | 1);
}

/* After the barrier, whole groups and then single work-items skip loops over a private array. */
__kernel void guarded_array_loops(__global uint *out, __global const uint *in)
{
    uint values[3] = {0};
    for (uint left = (get_group_id(0) % 4 + 1) | 1; left > 0; left /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_group_id(0) > 0) {
            add_second_to_all(values, 3);
            raise_by_item(values, values);
        }
    }
    out[slot()] = values[0];
}
