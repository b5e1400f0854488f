/* `sharers` neighbouring work-items, a power of two, add to the counter of the first of them. It is
 * an argument, so that the compiler cannot merge their additions. */
kernel void add_global(global uint *counters, uint sharers)
{
    const uint item = get_global_id(0);

    for (uint k = 0; k < ADDITIONS; k++)
        atomic_add(&counters[item & -sharers], item + k);
}

kernel void add_local(global uint *totals, uint sharers)
{
    local uint counters[LARGEST_GROUP];
    const uint item = get_global_id(0), own = get_local_id(0);

    counters[own] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = 0; k < ADDITIONS; k++)
        atomic_add(&counters[own & -sharers], item + k);
    barrier(CLK_LOCAL_MEM_FENCE);
    totals[item] = counters[own];
}
