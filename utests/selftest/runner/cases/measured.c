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
