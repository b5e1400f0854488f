/* The specification's section "Work-Item Functions". */
#include "utests/utest_helper.h"

enum { ANSWERS = 3 };

/* In the kernel's order. */
static const char *const functions[] = {
    "get_global_size", "get_global_id", "get_local_size",    "get_local_id",
    "get_num_groups",  "get_group_id",  "get_global_offset", "get_work_dim",
};

/* Unused dimensions hold what the functions must give for them. */
static const struct range {
    const char *name;
    cl_uint dimensions;
    size_t offset[3], global[3], local[3];
} ranges[] = {
    {"1d", 1, {0, 0, 0}, {12, 1, 1}, {4, 1, 1}},
    {"1d_offset", 1, {70001, 0, 0}, {12, 1, 1}, {4, 1, 1}},
    {"2d", 2, {5, 300, 0}, {6, 10, 1}, {3, 2, 1}},
    {"3d", 3, {7, 0, 11}, {4, 9, 20}, {2, 3, 4}},
};

static size_t answer(cl_uint function, const struct range *range, size_t item, cl_uint dimension)
{
    const size_t *size = range->global;
    const size_t position[] = {item % size[0], item / size[0] % size[1], item / size[0] / size[1]};
    const bool exists = dimension < 3;
    const size_t id = exists ? position[dimension] : 0;
    const size_t offset = exists ? range->offset[dimension] : 0;
    const size_t global = exists ? range->global[dimension] : 1;
    const size_t local = exists ? range->local[dimension] : 1;
    const size_t answers[] = {global,         offset + id, local,  id % local,
                              global / local, id / local,  offset, range->dimensions};

    return answers[function];
}

static void check(cl_uint function, const struct range *range, const cl_uint *asked)
{
    const size_t items = range->global[0] * range->global[1] * range->global[2];
    const cl_uint4 offset = {{range->offset[0], range->offset[1], range->offset[2]}};
    const cl_uint4 size = {{range->global[0], range->global[1], range->global[2]}};

    ocl_trying("%s of the dimensions %u, %u and %u", functions[function], asked[0], asked[1],
               asked[2]);
    ocl_require_group_shape(range->local[0], range->local[1], range->local[2]);
    buf[0] = ocl_output_buffer(items * ANSWERS * sizeof(cl_uint));
    buf[1] = ocl_input_buffer(asked, ANSWERS * sizeof *asked);
    OCL_ARGS(buf[0], buf[1], function, offset, size);
    memcpy(globals, range->global, sizeof globals);
    memcpy(locals, range->local, sizeof locals);
    memcpy(ocl_offsets, range->offset, sizeof ocl_offsets);
    OCL_NDRANGE(range->dimensions);

    const cl_uint *results = ocl_read(buf[0]);
    OCL_ASSERT_EACH_EQUAL_2D(i, ANSWERS, item, items, results[item * ANSWERS + i],
                             answer(function, range, item, asked[i]));
}

static void builtin_work_item(void)
{
    static const cl_uint loaded[][ANSWERS] = {{2, 0, 1}, {3, 4, 256}};
    static const cl_uint literal[][ANSWERS] = {{0, 1, 2}, {3, 4, 5}};
    const cl_uint function = ocl_axis_value("function");
    const bool beyond = ocl_axis_value("beyond");

    for (const struct range *range = ranges; range < ranges + OCL_COUNT(ranges); range++) {
        OCL_CHECK("loaded.%s", range->name) {
            OCL_CREATE_KERNEL("builtin_work_item");
            check(function, range, loaded[beyond]);
        }
        /* A compiler may crash on an impossible literal, so there each function is built alone. */
        OCL_CHECK("literal.%s", range->name) {
            OCL_CREATE_KERNEL_WITH("builtin_work_item", "-DFIRST=%u%s", literal[beyond][0],
                                   beyond ? ocl_format(" -DFUNCTION=%u", function) : "");
            check(function, range, literal[beyond]);
        }
    }
}

OCL_CASE(builtin_work_item, "The work-item functions, for used, unused and impossible dimensions.")
{
    OCL_AXIS_NUMBERS(beyond, false, true)
        OCL_AXIS_NAMES(function, functions)
            if (!beyond || strcmp(functions[function], "get_work_dim") != 0)
                OCL_UTEST(beyond ? "{function}_beyond_3d" : "{function}");
}

OCL_CLAUSE("OpenCL C, Work-Item Functions")
