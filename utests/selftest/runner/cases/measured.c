/* Benchmarks that the harness times, with work and habits that the tests choose. */
#include "trace.h"

#include <unistd.h>

static long number_setting(const char *name, long otherwise)
{
    return *setting(name) ? strtol(setting(name), NULL, 10) : otherwise;
}

static void sleeper(void)
{
    const long milliseconds = number_setting("SELFTEST_MILLISECONDS", 2);
    const long stall_every = number_setting("SELFTEST_STALL_EVERY", LONG_MAX);
    long iterations = 0;

    trace("sleeper");
    OCL_MEASURE(.flops = 1e6 * (double)number_setting("SELFTEST_WORK", 1)) {
        OCL_PHASE("sleep") {
            usleep(1000 * milliseconds * (++iterations % stall_every ? 1 : 20));
        }
    }

    OCL_ASSERT_EQUAL(iterations, ocl_iterations());
    if (*setting("SELFTEST_LACKS_OPTION"))
        return;
    OCL_CHECK("optional") {
        OCL_ASSERT(iterations > 0);
    }
}

OCL_CASE(sleeper, "Sleeps for SELFTEST_MILLISECONDS, and calls that SELFTEST_WORK megaflops.")
{
    OCL_BENCHMARK(NULL, .ceiling = getenv("SELFTEST_CEILING"));
}

static void long_sleeper(void)
{
    const bool forgets = *setting("SELFTEST_FORGETS") && !is_first_time("remembered");
    int *output = ocl_output_host(sizeof *output);
    double seconds = 0.11;

    /* Only poison can now show that an iteration left it out. */
    *output = 1;
    OCL_MEASURE(.counts = "one sleep") {
        if (ocl_iterations() == 1)
            usleep(1000 * number_setting("SELFTEST_COLD_MILLISECONDS", 0));
        /* The next one repeats any delay, so that load cannot pass for a cold start. */
        const double start = ocl_now();
        usleep((useconds_t)(1e6 * seconds));
        seconds = ocl_now() - start;
        if (!forgets)
            *output = 1;
    }

    trace(ocl_format("%s:%zu", setting("SELFTEST_COLOUR"), ocl_iterations()));
    OCL_ASSERT_EQUAL(*output, 1);
}

OCL_CASE(long_sleeper, "Has a long iteration, and leaves the count of them in the trace.")
{
    OCL_BENCHMARK(NULL, .slow = true);
}

static void stuck_in_second_round(void)
{
    if (!is_first_time(ocl_format("round one%s", setting("SELFTEST_COLOUR")))) {
        trace("stuck");
        hang();
    }
    ocl_report_figure(1, "ms");
}

OCL_CASE(stuck_in_second_round, "Hangs in its second worker, where a test can cut the run off.")
{
    OCL_BENCHMARK(NULL, .slow = true);
}
