/* The half of the sample program that has the kernel under test. */
#include "building_sample.h"

kernel void sample(global uint *out, struct scale scale, local uint *room)
{
    local uint own_room[16];
    const uint id = get_global_id(0);
    stamp(out);
    out[id] += scaled(from_mirror(room, id), scale) + from_mirror(own_room, primes[id % 4]);
}
