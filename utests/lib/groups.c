#include "groups.h"

/* One side of a group that has `others` work-items for each place along it. */
static size_t halved_to_fit(size_t preferred, int dimension, size_t others)
{
    const size_t limit =
        OCL_QUERY(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE);
    const size_t most = ocl_min(limit / others, ocl_max_group_sides()[dimension]);

    while (preferred > ocl_max(most, 1))
        preferred /= 2;
    return preferred;
}

size_t ocl_fit_group(size_t preferred)
{
    return halved_to_fit(preferred, 0, 1);
}

void ocl_cover(size_t width, size_t height, size_t group_width, size_t group_height)
{
    locals[0] = ocl_fit_group(group_width);
    locals[1] = halved_to_fit(group_height, 1, locals[0]);
    globals[0] = ocl_round_up(width, locals[0]);
    globals[1] = ocl_round_up(height, locals[1]);
}
