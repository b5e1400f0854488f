/* The interface between the two halves of the sample program. */
#ifndef BUILDING_SAMPLE_H
#define BUILDING_SAMPLE_H

struct scale {
    uchar offset;
    uint4 factors;
};

extern constant uint primes[4];

uint scaled(uint value, struct scale scale);
uint from_mirror(local uint *room, uint offered);
kernel void stamp(global uint *out);

#endif
