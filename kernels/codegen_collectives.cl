/* Each round gives every work-item the sum of x over its group, or with IS_SCAN over the work-items
 * up to its own. The host defines METHOD as one of these three. */
#define LOCAL_MEMORY 1
#define SUB_GROUP 2
#define WORK_GROUP 3

#if METHOD == SUB_GROUP
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
/* The driver chooses which work-items share a sub-group, so they are numbered by their places. */
#define ITEM (get_sub_group_id() * get_max_sub_group_size() + get_sub_group_local_id())
#else
#define ITEM get_local_id(0)
#endif

/* `shared` has room for two values a work-item. */
uint collect(uint x, local uint *shared)
{
#if METHOD == WORK_GROUP
    return IS_SCAN ? work_group_scan_inclusive_add(x) : work_group_reduce_add(x);
#elif METHOD == SUB_GROUP
    const uint own = IS_SCAN ? sub_group_scan_inclusive_add(x) : sub_group_reduce_add(x);
    const uint lane = get_sub_group_local_id(), lanes = get_sub_group_size();
    const uint counted = IS_SCAN ? get_sub_group_id() : get_num_sub_groups();
    uint others = 0;

    if (lane == lanes - 1)
        shared[get_sub_group_id()] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = lane; i < counted; i += lanes)
        others += shared[i];
    return sub_group_reduce_add(others) + (IS_SCAN ? own : 0);
#elif IS_SCAN
    const uint item = ITEM;

    /* The levels take turns with two halves, so one barrier each is enough. */
#pragma unroll
    for (uint distance = 1, side = 0; distance < GROUP_SIZE; distance *= 2, side ^= GROUP_SIZE) {
        shared[side + item] = x;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item >= distance)
            x += shared[side + item - distance];
    }
    return x;
#else
    const uint item = ITEM;

    shared[item] = x;
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint active = GROUP_SIZE / 2; active > 0; active /= 2) {
        if (item < active)
            shared[item] += shared[item + active];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return shared[0];
#endif
}

kernel void codegen_collectives(global const uint *starts, global uint *out)
{
    /* Rounds take turns with two arrays, so no barrier is needed between them. */
    local uint shared[2][2 * GROUP_SIZE];
    const uint item = ITEM, group = get_group_id(0);
    uint x = starts[group % DISTINCT_GROUPS * GROUP_SIZE + item];

    for (uint turn = 0; turn < ROUNDS; turn++)
        x += collect(x, shared[turn % 2]) ^ x >> 7;
    out[group * GROUP_SIZE + item] = x;
}
