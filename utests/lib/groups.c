#include "groups.h"

static size_t halved_to_fit(size_t preferred, size_t side)
{
    const size_t limit =
        OCL_QUERY(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE);

    while (preferred > ocl_max(ocl_min(limit, side), 1))
        preferred /= 2;
    return preferred;
}

size_t ocl_fit_group(size_t preferred)
{
    return halved_to_fit(preferred, ocl_max_group_sides()[0]);
}

void ocl_cover(size_t width, size_t height, size_t group_width, size_t group_height)
{
    locals[0] = ocl_fit_group(group_width);
    locals[1] =
        halved_to_fit(locals[0] * group_height, locals[0] * ocl_max_group_sides()[1]) / locals[0];
    globals[0] = ocl_round_up(width, locals[0]);
    globals[1] = ocl_round_up(height, locals[1]);
}
