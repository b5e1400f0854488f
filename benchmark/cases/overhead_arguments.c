/* What clSetKernelArg costs, by itself and before each launch. */
#include "utests/lib/overhead.h"

/* One call is too short to time beside the loop around it. */
enum { CALLS = 100 };

static void scalar(void)
{
    cl_uint step = 0;

    ocl_prepare_counter();

    OCL_MEASURE(.counts = "100 calls of clSetKernelArg, each with a new integer") {
        for (int i = 0; i < CALLS; i++) {
            step++;
            OCL_ARG(1, step);
        }
    }

    OCL_NDRANGE(1);
    OCL_ASSERT_EQUAL(ocl_counter(), step);
}

static void buffer(void)
{
    ocl_prepare_counter();
    buf[1] = ocl_output_buffer(sizeof(cl_uint));
    OCL_ARG(0, buf[1]);

    OCL_MEASURE(.counts = "100 calls of clSetKernelArg, with two buffers in turn") {
        for (int remaining = CALLS - 1; remaining >= 0; remaining--)
            OCL_ARG(0, buf[remaining % 2]);
    }

    OCL_NDRANGE(1);
    OCL_ASSERT_EQUAL(ocl_counter(), 1);
}

static void before_launch(void)
{
    cl_uint step = 0, total = 0;

    ocl_prepare_counter();

    OCL_MEASURE(.counts = "setting two arguments, one of them changed, and a launch") {
        total += ++step;
        OCL_ARGS(buf[0], step);
        OCL_NDRANGE(1);
    }

    OCL_ASSERT_EQUAL(ocl_counter(), total);
}

OCL_NAMED_CASE(overhead_arguments, "overhead_arguments", scalar, "Times setting kernel arguments.")
{
    OCL_BENCHMARK("scalar_x100", .run = scalar);
    OCL_BENCHMARK("buffer_x100", .run = buffer);
    OCL_BENCHMARK("before_launch", .run = before_launch);
}
