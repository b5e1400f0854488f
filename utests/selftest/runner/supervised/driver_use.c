/* Cases that reach the faults of a driver's lifetime, and those that only a checker sees. */
#include "../cases/trace.h"

#include <unistd.h>

/* The harness has functions and variables of these names too. That this links is the test. */
int options, median, die, run_read, text_format, worker_main;

static void plain(void)
{
    trace("plain");
    OCL_ASSERT(ctx);
    if (ocl_is_benchmark())
        ocl_report_figure(1, "ms");
}

OCL_CASE(plain, "Needs only a context; has as many variants as SELFTEST_VARIANTS says.")
{
    const long count = strtol(setting("SELFTEST_VARIANTS"), NULL, 10);
    for (long i = 0; i == 0 || i < count; i++)
        OCL_UTEST(ocl_format("%ld", i));
    OCL_BENCHMARK("0");
}

static void barrier(void)
{
    OCL_CHECK("before")
        OCL_FINISH();
    OCL_CHECK("barrier") {
        OCL_CALL(clEnqueueBarrierWithWaitList, queue, 0, NULL, NULL);
        OCL_ASSERTM(!*setting("SELFTEST_WRONG"), "told to fail");
    }
    OCL_CHECK("after")
        OCL_FINISH();
}
OCL_SIMPLE_CASE(barrier, "Enqueues a barrier in one of its checks.")

static void overrun(void)
{
    OCL_CREATE_KERNEL("selftest_squares");
    OCL_CREATE_BUFFER(buf[0], 0, 16 * sizeof(cl_uint), NULL);
    OCL_ARG(0, buf[0]);
    for (globals[0] = 16; globals[0] <= 17; globals[0]++)
        OCL_CHECK("items%zu", globals[0]) {
            OCL_NDRANGE(1);
            OCL_FINISH();
        }
}
OCL_SIMPLE_CASE(overrun, "Writes past a buffer, and checks nothing itself.")

/* The failure brings a fresh worker. */
static void change_driver(void)
{
    if (is_first_time("changed") && *setting("SELFTEST_REPLACEMENT"))
        rename(setting("SELFTEST_REPLACEMENT"), setting("SELFTEST_LIBRARY"));
    else if (!*setting("SELFTEST_REPLACEMENT"))
        unlink(setting("SELFTEST_LIBRARY"));
    OCL_ASSERTM(false, "the driver was changed");
}
OCL_SIMPLE_CASE(change_driver, "Removes or replaces the file SELFTEST_LIBRARY.")

static void fail(void)
{
    OCL_ASSERTM(false, "as its name says");
}
OCL_SIMPLE_CASE(fail, "Fails.")

static void stall(void)
{
    trace("hanging");
    hang();
}
OCL_SIMPLE_CASE(stall, "Never ends.")

static void show_cache(void)
{
    printf("%s\n%s\n", setting("POCL_CACHE_DIR"), setting("AMD_COMGR_CACHE_DIR"));
    ocl_build("kernel void empty(void) {}", NULL);
}
OCL_SIMPLE_CASE(show_cache, "Prints where kernels are cached, and builds one.")
