/* Each work-item reports its launch in the slot of its place, counted from the launch's offset.
 * The host's struct is in lib/launch_report.c. */
typedef struct {
    uint id[3], global_size[3], local_size[3], value;
} report;

kernel void launch_report(global report *reports, uint scalar, uint4 vector,
                          global const uint *pointed, local uint *scratch)
{
    size_t slot = 0, place = 0;

    for (int axis = 2; axis >= 0; axis--) {
        slot = slot * get_global_size(axis) + get_global_id(axis) - get_global_offset(axis);
        place = place * get_local_size(axis) + get_local_id(axis);
    }
    for (int axis = 0; axis < 3; axis++) {
        reports[slot].id[axis] = get_global_id(axis);
        reports[slot].global_size[axis] = get_global_size(axis);
        reports[slot].local_size[axis] = get_local_size(axis);
    }
    scratch[place] = scalar + vector.x + 3 * vector.w;
    reports[slot].value = scratch[place] + *pointed;
}
