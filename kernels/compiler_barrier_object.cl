/* Private objects that stay in use across a barrier. */
#include "twin.h"

struct tagged {
    uchar tag;
    uint words[2];
};

/* A variable's alignment may exceed its size, so each work-item's copy needs padding. */
__kernel void aligned_struct(__global uint *out, __global const uint *in)
{
    struct tagged object __attribute__((aligned(32))) = {item(), {1, 2}};
    object.words[random_input(in) % 2] = random_input(in);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[slot()] = mixed(mixed(object.tag, object.words[item() % 2]), (uintptr_t)&object % 32);
}
