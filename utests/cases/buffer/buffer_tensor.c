/* A buffer of cl_exp_tensor has a shape and a layout, and its bytes are those of any buffer. The
 * extension is a draft whose error codes have changed, so any error serves as a refusal. */
#include "utests/lib/command.h"

#define EXTENSION "cl_exp_tensor"

/* As PoCL's cl_exp_tensor.h has them. */
enum { MEM_TENSOR = 0x8000, MOST_DIMENSIONS = 20, MOST_PROPERTIES = 16 };
enum { UINT8 = 2, MUTABLE_SHAPE = 1, MUTABLE_LAYOUT = 3, UNKNOWN = 999 };
enum { BLAS = 1, PITCHED_BLAS, ML, ML_CHW = 6 };

struct description {
    cl_uint rank, element_type;
    cl_properties properties[MOST_PROPERTIES];
    cl_ulong shape[MOST_DIMENSIONS];
    const void *layout;
    cl_uint layout_type;
};

/* A plain BLAS layout ends before the strides, and that of machine learning after one word. */
struct layout {
    cl_uint order[MOST_DIMENSIONS];
    cl_ulong strides[MOST_DIMENSIONS];
};

enum { CHANNELS = 2, ROWS = 3, COLUMNS = 5, PITCH = 8, SLICE = 32, SIZE = CHANNELS * SLICE };

static const struct tensor {
    const char *name;
    cl_uint layout_type;
    bool refused;
    struct layout layout;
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
    const struct description description = {3,
                                            UINT8,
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
    ocl_require_version(3, 0);
    ocl_require_extension(EXTENSION);
    if (ocl_extension_version(EXTENSION) >= CL_MAKE_VERSION(0, 3, 0))
        ocl_skip("knows the structures of " EXTENSION " only before revision 0.3.0");
    for (size_t i = 0; i < OCL_COUNT(tensors); i++)
        OCL_CHECK("%s", tensors[i].name)
            try_tensor(&tensors[i]);
}

OCL_SIMPLE_CASE(buffer_tensor, "Makes tensors in each layout, and fails to in impossible ones.")

OCL_CLAUSE("Creating Buffer Objects")
OCL_COVERS(EXTENSION)
