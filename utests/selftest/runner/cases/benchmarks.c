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
    if (strcmp(ending, "host_skip") == 0)
        ocl_skip_for_machine("needs more memory");
    if (strcmp(ending, "crash_in_second_worker") == 0 && !is_first_time("first") &&
        is_first_time("second"))
        abort();
    if (strcmp(ending, "bad_call_on_the_clock") == 0)
        ocl_now();
    if (strncmp(ending, "bad_call", strlen("bad_call")) == 0)
        OCL_CALL(clFinish, NULL);
    OCL_ASSERTM(strcmp(ending, "fail") != 0, "told to fail");
    const char *figure = setting("SELFTEST_FIGURE");
    ocl_report_figure(*figure ? strtod(figure, NULL) : 100, ocl_data());
}

OCL_CASE(self_timed, "Reports SELFTEST_FIGURE, or ends as SELFTEST_ENDING says.")
{
    OCL_BENCHMARK("rate", .data = "GB/s");
    OCL_BENCHMARK("samples", .data = "MS/s");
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

static void unmeasured(void)
{
    OCL_FINISH();
}

OCL_CASE(unmeasured, "A benchmark that forgets to measure.")
{
    OCL_BENCHMARK(NULL);
}
