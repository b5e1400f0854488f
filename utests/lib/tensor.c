#include "utests/lib/tensor.h"

void ocl_require_tensors(void)
{
    ocl_require_version(3, 0);
    ocl_require_extension(OCL_TENSOR);
    if (ocl_extension_version(OCL_TENSOR) >= CL_MAKE_VERSION(0, 3, 0))
        ocl_skip("knows the structures of " OCL_TENSOR " only before revision 0.3.0");
}

struct ocl_tensor ocl_row_major(cl_uint element_type, const cl_ulong *shape)
{
    struct ocl_tensor_layout *layout = ocl_alloc_zeroed(sizeof *layout);
    struct ocl_tensor tensor = {0, element_type, .layout = layout, .layout_type = OCL_BLAS_LAYOUT};

    for (; shape[tensor.rank]; tensor.rank++)
        tensor.shape[tensor.rank] = shape[tensor.rank];
    for (cl_uint i = 0; i + 1 < tensor.rank; i++)
        layout->order[i] = tensor.rank - 1 - i;
    return tensor;
}
