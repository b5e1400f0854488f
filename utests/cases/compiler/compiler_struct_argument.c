/* An argument that is passed by value is private to each work-item. */
#include "utests/lib/building.h"
#include "utests/lib/groups.h"

enum { ITEMS = 4, LAUNCHES = 2, MOST_ELEMENTS = 200 };

static const struct use {
    const char *name;
    size_t elements, summed;
} uses[] = {
    {"read_at_index", 3, 3},  {"write_at_constant", 3, 3},    {"write_at_index", 3, 3},
    {"write_to_copy", 3, 3},  {"write_before_barrier", 3, 3}, {"write_in_called_kernel", 3, 3},
    {"read_large", 200, 200}, {"write_vector", 4, 3},
};

static void compiler_struct_argument(void)
{
    const struct use *use = ocl_axis_row("use");
    cl_int elements[MOST_ELEMENTS] = {0}, expected = 100;
    for (size_t i = 0; i < use->summed; i++)
        expected += elements[i] = 6 + i;

    if (use->elements * sizeof(cl_int) >= ocl_device_number(CL_DEVICE_MAX_PARAMETER_SIZE))
        ocl_skip("the device takes too few bytes of arguments");
    ocl_kernel_among_others("compiler_struct_argument.cl", use->name, NULL);
    OCL_SET_ARG(0, use->elements * sizeof(cl_int), elements);
    globals[0] = ITEMS;
    locals[0] = ocl_fit_group(ITEMS);
    OCL_CHECK("sums")
        for (int launch = 1; launch <= LAUNCHES; launch++) {
            ocl_trying("launch %d with the argument set once", launch);
            buf[0] = ocl_output_buffer(ITEMS * sizeof(cl_int));
            OCL_ARG(1, buf[0]);
            OCL_NDRANGE(1);
            const cl_int *sums = ocl_read(buf[0]);
            OCL_ASSERT_EACH_EQUAL(i, ITEMS, sums[i], expected);
        }
}

OCL_CASE(compiler_struct_argument, "Each work-item has its own copy of a by-value argument.")
{
    OCL_AXIS(use, uses)
        OCL_UTEST("{use}");
}

OCL_CLAUSE("OpenCL C, Address Space Qualifiers")
