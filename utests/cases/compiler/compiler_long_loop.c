/* Compilers that grew out of graphics may cap the trips of a loop, or of all loops together. */
#include "utests/utest_helper.h"

static void compiler_long_loop(void)
{
    const cl_uint trips = ocl_axis(0), items = ocl_axis(1);
    OCL_CREATE_KERNEL_FROM_FILE("compiler_long_loop", (const char *)ocl_data());
    ocl_require_group_size(items);
    buf[0] = ocl_output_buffer(items * sizeof(cl_uint2));
    OCL_ARG(0, buf[0]);
    OCL_ARG(1, trips);
    globals[0] = locals[0] = items;
    OCL_NDRANGE(1);

    const cl_uint2 *out = ocl_read(buf[0]);
    for (cl_uint item = 0; item < items; item++) {
        const cl_uint last_index = out[item].s[0], final_state = out[item].s[1];
        cl_uint state = item;
        for (cl_uint i = 0; i < trips; i++)
            state = (state ^ (state >> 15)) * 1664525 + 1;
        OCL_ASSERT_EQUAL(last_index, trips - 1);
        OCL_ASSERT_EQUAL(final_state, state);
    }
}

OCL_CASE(compiler_long_loop, "Loops of tens of thousands of trips.")
{
    OCL_UTEST("single-40000", .data = "single", .axes = {40000, 1});
    OCL_UTEST("single-100000", .data = "single", .axes = {100000, 1});
    OCL_UTEST("nested-100000", .data = "nested", .axes = {100000, 2});
    OCL_UTEST("with_barrier-70000", .data = "with_barrier", .axes = {70000, 2});
}
