#include "group_shape.cl"

/* ALL is sub_group_all, or nothing. SALT keeps the kernel out of the driver's cache. */
kernel void subgroup_build_time(global ushort16 *out, uint trips)
{
    ushort16 vectors[VECTORS] = {(ushort16)0};
    const ushort16 first = (ushort16)(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
    if (!ALL(trips != SALT))
        return;
    for (size_t i = 0; i < trips; i++)
        for (size_t j = 0; j < i; j++)
            vectors[j] = first;
    for (size_t i = 0; i < VECTORS; i++)
        out[get_global_id(0) * VECTORS + i] = vectors[i];
}
