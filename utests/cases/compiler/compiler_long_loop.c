/* Compilers that grew out of graphics may cap the trips of a loop, or of all loops together. */
#include "utests/lib/building.h"
#include "utests/lib/groups.h"

static const struct loop {
    const char *name, *kernel;
    cl_uint trips, items;
} loops[] = {
    {"single-40000", "single", 40000, 1},
    {"single-100000", "single", 100000, 1},
    {"nested-100000", "nested", 100000, 2},
    {"with_barrier-70000", "with_barrier", 70000, 2},
};

static cl_uint state_after(cl_uint state, cl_uint trips)
{
    for (cl_uint i = 0; i < trips; i++)
        state = (state ^ (state >> 15)) * 1664525 + 1;
    return state;
}

static void compiler_long_loop(void)
{
    const struct loop *loop = ocl_axis_row("loop");
    ocl_kernel_among_others("compiler_long_loop.cl", loop->kernel, NULL);
    buf[0] = ocl_output_buffer(loop->items * sizeof(cl_uint2));
    OCL_ARGS(buf[0], loop->trips);
    globals[0] = loop->items;
    locals[0] = ocl_fit_group(loop->items);
    OCL_NDRANGE(1);

    /* Each work-item stores its last trip's index, and its state. */
    const cl_uint2 *out = ocl_read(buf[0]);
    OCL_CHECK("trips")
        OCL_ASSERT_EACH_EQUAL(i, loop->items, out[i].s[0], loop->trips - 1);
    OCL_CHECK("state")
        OCL_ASSERT_EACH_EQUAL(i, loop->items, out[i].s[1],
                              state_after(i, ocl_min(out[i].s[0] + 1, loop->trips)));
}

OCL_CASE(compiler_long_loop, "Loops of tens of thousands of trips.")
{
    OCL_AXIS(loop, loops)
        OCL_UTEST("{loop}");
}

OCL_CLAUSE("OpenCL C, The OpenCL C Programming Language")
