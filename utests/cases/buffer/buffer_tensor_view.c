/* A sub-buffer that is described as a tensor has the size of its elements, and shares its parent's
 * bytes like any other. */
#include "utests/lib/query.h"
#include "utests/lib/samples.h"
#include "utests/lib/tensor.h"

/* As PoCL's cl_exp_tensor.h has them. */
enum { TENSOR_VIEW = 0x12340001 };
struct view {
    size_t origin;
    const struct ocl_tensor *tensor;
};

enum { ROWS = 3, COLUMNS = 5, ELEMENTS = ROWS * COLUMNS };

static const struct element {
    const char *name;
    cl_uint type;
    size_t size;
} elements[] = {
    {"uchar", OCL_TENSOR_UINT8, 1},
    {"short", OCL_TENSOR_INT16, 2},
    {"float", OCL_TENSOR_FLOAT, 4},
    {"long", OCL_TENSOR_INT64, 8},
};

/* Views came to the draft without a new revision. The view that tells is far smaller than its
 * parent, so that a driver which gets sizes wrong fails and does not skip. */
static void require_views(cl_mem parent)
{
    const struct ocl_tensor tiny = OCL_ROW_MAJOR(OCL_TENSOR_UINT8, 1, 1);
    cl_int status = CL_SUCCESS;
    cl_mem view = clCreateSubBuffer(parent, 0, TENSOR_VIEW, &(struct view){0, &tiny}, &status);

    if (status == CL_INVALID_VALUE)
        ocl_skip("needs a driver with views of tensors");
    if (view)
        OCL_CALL(clReleaseMemObject, view);
}

static void buffer_tensor_view(void)
{
    const struct element *element = ocl_axis_row("element");

    ocl_require_tensors();

    const size_t origin = ocl_base_alignment(), size = ELEMENTS * element->size;
    const struct ocl_memory *parent = ocl_track_buffer(ocl_buffer_kinds, origin + size + 1);
    const struct ocl_tensor tensor = OCL_ROW_MAJOR(element->type, ROWS, COLUMNS);

    require_views(parent->object);
    OCL_CALL2(clCreateSubBuffer, buf[0], parent->object, 0, TENSOR_VIEW,
              &(struct view){origin, &tensor});
    OCL_CHECK_ANSWER(OCL_OF(MEMORY, buf[0]), CL_MEM_SIZE, size_t, size);
    OCL_CHECK_ANSWER(OCL_OF(MEMORY, buf[0]), CL_MEM_OFFSET, size_t, origin);
    OCL_CHECK("write") {
        ocl_fill_random(parent->expected.start + origin, size);
        OCL_CALL(clEnqueueWriteBuffer, queue, buf[0], CL_TRUE, 0, size,
                 parent->expected.start + origin, OCL_NO_EVENTS);
        ocl_assert_memory(parent);
    }
    OCL_CHECK("past_parent") {
        const struct ocl_tensor larger = OCL_ROW_MAJOR(element->type, ROWS + 1, COLUMNS);

        OCL_ASSERT(!clCreateSubBuffer(parent->object, 0, TENSOR_VIEW,
                                      &(struct view){origin, &larger}, NULL));
    }
}

OCL_CASE(buffer_tensor_view, "Views a part of a buffer as a tensor.")
{
    OCL_AXIS(element, elements)
        OCL_UTEST("{element}");
}

OCL_CLAUSE("Creating Buffer Objects")
OCL_COVERS(OCL_TENSOR)
