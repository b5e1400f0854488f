/* Loops that hold barriers and have several ways out, which a compiler for CPUs cannot split at the
 * barriers as it does others. All work-items of a group leave together. */
#include "twin.h"

/* The cases are all that can occur, so the compiler knows that the default is never taken.
 * Oclgrind 21.10 takes it all the same, unless the kernel is built with -cl-opt-disable. */
__kernel void complete_switch(__global uint *out, __global const uint *in)
{
    local uint shared[64];
    uint value = random_input(in);
    for (uint trip = 0; trip < in[9]; trip++) {
        shared[item()] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (trip == in[3] + 4 * get_group_id(0))
            break;
        const uint other = shared[(item() + trip) % items()];
        switch (other & 3) {
        case 0:
            value += other;
            break;
        case 1:
            out[slot()] += value;
            break;
        case 2:
            value /= other >> 28 | 1;
            break;
        case 3:
            value = mixed(value, in[trip]);
            break;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[slot()] ^= value;
}

/* Each way out carries its own value, past inner loops with and without a barrier. */
__kernel void three_exits(__global uint *out, __global const uint *in)
{
    local uint shared[64];
    __global uint *const mine = &out[slot()];
    uint value = random_input(in), kept[4] = {1, 2, 3, 4};
    for (uint trip = 0;; trip++) {
        uint *const chosen = &kept[value % 4];
        for (uint step = in[1]; step < items(); step *= 4) {
            shared[item()] = value;
            barrier(CLK_LOCAL_MEM_FENCE);
            value = mixed(value, shared[(item() + step) % items()]);
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        if (get_group_id(0) == 0 && trip == in[2]) {
            *mine = mixed(*chosen, value);
            return;
        }
        for (uint i = 0; i < value % 3; i++)
            *chosen += in[i + 5];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_group_id(0) == 1 && trip == in[1]) {
            value = *chosen;
            break;
        }
        if (trip == in[3])
            break;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    *mine = mixed(value, kept[item() % 4]);
}

/* Only some trips have a barrier, so a value and an address reach their uses with and without
 * crossing it. */
__kernel void barrier_on_some_trips(__global uint *out, __global const uint *in)
{
    uint value = random_input(in), kept[4] = {1, 2, 3, 4};
    for (uint trip = 0;; trip++) {
        const uint fresh = mixed(value, in[NUMBERS + trip]);
        uint *const chosen = &kept[fresh % 4];
        if (in[NUMBERS + trip] % 4 == 1 || trip == in[2])
            barrier(CLK_GLOBAL_MEM_FENCE);
        out[slot()] += fresh;
        if (trip == in[4] + get_group_id(0))
            break;
        value = *chosen += fresh >> 3;
        if (trip == in[5])
            return;
    }
    out[slot()] ^= kept[item() % 4];
}
