/* Every work-item of a range runs once, with the right IDs. Clause: Executing Kernels. */
#include "utests/lib/query.h"

/* In a local size: as many work-items as the kernel and the device allow. */
#define LARGEST SIZE_MAX

struct range {
    const char *name;
    cl_uint dimensions;
    size_t global[3], local[3], offset[3]; /* the driver chooses if `local` is all 0 */
};

static const struct range ranges[] = {
    {"1d-one_item", 1, {1}, {1}, {0}},
    {"1d-odd_group", 1, {35}, {7}, {0}},
    {"1d-offset", 1, {35}, {7}, {3}},
    {"1d-offset_over_31_bits", 1, {35}, {7}, {0x7ffffff0}},
    {"1d-offset_over_32_bits", 1, {35}, {7}, {0xfffffff0}},
    {"1d-offset_of_33_bits", 1, {35}, {7}, {(size_t)0x100000003}},
    {"1d-many_groups", 1, {66000}, {1}, {0}},
    {"1d-chosen-prime", 1, {1009}, {0}, {0}},
    {"1d-chosen-offset", 1, {96}, {0}, {1001}},
    {"2d-odd_group", 2, {9, 20}, {3, 5}, {0}},
    {"2d-offset", 2, {9, 20}, {3, 5}, {4, 11}},
    {"2d-offset_in_y", 2, {9, 20}, {3, 5}, {0, 1}},
    {"2d-column", 2, {3, 32}, {1, 16}, {0}},
    {"2d-many_groups_in_y", 2, {1, 66000}, {1, 1}, {0}},
    {"2d-chosen", 2, {13, 34}, {0}, {5, 0}},
    {"3d-odd_group", 3, {4, 9, 10}, {2, 3, 5}, {0}},
    {"3d-offset", 3, {4, 9, 10}, {2, 3, 5}, {7, 100, 13}},
    {"3d-offset_in_z", 3, {4, 9, 10}, {2, 3, 5}, {0, 0, 1}},
    {"3d-one_group", 3, {2, 3, 5}, {2, 3, 5}, {0}},
    {"3d-single_items", 3, {5, 3, 7}, {1, 1, 1}, {1, 2, 3}},
    {"3d-many_groups_in_z", 3, {1, 1, 66000}, {1, 1, 1}, {0}},
    {"3d-chosen", 3, {6, 1, 35}, {0}, {0, 9, 2}},
    {"largest_group_in_x", 3, {2, 2, 1}, {LARGEST, 1, 1}, {0}},
    {"largest_group_in_y", 3, {2, 2, 1}, {1, LARGEST, 1}, {0}},
    {"largest_group_in_z", 3, {1, 2, 2}, {1, 1, LARGEST}, {0}},
};

static const struct range looped_range = {"axes_in_a_loop", 3, {4, 9, 10}, {2, 3, 5}, {1, 2, 3}};

static const struct range required_range = {"2d-required", 2, {8, 9}, {2, 3}, {0}};

static const struct range uneven_ranges[] = {
    {"uneven-1d", 1, {37}, {8}, {0}},
    {"uneven-3d", 3, {5, 7, 9}, {2, 3, 4}, {3, 0, 8}},
};

struct report {
    cl_ulong dimensions;
    struct axis {
        cl_ulong global_id, global_size, offset, local_id, local_size, group_id, groups;
    } axes[3];
};

/* Sets `globals` and `locals`. Where the local size is LARGEST, the table's global size counts
 * groups. Returns the number of work-items. */
static size_t set_sizes(const struct range *range)
{
    const size_t largest =
        ocl_answer_number(OCL_OF(GROUP, kernel), CL_KERNEL_WORK_GROUP_SIZE, sizeof largest);
    for (cl_uint d = 0; d < 3; d++) {
        globals[d] = d < range->dimensions ? range->global[d] : 1;
        locals[d] = d < range->dimensions ? range->local[d] : 1;
        if (locals[d] == LARGEST) {
            locals[d] = ocl_min(largest, ocl_max_group_sides()[d]);
            globals[d] *= locals[d];
        }
        if ((cl_ulong)range->offset[d] + globals[d] > UINT32_MAX &&
            ocl_device_number(CL_DEVICE_ADDRESS_BITS) < 64)
            ocl_skip("the device's size_t has 32 bits");
    }
    ocl_require_group_shape(locals[0], locals[1], locals[2]);
    return globals[0] * globals[1] * globals[2];
}

/* Returns the item's place along the axis. */
static size_t check_axis(const struct axis *seen, size_t global, size_t local, size_t offset)
{
    const size_t place = seen->global_id - offset;
    if (place >= global || local == 0)
        OCL_FAIL("global ID %ju, in a group of %zu, is not one of the %zu from %zu on",
                 (uintmax_t)seen->global_id, local, global, offset);
    OCL_ASSERT_EQUAL(seen->global_size, global);
    OCL_ASSERT_EQUAL(seen->offset, offset);
    OCL_ASSERT_EQUAL(seen->local_id, place % local);
    OCL_ASSERT_EQUAL(seen->group_id, (cl_ulong)(place / local));
    OCL_ASSERT_EQUAL(seen->groups, ocl_divide_up(global, local));
    OCL_ASSERT_EQUAL(seen->local_size, ocl_min(local, global - seen->group_id * local));
    return place;
}

static void check_reports(const struct range *range, size_t items)
{
    const cl_uint *items_that_ran = ocl_read(buf[1]), *halves = ocl_read(buf[0]);
    OCL_ASSERT_EQUAL(*items_that_ran, items);
    cl_ulong *values = ocl_alloc(items * sizeof(struct report));
    for (size_t i = 0; i < items * sizeof(struct report) / sizeof *values; i++)
        values[i] = halves[2 * i] | (cl_ulong)halves[2 * i + 1] << 32;
    const struct report *reports = (struct report *)values;

    for (cl_uint d = 0; d < range->dimensions && !range->local[0]; d++) {
        locals[d] = reports->axes[d].local_size;
        OCL_ASSERT(locals[d] > 0 && globals[d] % locals[d] == 0);
    }
    int *visits = ocl_alloc_zeroed(items * sizeof *visits);
    for (size_t i = 0; i < items; i++) {
        size_t index = 0;
        OCL_ASSERT_EQUAL(reports[i].dimensions, range->dimensions);
        for (int d = 2; d >= 0; d--)
            index = index * globals[d] +
                    check_axis(&reports[i].axes[d], globals[d], locals[d], range->offset[d]);
        visits[index]++;
    }
    OCL_ASSERT_EACH_EQUAL(i, items, visits[i], 1);
}

static void set_arguments(cl_uint items)
{
    buf[0] = ocl_output_buffer(items * sizeof(struct report));
    buf[1] = ocl_input_buffer(&(cl_uint){0}, sizeof(cl_uint));
    OCL_ARGS(buf[0], buf[1], items);
}

static void run_range(const char *name, const char *options)
{
    const struct range *range = ocl_data();
    ocl_kernel_from_file("runtime_ndrange.cl", name, options);
    const size_t items = set_sizes(range);
    const bool has_offset = range->offset[0] || range->offset[1] || range->offset[2];
    const bool gives_local = locals[0] && range != &required_range;
    set_arguments(items);
    OCL_CHECK("ids") {
        OCL_CALL(clEnqueueNDRangeKernel, queue, kernel, range->dimensions,
                 has_offset ? range->offset : NULL, globals, gives_local ? locals : NULL, 0, NULL,
                 NULL);
        check_reports(range, items);
    }
}

static void runtime_ndrange(void)
{
    run_range("runtime_ndrange", NULL);
}

static void axes_in_a_loop(void)
{
    run_range("axes_in_a_loop", NULL);
}

static void uneven_groups(void)
{
    if (ocl_has_version(3, 0) && !ocl_device_number(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT))
        ocl_skip("the device has no non-uniform work-groups");
    run_range("runtime_ndrange", ocl_require_language_2());
}

/* Earlier versions refuse a launch that leaves out a required size. */
static void required_size_left_out(void)
{
    ocl_require_version(3, 1);
    ocl_require_group_shape(2, 3, 1);
    run_range("runtime_ndrange", "-DREQUIRES_2_BY_3");
}

static void task(void)
{
    OCL_CREATE_KERNEL("runtime_ndrange");
    set_arguments(set_sizes(ranges));
    OCL_CALL(clEnqueueTask, queue, kernel, 0, NULL, NULL);
    check_reports(ranges, 1);
}

static void empty(void)
{
    static const size_t sizes[][3] = {{0, 2, 2}, {2, 0, 2}, {2, 2, 0}}, single[3] = {1, 1, 1};
    ocl_require_version(2, 1);
    OCL_CREATE_KERNEL("runtime_ndrange");
    set_arguments(1);
    for (size_t i = 0; i < OCL_COUNT(sizes); i++)
        OCL_CALL(clEnqueueNDRangeKernel, queue, kernel, 3, NULL, sizes[i], single, 0, NULL, NULL);
    OCL_ASSERT_EQUAL(*(cl_uint *)ocl_read(buf[1]), 0);
}

OCL_CASE(runtime_ndrange, "Launches ranges of each dimension, offset and group shape.")
{
    for (size_t i = 0; i < OCL_COUNT(ranges); i++)
        OCL_UTEST(ranges[i].name, .data = &ranges[i]);
    OCL_UTEST(looped_range.name, .data = &looped_range, .run = axes_in_a_loop);
    OCL_UTEST(required_range.name, .data = &required_range, .run = required_size_left_out);
    OCL_UTEST("task", .run = task);
    OCL_UTEST("empty", .run = empty);
    for (size_t i = 0; i < OCL_COUNT(uneven_ranges); i++)
        OCL_UTEST(uneven_ranges[i].name, .data = &uneven_ranges[i], .run = uneven_groups);
}

OCL_CLAUSE("Executing Kernels; Mapping Work-items Onto an ND-range")
