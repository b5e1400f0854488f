/* Benchmarks whose figures and endings the tests choose through the environment. */
#include "trace.h"

static void self_timed(void)
{
    trace(setting("SELFTEST_COLOUR"));
    const char *ending = setting("SELFTEST_ENDING");
    if (strcmp(ending, "crash") == 0)
        abort();
    if (strcmp(ending, "skip") == 0)
        ocl_skip("told to skip");
    OCL_ASSERTM(strcmp(ending, "fail") != 0, "told to fail");
    const char *figure = setting("SELFTEST_FIGURE");
    ocl_report_figure(*figure ? strtod(figure, NULL) : 100, ocl_data());
}

OCL_CASE(self_timed, "Reports SELFTEST_FIGURE, or ends as SELFTEST_ENDING says.")
{
    OCL_BENCHMARK("rate", .data = "GB/s");
    OCL_BENCHMARK("time", .data = "ms");
}

static void squares(void)
{
    const size_t n = globals[0] = ocl_param("n");
    OCL_CREATE_KERNEL("selftest_squares");
    buf[0] = ocl_output_buffer(n * sizeof(cl_uint));
    OCL_ARG(0, buf[0]);
    OCL_MEASURE(.bytes = (double)n * sizeof(cl_uint)) {
        OCL_NDRANGE(1);
    }
    const cl_uint *results = ocl_read(buf[0]);
    OCL_ASSERT_EACH_EQUAL(i, n, results[i], i * i);
}

OCL_CASE(squares, "Runs a real kernel.")
{
    OCL_BENCHMARK("{n}", .params = "n=256");
    OCL_UTEST("{n}", .params = "n=256");
}

static void long_launch(void)
{
    const cl_uint steps = 50000000;
    globals[0] = 1;
    OCL_CREATE_KERNEL_FROM_FILE("selftest_squares", "selftest_long_chain");
    buf[0] = ocl_output_buffer(sizeof(cl_uint));
    OCL_ARG(0, buf[0]);
    OCL_ARG(1, steps);
    OCL_MEASURE(.device_clock = true) {
        OCL_NDRANGE(1);
    }
    cl_uint value = 1;
    for (cl_uint i = 0; i < steps; i++)
        value += value * value | 5;
    OCL_ASSERT_EQUAL(*(cl_uint *)ocl_read(buf[0]), value);
}

OCL_CASE(long_launch, "Asks to be timed by its events.")
{
    OCL_BENCHMARK(NULL);
}

static void unmeasured(void)
{
    OCL_FINISH();
}

OCL_CASE(unmeasured, "A benchmark that forgets to measure.")
{
    OCL_BENCHMARK(NULL);
}
