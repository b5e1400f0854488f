#include "utests/lib/device_queue.h"
#include "utests/lib/language.h"

static const char *const forms[] = {"size", "group", "offset"};
enum { SIZE_ONLY, WITH_GROUP, WITH_OFFSET };

struct shape {
    cl_uint offsets[3], sizes[3], group[3];
};

struct view {
    cl_uint dimensions, id[3];
    struct shape shape;
};

static void enqueue_range(void)
{
    const cl_uint dimensions = ocl_axis_value("dimensions"), form = ocl_axis_value("form");
    const struct shape given = {{5, 1000, 3}, {6, 9, 4}, {2, 3, 2}};
    struct shape right = {{0, 0, 0}, {1, 1, 1}, {1, 1, 1}};

    for (cl_uint d = 0; d < 3 && d < dimensions; d++) {
        right.offsets[d] = form == WITH_OFFSET ? given.offsets[d] : 0;
        right.sizes[d] = given.sizes[d];
        right.group[d] = given.group[d];
    }
    ocl_kernel_from_file("enqueue_range.cl", "enqueue_range",
                         ocl_require_language_2_feature("__opencl_c_device_enqueue"));
    ocl_require_group_shape(right.group[0], right.group[1], right.group[2]);
    ocl_device_queue(ctx, CL_QUEUE_ON_DEVICE_DEFAULT);
    const size_t items = right.sizes[0] * right.sizes[1] * right.sizes[2];
    buf[0] = ocl_output_buffer(items * sizeof(struct view));
    buf[1] = ocl_input_buffer(&given, sizeof given);
    OCL_ARGS(buf[0], buf[1], dimensions, form);
    globals[0] = 1;
    OCL_NDRANGE(1);

    const struct view *views = ocl_read(buf[0]);
    const size_t strides[] = {1, right.sizes[0], right.sizes[0] * right.sizes[1]};
    OCL_ASSERT_EACH_EQUAL(i, items, views[i].dimensions, dimensions);
    OCL_ASSERT_EACH_EQUAL_2D(i, items, d, 3, views[i].id[d],
                             right.offsets[d] + i / strides[d] % right.sizes[d]);
    OCL_ASSERT_EACH_EQUAL_2D(i, items, d, 3, views[i].shape.offsets[d], right.offsets[d]);
    OCL_ASSERT_EACH_EQUAL_2D(i, items, d, 3, views[i].shape.sizes[d], right.sizes[d]);
    if (form != SIZE_ONLY)
        OCL_ASSERT_EACH_EQUAL_2D(i, items, d, 3, views[i].shape.group[d], right.group[d]);
}

OCL_CASE(enqueue_range,
         "A child kernel has the range that each form of ndrange_1D to 3D describes.")
{
    OCL_AXIS_NUMBERS(dimensions, 1, 2, 3)
        OCL_AXIS_NAMES(form, forms)
            OCL_UTEST("{dimensions}d_{form}");
}

OCL_CLAUSE("OpenCL C, Built-in Functions - Helper Functions")
OCL_COVERS("__opencl_c_device_enqueue")
