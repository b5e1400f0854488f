/* Loops without a counter, around helper functions that loop over private arrays. */
#include "twin.h"

/* On the device they are not static, so the compiler learns their counts only by inlining them. */
#ifndef HELPER
#define HELPER
#endif

HELPER void set_all(widest *words, widest value, widest count)
{
    for (widest i = 0; i < count; i++)
        words[i] = value;
}

HELPER void unite(const widest *first, const widest *second, widest *both, widest count)
{
    for (widest i = 0; i < count; i++)
        both[i] = first[i] | second[i];
}

__kernel void until_equal(__global uint *out, __global const uint *in)
{
    widest wanted[2] = {random_input(in), 0}, found[2] = {0, 0};
    do {
        set_all(found, 0, 2);
        unite(wanted, found, found, 2);
    } while (wanted[0] != found[0]);
    if (popcount(found[0]) + popcount(found[1]) > 3)
        atomic_inc(&out[get_group_id(0)]);
}

HELPER void halve_all(widest *words, widest count)
{
    for (widest i = 0; i < count; i++)
        words[i] /= 2;
}

__kernel void until_small(__global uint *out, __global const uint *in)
{
    widest rest[3] = {random_input(in), slot(), 77}, seen[3] = {0, 0, 0};
    for (;;) {
        unite(rest, seen, seen, 3);
        halve_all(rest, 3);
        if (rest[0] < in[200])
            break;
    }
    out[slot()] = mixed(mixed(seen[0], seen[1]), seen[2] + rest[0]);
}

HELPER uint own_place(void)
{
    return get_local_id(0);
}

__kernel void work_item_function(__global uint *out, __global const uint *in)
{
    out[slot()] = own_place() + 1;
}

HELPER void never_end(void)
{
    for (;;)
        continue;
}

/* The dimension comes from memory, and no launch takes these cases. */
__kernel void untaken_endless_case(__global uint *out, __global const uint *in)
{
    switch ((uint)get_num_groups(in[0])) {
    case GROUPS - 1:
    case GROUPS + 1:
        never_end();
        break;
    default:
        out[slot()] = 1;
    }
}
