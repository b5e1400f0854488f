/* `function` is in the host's order. */
#define ASK(dimension)                                                                             \
    (function == 0   ? get_global_size(dimension)                                                  \
     : function == 1 ? get_global_id(dimension)                                                    \
     : function == 2 ? get_local_size(dimension)                                                   \
     : function == 3 ? get_local_id(dimension)                                                     \
     : function == 4 ? get_num_groups(dimension)                                                   \
     : function == 5 ? get_group_id(dimension)                                                     \
     : function == 6 ? get_global_offset(dimension)                                                \
                     : get_work_dim())

/* Each work-item records one function's answers for three dimensions: those from FIRST on, as
 * literals, and those that it reads from memory. */
kernel void builtin_work_item(global uint *results, global const uint *dimensions, uint function,
                              uint4 offset, uint4 size)
{
    const uint x = get_global_id(0) - offset.x;
    const uint y = get_global_id(1) - offset.y;
    const uint z = get_global_id(2) - offset.z;

    if (x >= size.x || y >= size.y || z >= size.z)
        return;
    results += 6 * ((z * size.y + y) * size.x + x);
    results[0] = ASK(FIRST);
    results[1] = ASK(FIRST + 1);
    results[2] = ASK(FIRST + 2);
    for (int i = 0; i < 3; i++)
        results[3 + i] = ASK(dimensions[i]);
}
