/* Each work-item takes a slot of its own, so that wrong or repeated IDs cannot hide each other. */

typedef struct {
    ulong global_id, global_size, offset, local_id, local_size, group_id, groups;
} axis;

typedef struct {
    ulong dimensions;
    axis axes[3];
} report;

#define AXIS(d)                                                                                    \
    (axis){get_global_id(d),  get_global_size(d), get_global_offset(d), get_local_id(d),           \
           get_local_size(d), get_group_id(d),    get_num_groups(d)}

kernel void runtime_ndrange(global report *reports, global uint *count, uint capacity)
{
    const uint slot = atomic_inc(count);
    if (slot < capacity)
        reports[slot] = (report){get_work_dim(), {AXIS(0), AXIS(1), AXIS(2)}};
}

kernel void axes_in_a_loop(global report *reports, global uint *count, uint capacity)
{
    const uint slot = atomic_inc(count);
    if (slot >= capacity)
        return;
    reports[slot].dimensions = get_work_dim();
    for (uint d = 0; d < 3; d++)
        reports[slot].axes[d] = AXIS(d);
}
