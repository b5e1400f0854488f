/* Conditions and early returns around barriers. Every barrier is met by a whole group or by none
 * of it, though the compiler often cannot tell. */
#include "twin.h"

__kernel void untaken_return(__global uint *out, __global const uint *in)
{
    const size_t l = get_local_id(0);
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (l < in[3]) {
        if (l >= in[100])
            return;
        out[slot()] = 1;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
}

/* Only the second work-item enters the guard, and its value lives on across the barrier. */
__kernel void untaken_return_in_one_item(__global uint *out, __global const uint *in)
{
    const uint l = get_local_id(0);
    uint value = 7 * l + 1;
    if (l == 1) {
        if (value <= in[3])
            return;
        value = 3 * value + slot();
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[slot()] = value;
}

__kernel void untaken_return_first(__global uint *out, __global const uint *in)
{
    local uint s[64];
    const uint l = item();
    if (l >= in[100])
        return;
    s[l] = slot();
    barrier(CLK_LOCAL_MEM_FENCE);
    out[slot()] = s[items() - 1 - l];
}

__kernel void return_after_last_barrier(__global uint *out, __global const uint *in)
{
    local uint s[64];
    const uint l = item();
    s[l] = slot();
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l % in[3] == 0)
        return;
    out[slot()] = s[l - 1];
    if (l > in[10])
        return;
    out[slot()] += 1000;
}

__kernel void whole_group_returns(__global uint *out, __global const uint *in)
{
    local uint s[64];
    const uint l = item();
    s[l] = slot();
    barrier(CLK_LOCAL_MEM_FENCE);
    if (s[0] == items()) {
        if (l < in[3])
            out[slot()] = 1000;
        return;
    }
    const uint taken = s[items() - 1 - l];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[slot()] = taken;
}

__kernel void in_one_branch(__global uint *out, __global const uint *in)
{
    local uint s[64];
    const uint l = item();
    uint value = slot();
    if (get_group_id(0) != in[1]) {
        s[l] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
        value += s[items() - 1 - l] * 100;
    }
    if (l % in[3] == 1)
        value += 7;
    out[slot()] = value;
}

/* The guard holds for every group, and a load follows the barrier that ends its block. */
__kernel void at_end_of_branch(__global uint *out, __global const uint *in)
{
    local uint s[15];
    const uint l = get_local_id(0), group = get_group_id(0);
    if (group <= in[GROUPS]) {
        s[l] = 7 * l + 1;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    const uint value = s[l];
    barrier(CLK_LOCAL_MEM_FENCE);
    s[l] = value;
    out[15 * group + l] = 100 * group + l;
}

__kernel void in_both_branches(__global uint *out, __global const uint *in)
{
    local uint s[64];
    const uint l = item();
    uint value;
    if (get_group_id(0) == in[1]) {
        s[l] = l * 3;
        barrier(CLK_LOCAL_MEM_FENCE);
        value = s[l / 2];
    } else {
        s[items() - 1 - l] = l * 5;
        barrier(CLK_LOCAL_MEM_FENCE);
        value = s[l];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    s[l] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[slot()] = s[l ^ 1];
}

__kernel void in_switch(__global uint *out, __global const uint *in)
{
    local uint s[64];
    const uint l = item();
    uint value = slot();
    s[l] = value;
    switch (in[get_group_id(0)]) {
    case 0:
        barrier(CLK_LOCAL_MEM_FENCE);
        value += s[l ^ 1];
        /* fall through */
    case 1:
        barrier(CLK_LOCAL_MEM_FENCE);
        value = mixed(value, s[l ^ 2]);
        break;
    default:
        value *= 3;
    }
    out[slot()] = value;
}

/* The conditions depend on the work-item, but come out the same for all. */
__kernel void under_item_condition(__global uint *out, __global const uint *in)
{
    local uint s[64];
    const uint l = item();
    uint value = slot();
    if (l < in[100]) {
        s[l] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l + get_group_id(0) * 100 >= in[100]) {
            value += s[l ^ 1];
            barrier(CLK_LOCAL_MEM_FENCE);
            s[l] = value;
        }
        value = mixed(value, s[l]);
    }
    out[slot()] = value;
}

/* Joining the guards would give each side a barrier of its own. */
__kernel void same_guard_on_both_sides(__global uint *out, __global const uint *in)
{
    local uint s[64];
    const uint l = item();
    const bool early = l < in[5];
    if (early)
        s[l] = slot();
    else
        s[l] = 1000 - l;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (early)
        out[slot()] = s[items() - 1 - l];
    else
        out[slot()] = s[l % 5] * 3;
}

/* Both values are constants, but which one an item holds is its own affair. */
__kernel void constant_chosen_by_guard(__global uint *out, __global const uint *in)
{
    uint value = 10;
    if (item() % in[3] == 1) {
        out[slot()] = 100;
        value = 20;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[slot()] += value;
}

__kernel void guard_on_each_dimension(__global uint *out, __global const uint *in)
{
    local uint s[64];
    const uint l = item();
    s[l] = 1;
    if (get_local_id(1) == in[1])
        s[l] += 10;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(2) == 0)
        s[items() - 1 - l] += 100;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) != 0)
        out[slot()] = s[l];
}

/* The second case is reached both through the barriers and past them. */
__kernel void in_case_that_falls_through(__global uint *out, __global const uint *in)
{
    local uint s[64];
    const size_t l = get_local_id(0);
    out += 64 * get_group_id(0);
    switch (in[get_group_id(0)]) {
    case 0:
        s[l] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l == 0)
            s[0] += s[1];
        barrier(CLK_LOCAL_MEM_FENCE);
        /* fall through */
    case 2:
        out[l] = 1;
    }
}

/* The branch without the barrier has a guard on the work-item. */
__kernel void opposite_item_guard(__global uint *out, __global const uint *in)
{
    const uint l = get_local_id(0);
    uint value = in[l];
    if (in[get_group_id(0)] < 1) {
        if (l)
            value = 0;
    } else {
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[slot()] = value;
}

/* Every group meets the barrier, and then one work-item of each goes on. */
__kernel void return_after_barrier_in_branch(__global uint *out, __global const uint *in)
{
    const uint l = get_local_id(0), group = get_group_id(0);
    if (group < GROUPS) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l != in[5])
            return;
    }
    out[slot()] = 100 + l;
}

/* Each work-item must run once, also in a group that is one column. */
__kernel void counted_after_branch(__global uint *out, __global const uint *in)
{
    if (get_group_id(0) == 0)
        barrier(CLK_LOCAL_MEM_FENCE);
    out[slot()]++;
}

/* Only the last case has a barrier, and the others end in a loop of no trips. */
__kernel void in_last_case(__global uint *out, __global const uint *in)
{
    const uint own = random_input(in);
    uint value = 0;
    switch (in[get_group_id(0)]) {
    case 0:
        value += own;
        /* fall through */
    default:
        for (uint i = 0; i != 0; i += 2)
            continue;
        break;
    case 2:
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
    out[slot()] = value;
}
