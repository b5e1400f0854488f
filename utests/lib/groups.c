#include "groups.h"

size_t ocl_fit_group(size_t preferred)
{
    size_t limit;

    OCL_CALL(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit,
             &limit, NULL);
    while (preferred > ocl_max(limit, 1))
        preferred /= 2;
    return preferred;
}

void ocl_cover(size_t width, size_t height, size_t group_width, size_t group_height)
{
    const size_t size = ocl_fit_group(group_width * group_height);

    locals[0] = ocl_min(group_width, size);
    locals[1] = size / locals[0];
    globals[0] = ocl_round_up(width, locals[0]);
    globals[1] = ocl_round_up(height, locals[1]);
}
