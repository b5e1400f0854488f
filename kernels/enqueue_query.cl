#include "enqueue.h"

#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

/* The child is as large a group as its queries allow, up to 100 work-items. */
kernel void enqueue_query(global int *results)
{
    void (^const child)(void) = ^{
        if (ID == 0) {
            RESULT(actual_group_size, 0) = get_local_size(0);
#if SUB_GROUPS
            RESULT(actual_sub_group_count, 0) = get_num_sub_groups();
            RESULT(actual_sub_group_size, 0) = get_max_sub_group_size();
#endif
        }
    };
    const uint size = get_kernel_work_group_size(child), used = min(size, 100u);
    const ndrange_t range = ndrange_1D(2 * used, used);

    RESULT(group_size, 0) = size;
    RESULT(preferred_multiple, 0) = get_kernel_preferred_work_group_size_multiple(child);
#if SUB_GROUPS
    RESULT(sub_group_count, 0) = get_kernel_sub_group_count_for_ndrange(range, child);
    RESULT(sub_group_size, 0) = get_kernel_max_sub_group_size_for_ndrange(range, child);
#endif
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, range, child);
}
