/* The child's work-items each record their view of the range. `shape` has the offsets, the global
 * sizes and the local sizes, and `form` says how many of those three the range is given. */
void record(global uint *views)
{
    global uint *view = views + 13 * get_global_linear_id();

    *view++ = get_work_dim();
    for (uint d = 0; d < 3; d++) {
        view[d] = get_global_id(d);
        view[3 + d] = get_global_offset(d);
        view[6 + d] = get_global_size(d);
        view[9 + d] = get_local_size(d);
    }
}

#define RANGE(function, offset, size, group)                                                       \
    range = function(size);                                                                        \
    if (form == 1)                                                                                 \
        range = function(size, group);                                                             \
    if (form == 2)                                                                                 \
    range = function(offset, size, group)

kernel void enqueue_range(global uint *views, constant uint *shape, uint dimensions, uint form)
{
    const size_t offsets[] = {shape[0], shape[1], shape[2]}, sizes[] = {shape[3], shape[4], shape[5]};
    const size_t group[] = {shape[6], shape[7], shape[8]};
    ndrange_t range;

    if (dimensions == 1) {
        RANGE(ndrange_1D, offsets[0], sizes[0], group[0]);
    } else if (dimensions == 2) {
        RANGE(ndrange_2D, offsets, sizes, group);
    } else {
        RANGE(ndrange_3D, offsets, sizes, group);
    }
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, range, ^{ record(views); });
}
