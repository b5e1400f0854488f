#ifndef FUNCTION
#define FUNCTION function
#endif

/* In the host's order. */
#define ASK(dimension)                                                                             \
    (FUNCTION == 0   ? get_global_size(dimension)                                                  \
     : FUNCTION == 1 ? get_global_id(dimension)                                                    \
     : FUNCTION == 2 ? get_local_size(dimension)                                                   \
     : FUNCTION == 3 ? get_local_id(dimension)                                                     \
     : FUNCTION == 4 ? get_num_groups(dimension)                                                   \
     : FUNCTION == 5 ? get_group_id(dimension)                                                     \
     : FUNCTION == 6 ? get_global_offset(dimension)                                                \
                     : get_work_dim())

/* Each work-item records one function's answers for three dimensions: those from FIRST on, as
 * literals, or else those that it reads from memory. */
kernel void builtin_work_item(global uint *results, global const uint *dimensions, uint function,
                              uint4 offset, uint4 size)
{
    const uint x = get_global_id(0) - offset.x;
    const uint y = get_global_id(1) - offset.y;
    const uint z = get_global_id(2) - offset.z;

    if (x >= size.x || y >= size.y || z >= size.z)
        return;
    results += 3 * ((z * size.y + y) * size.x + x);
#ifdef FIRST
    results[0] = ASK(FIRST);
    results[1] = ASK(FIRST + 1);
    results[2] = ASK(FIRST + 2);
#else
    for (int i = 0; i < 3; i++)
        results[i] = ASK(dimensions[i]);
#endif
}
