/* A buffer of cl_exp_tensor has a shape and a layout, and its bytes are those of any buffer. The
 * extension is a draft whose error codes have changed, so any error serves as a refusal. */
#include "utests/lib/command.h"
#include "utests/lib/tensor.h"

/* As PoCL's cl_exp_tensor.h has them. */
enum { MEM_TENSOR = 0x8000 };
enum { MUTABLE_SHAPE = 1, MUTABLE_LAYOUT = 3, ML_CHW = 6, UNKNOWN = 999 };
enum { BLAS = OCL_BLAS_LAYOUT, PITCHED_BLAS = OCL_PITCHED_BLAS_LAYOUT, ML = OCL_ML_LAYOUT };

enum { CHANNELS = 2, ROWS = 3, COLUMNS = 5, PITCH = 8, SLICE = 32, SIZE = CHANNELS * SLICE };

static const struct tensor {
    const char *name;
    cl_uint layout_type;
    bool refused;
    struct ocl_tensor_layout layout;
    cl_properties property;
} tensors[] = {
    {"row_major", BLAS, .layout.order = {2, 1}},
    {"column_major", BLAS, .layout.order = {1, 2}, .property = MUTABLE_LAYOUT},
    {"pitched", PITCHED_BLAS, .layout = {{2, 1}, {PITCH, SLICE}}},
    {"channels_first", ML, .layout.order = {ML_CHW}, .property = MUTABLE_SHAPE},
    {"dimension_past_rank", BLAS, .layout.order = {3, 1}, .refused = true},
    {"dimension_twice", BLAS, .layout.order = {1, 1}, .refused = true},
    {"pitched_past_rank", PITCHED_BLAS, .layout = {{3, 1}, {PITCH, SLICE}}, .refused = true},
    {"overlapping_slices", PITCHED_BLAS, .layout = {{2, 1}, {PITCH, PITCH}}, .refused = true},
    {"unknown_layout", ML, .layout.order = {UNKNOWN}, .refused = true},
    {"unknown_property", BLAS, .layout.order = {2, 1}, .property = UNKNOWN, .refused = true},
};

static void try_tensor(const struct tensor *tensor)
{
    const struct ocl_tensor description = {3,
                                           OCL_TENSOR_UINT8,
                                           {tensor->property},
                                           {CHANNELS, ROWS, COLUMNS},
                                           &tensor->layout,
                                           tensor->layout_type};
    const size_t size = tensor->layout_type == PITCHED_BLAS ? SIZE : CHANNELS * ROWS * COLUMNS;
    void *contents = ocl_random_bytes(size);
    cl_int status = CL_SUCCESS;

    buf[0] = clCreateBufferWithProperties(ctx, OCL_PROPERTIES(MEM_TENSOR, (uintptr_t)&description),
                                          CL_MEM_COPY_HOST_PTR, size, contents, &status);
    if (tensor->refused) {
        OCL_ASSERT(status != CL_SUCCESS && !buf[0]);
        return;
    }
    if (status != CL_SUCCESS)
        ocl_fail_call("clCreateBufferWithProperties", status);
    OCL_ASSERT_BYTES(ocl_read(buf[0]), contents, size);
}

static void buffer_tensor(void)
{
    ocl_require_tensors();
    for (size_t i = 0; i < OCL_COUNT(tensors); i++)
        OCL_CHECK("%s", tensors[i].name)
            try_tensor(&tensors[i]);
}

OCL_SIMPLE_CASE(buffer_tensor, "Makes tensors in each layout, and fails to in impossible ones.")

OCL_CLAUSE("Creating Buffer Objects")
OCL_COVERS(OCL_TENSOR)
