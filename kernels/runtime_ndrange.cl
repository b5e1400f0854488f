/* Each work-item takes a slot of its own, so that wrong or repeated IDs cannot hide each other. */

/* Each value is a low and a high half, since 64-bit integers are optional. */
typedef struct {
    uint2 global_id, global_size, offset, local_id, local_size, group_id, groups;
} axis;

typedef struct {
    uint2 dimensions;
    axis axes[3];
} report;

#define HALVES(value) (uint2)((uint)(value), (uint)((value) >> 16 >> 16))
#define AXIS(d)                                                                                    \
    (axis){HALVES(get_global_id(d)), HALVES(get_global_size(d)), HALVES(get_global_offset(d)),     \
           HALVES(get_local_id(d)),  HALVES(get_local_size(d)),  HALVES(get_group_id(d)),          \
           HALVES(get_num_groups(d))}

#ifdef REQUIRES_2_BY_3
__attribute__((reqd_work_group_size(2, 3, 1)))
#endif
kernel void runtime_ndrange(global report *reports, global uint *count, uint capacity)
{
    const uint slot = atomic_inc(count);
    if (slot < capacity)
        reports[slot] = (report){HALVES(get_work_dim()), {AXIS(0), AXIS(1), AXIS(2)}};
}

kernel void axes_in_a_loop(global report *reports, global uint *count, uint capacity)
{
    const uint slot = atomic_inc(count);
    if (slot >= capacity)
        return;
    reports[slot].dimensions = HALVES(get_work_dim());
    for (uint d = 0; d < 3; d++)
        reports[slot].axes[d] = AXIS(d);
}
