/* What a launch costs when its kernel does next to nothing. */
#include "overhead.h"

static void launch(void)
{
    OCL_NDRANGE(1);
}

static void launch_and_finish(void)
{
    OCL_NDRANGE(1);
    OCL_FINISH();
}

static void launch_and_flush(void)
{
    OCL_NDRANGE(1);
    OCL_FLUSH();
}

static void launch_and_read(void)
{
    cl_uint counter;

    OCL_NDRANGE(1);
    OCL_CALL(clEnqueueReadBuffer, queue, buf[0], CL_TRUE, 0, sizeof counter, &counter, 0, NULL,
             NULL);
}

static const struct method {
    const char *name, *counts;
    void (*iterate)(void);
    size_t groups;
} methods[] = {
    {"latency", "a launch and its clFinish", launch_and_finish, 1},
    {"round_trip", "a launch and a blocking read of its result", launch_and_read, 1},
    {"throughput", "one of many launches behind a clFinish", launch, 1},
    {"flushed", "one of many launches, each with a clFlush", launch_and_flush, 1},
    {"many_groups", "a launch of 65,536 idle groups of one work-item", launch, 65536},
};

static void overhead_launch(void)
{
    const struct method *method = ocl_data();

    overhead_prepare();
    globals[0] = method->groups;

    OCL_MEASURE(.counts = method->counts) {
        method->iterate();
    }

    OCL_ASSERT_EQUAL(overhead_counter(), ocl_iterations());
}

OCL_CASE(overhead_launch, "Times launches of an almost empty kernel, alone and in a stream.")
{
    for (size_t i = 0; i < OCL_COUNT(methods); i++)
        OCL_BENCHMARK(methods[i].name, .data = &methods[i]);
}
