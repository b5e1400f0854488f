/* The half of the sample program that defines what building_sample.h declares. */
#include "building_sample.h"

constant uint primes[4] = {2, 3, 5, 7};

uint scaled(uint value, struct scale scale)
{
    return value * scale.factors.w + scale.offset;
}

uint from_mirror(local uint *room, uint offered)
{
    room[get_local_id(0)] = offered;
    barrier(CLK_LOCAL_MEM_FENCE);
    return room[get_local_size(0) - 1 - get_local_id(0)];
}

kernel void stamp(global uint *out)
{
    out[get_global_id(0)] = 1000000;
}
