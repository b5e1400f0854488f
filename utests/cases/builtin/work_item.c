/* The specification's section "Work-Item Functions". */
#include "utests/utest_helper.h"

enum { ANSWERS = 6 };
enum axis { FUNCTION, BEYOND };

static const char *const functions[] = {
    "get_global_size", "get_global_id", "get_local_size",    "get_local_id",
    "get_num_groups",  "get_group_id",  "get_global_offset", "get_work_dim",
};

/* Unused dimensions hold what the functions must give for them. */
static const struct range {
    cl_uint dimensions;
    size_t offset[3], global[3], local[3];
} ranges[] = {
    {1, {0, 0, 0}, {12, 1, 1}, {4, 1, 1}},
    {1, {70001, 0, 0}, {12, 1, 1}, {4, 1, 1}},
    {2, {5, 300, 0}, {6, 10, 1}, {3, 2, 1}},
    {3, {7, 0, 11}, {4, 9, 20}, {2, 3, 4}},
};

static size_t answer(const struct range *range, size_t item, cl_uint dimension)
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

    return answers[ocl_axis(FUNCTION)];
}

static void check(const struct range *range, const cl_uint *asked)
{
    const size_t items = range->global[0] * range->global[1] * range->global[2];
    const cl_uint function = ocl_axis(FUNCTION);
    const cl_uint4 offset = {{range->offset[0], range->offset[1], range->offset[2]}};
    const cl_uint4 size = {{range->global[0], range->global[1], range->global[2]}};

    ocl_trying("%u dimensions, from offset %zu", range->dimensions, range->offset[0]);
    ocl_require_group_size(range->local[0] * range->local[1] * range->local[2]);
    buf[0] = ocl_output_buffer(items * ANSWERS * sizeof(cl_uint));
    buf[1] = ocl_input_buffer(asked + 3, 3 * sizeof *asked);
    OCL_ARG(0, buf[0]);
    OCL_ARG(1, buf[1]);
    OCL_ARG(2, function);
    OCL_ARG(3, offset);
    OCL_ARG(4, size);
    OCL_CALL(clEnqueueNDRangeKernel, queue, kernel, range->dimensions, range->offset, range->global,
             range->local, 0, NULL, NULL);

    const cl_uint *results = ocl_read(buf[0]);
    OCL_ASSERT_EACH_EQUAL_2D(i, ANSWERS, item, items, results[item * ANSWERS + i],
                             answer(range, item, asked[i]));
}

static void builtin_work_item(void)
{
    /* The kernel's three literals, then the three that it reads from memory. */
    static const cl_uint dimensions[][ANSWERS] = {{0, 1, 2, 2, 0, 1}, {3, 4, 5, 3, 4, 256}};
    const cl_uint *asked = dimensions[ocl_axis(BEYOND)];

    ocl_kernel_from_file("builtin_work_item.cl", "builtin_work_item",
                         ocl_format("-DFIRST=%u", asked[0]));
    for (size_t i = 0; i < OCL_COUNT(ranges); i++)
        check(&ranges[i], asked);
}

OCL_CASE(builtin_work_item, "The work-item functions, for used, unused and impossible dimensions.")
{
    const int with_dimension = OCL_COUNT(functions) - 1;

    for (int i = 0; i <= with_dimension; i++)
        OCL_UTEST(functions[i], .axes = {i, false});
    for (int i = 0; i < with_dimension; i++)
        OCL_UTEST(ocl_format("%s_beyond_3d", functions[i]), .axes = {i, true});
}
