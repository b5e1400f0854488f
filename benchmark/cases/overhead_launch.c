/* What a launch costs when its kernel does next to nothing. */
#include "utests/lib/overhead.h"

static const struct method {
    const char *name, *counts;
    enum { NOTHING, FINISH, FLUSH, READ } then;
    size_t groups;
} methods[] = {
    {"latency", "a launch and its clFinish", FINISH, 1},
    {"round_trip", "a launch and a blocking read of its result", READ, 1},
    {"throughput", "one of many launches behind a clFinish", NOTHING, 1},
    {"flushed", "one of many launches, each with a clFlush", FLUSH, 1},
    {"many_groups", "a launch of 65,536 idle groups of one work-item", NOTHING, 65536},
};

static void overhead_launch(void)
{
    const struct method *method = ocl_axis_row("method");
    cl_uint read;

    ocl_prepare_counter();
    globals[0] = method->groups;

    OCL_MEASURE(.counts = method->counts) {
        OCL_NDRANGE(1);
        if (method->then == FINISH)
            OCL_FINISH();
        else if (method->then == FLUSH)
            OCL_FLUSH();
        else if (method->then == READ)
            OCL_CALL(clEnqueueReadBuffer, queue, buf[0], CL_TRUE, 0, sizeof read, &read, 0, NULL,
                     NULL);
    }

    OCL_ASSERT_EQUAL(ocl_counter(), ocl_iterations());
}

OCL_CASE(overhead_launch, "Times launches of an almost empty kernel, alone and in a stream.")
{
    OCL_AXIS(method, methods)
        OCL_BENCHMARK("{method}");
}
