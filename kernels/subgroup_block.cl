/* The host defines T, SUFFIX, SKEW, WIDEST, GROUP_SIZE, one of READING and WRITING, and one of IN_GLOBAL,
 * IN_LOCAL and IN_IMAGE. Each work-item has 16 elements of `own`, and each sub-group as many for each of its
 * lanes in the blocks: in a row for a buffer, and in 16 rows for an image. */
#include "group_shape.cl"

#define JOIN_NOW(a, b, c) a##b##c
#define JOIN(a, b, c) JOIN_NOW(a, b, c)

#ifdef IN_IMAGE
#define BLOCK blocks, (int2)(first_lane * sizeof(T) + SKEW, 1)
#elif defined IN_LOCAL
#define BLOCK staged + TEAM * MAX_SIZE * 16
#else
#define BLOCK blocks + first_lane * 16 + SKEW / sizeof(T)
#endif

#ifdef READING
#define ACCESS read_only
#define MOVE(n) *(global JOIN(T, n, ) *)own = JOIN(intel_sub_group_block_read, SUFFIX, n)(BLOCK)
#else
#define ACCESS write_only
#define MOVE(n) JOIN(intel_sub_group_block_write, SUFFIX, n)(BLOCK, *(global JOIN(T, n, ) *)own)
#endif

kernel void subgroup_block(global T *own, uint width,
#ifdef IN_IMAGE
                           ACCESS image2d_t blocks
#else
                           global T *blocks
#endif
)
{
    const uint first_lane = GROUP * GROUP_SIZE + TEAM * MAX_SIZE;

    own += (first_lane + LANE) * 16;
#ifdef IN_LOCAL
    local T staged[GROUP_SIZE * 16] __attribute__((aligned(16)));
    const uint in_group = LINEAR(get_local_id, get_local_size);

    blocks += GROUP * GROUP_SIZE * 16;
    for (uint i = in_group; i < GROUP_SIZE * 16; i += GROUP_SIZE)
        staged[i] = blocks[i];
    barrier(CLK_LOCAL_MEM_FENCE);
#endif

    if (width == 1)
        MOVE();
    if (width == 2)
        MOVE(2);
    if (width == 4)
        MOVE(4);
    if (width == 8)
        MOVE(8);
#if WIDEST == 16
    if (width == 16)
        MOVE(16);
#endif

#ifdef IN_LOCAL
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = in_group; i < GROUP_SIZE * 16; i += GROUP_SIZE)
        blocks[i] = staged[i];
#endif
}
