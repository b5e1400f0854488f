/* The work-item functions that came with OpenCL C 2.0, and ranges that end in smaller groups. */
#include "utests/lib/group_shape.h"

static const struct ocl_shape shapes[] = {
    {"1d", 1, {4, 1, 1}, {12, 1, 1}, .offset = {70001}},
    {"2d", 2, {3, 2, 1}, {6, 10, 1}, .offset = {5, 300}},
    {"3d", 3, {2, 3, 4}, {4, 9, 20}, .offset = {7, 0, 11}},
    {"non_uniform_1d", 1, {16, 1, 1}, {35, 1, 1}, .offset = {9}},
    {"non_uniform_2d", 2, {4, 3, 1}, .global = {8, 7, 1}},
    {"non_uniform_3d", 3, {4, 3, 2}, {9, 8, 5}, .offset = {1, 2, 3}},
    {"less_than_a_group", 2, {8, 4, 1}, .global = {3, 1, 1}},
};
static const struct ocl_shape *const ragged = &shapes[3];

/* In the kernel's order. */
static const struct function {
    const char *name;
    size_t answers;
} functions[] = {
    {"get_enqueued_local_size", 3},
    {"get_local_size", 3},
    {"get_local_id", 3},
    {"get_group_id", 3},
    {"get_num_groups", 3},
    {"get_local_linear_id", 1},
    {"get_global_linear_id", 1},
};
enum { ANSWERS = 17 };

static size_t expected(const struct ocl_shape *shape, size_t function, size_t item, size_t axis)
{
    const struct ocl_position at = ocl_position_of(shape, item);
    const size_t answers[] = {shape->local[axis],
                              at.local_size[axis],
                              at.local_id[axis],
                              at.group_id[axis],
                              at.group_count[axis],
                              at.in_group,
                              item};
    return answers[function];
}

static void prepare(const struct ocl_shape *shape, const char *options)
{
    OCL_CREATE_KERNEL_WITH("workgroup_ids", "%s%s", ocl_require_language_2(), options);
    buf[0] = ocl_output_buffer(ocl_volume(shape->global) * ANSWERS * sizeof(cl_uint));
    OCL_ARGS(buf[0]);
}

static void check_ids(const struct ocl_shape *shape)
{
    ocl_launch_shape(shape);
    const cl_uint *results = ocl_read(buf[0]);
    for (size_t i = 0; i < OCL_COUNT(functions); results += functions[i++].answers)
        OCL_CHECK("%s", functions[i].name)
            OCL_ASSERT_EACH_EQUAL_2D(axis, functions[i].answers, item, ocl_volume(shape->global),
                                     results[item * ANSWERS + axis],
                                     expected(shape, i, item, axis));
}

static void workgroup_ids(void)
{
    prepare(ocl_axis_row("shape"), "");
    check_ids(ocl_axis_row("shape"));
}

static void assert_refused(void)
{
    ocl_require_group_shape(ragged->local[0], 1, 1);
    OCL_ASSERT_ERROR(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, ragged->global, ragged->local,
                                            0, NULL, NULL),
                     CL_INVALID_WORK_GROUP_SIZE, "Executing Kernels");
}

static void uniform_option(void)
{
    prepare(&shapes[2], " -cl-uniform-work-group-size");
    check_ids(shapes);
    OCL_CHECK("refused")
        assert_refused();
    /* The driver's own choice must divide the range too. */
    OCL_CHECK("chosen_size") {
        ocl_offsets[0] = 0;
        globals[0] = ragged->global[0];
        OCL_NDRANGE(1);
        const cl_uint *results = ocl_read(buf[0]), enqueued_size = results[0];
        OCL_ASSERT(enqueued_size > 0 && globals[0] % enqueued_size == 0);
        OCL_ASSERT_EACH_EQUAL(item, globals[0], results[item * ANSWERS + 3], enqueued_size);
    }
}

static void not_offered(void)
{
    if (ocl_has_non_uniform_groups())
        ocl_skip("the device has non-uniform work-groups");
    prepare(ragged, "");
    assert_refused();
}

OCL_CASE(workgroup_ids, "Linear ids and enqueued sizes, in uniform and non-uniform work-groups.")
{
    OCL_AXIS(shape, shapes)
        OCL_UTEST("{shape}");
    OCL_UTEST("uniform_option", .run = uniform_option);
    OCL_UTEST("non_uniform_not_offered", .run = not_offered);
}

OCL_CLAUSE("OpenCL C, Work-Item Functions; Executing Kernels")
OCL_COVERS("OpenCL_2.0 OpenCL_C_2.0 OpenCL_C_3.0")
