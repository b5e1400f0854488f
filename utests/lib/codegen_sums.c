#include "codegen_sums.h"

#include "groups.h"

enum { GROUP_SIZE = 256, PER_ITEM = 8 };

size_t ocl_prepare_sums(const cl_uint *tile, size_t n)
{
    ocl_require_int64();
    ocl_require_memory(4.0 * n, 8.0 * n);
    ocl_require_local_memory(2 * sizeof *tile * GROUP_SIZE);
    for (locals[0] = GROUP_SIZE;; locals[0] /= 2) {
        ocl_kernel_from_file("codegen_sums.cl", "scan_blocks",
                             ocl_format("-DGROUP_SIZE=%zu -DPER_ITEM=%d", locals[0], PER_ITEM));
        if (ocl_fit_group(locals[0]) == locals[0])
            break;
    }
    const size_t blocks = ocl_divide_up(n, locals[0] * PER_ITEM);
    buf[0] = ocl_pattern_buffer(tile, n * sizeof *tile);
    buf[1] = ocl_output_buffer(blocks * sizeof *tile);
    return blocks;
}

cl_kernel ocl_sums_kernel(const char *name, cl_mem in, cl_mem out, cl_ulong count)
{
    ocl_kernel(name);
    ocl_require_group_size(locals[0]);
    OCL_ARGS(in, out, count);
    return kernel;
}

void ocl_launch_groups(cl_kernel launched, size_t groups)
{
    kernel = launched;
    globals[0] = groups * locals[0];
    OCL_NDRANGE(1);
}
