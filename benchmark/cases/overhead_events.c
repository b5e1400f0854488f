/* What it costs to order launches by events. */
#include "utests/lib/overhead.h"

enum { CHAIN_LENGTH = 32 };

static const struct method {
    const char *name;
    cl_command_queue_properties properties;
    bool two_queues;
    bool gated; /* the chain waits for a user event, which is set once all of it is enqueued */
} methods[] = {
    {.name = "in_order"},
    {.name = "out_of_order", .properties = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE},
    {.name = "profiled", .properties = CL_QUEUE_PROFILING_ENABLE},
    {.name = "two_queues", .two_queues = true},
    {.name = "user_event", .gated = true},
};

static cl_command_queue new_queue(cl_command_queue_properties properties)
{
    cl_command_queue created;

    if (properties & ~ocl_device_number(CL_DEVICE_QUEUE_PROPERTIES))
        ocl_skip("the device has no out-of-order queues");
    OCL_CALL2(clCreateCommandQueue, created, ctx, device, properties);
    return created;
}

static void run_chain(const cl_command_queue queues[2], cl_event gate)
{
    cl_event events[1 + CHAIN_LENGTH] = {gate};

    for (int i = 0; i < CHAIN_LENGTH; i++) {
        OCL_CALL(clEnqueueNDRangeKernel, queues[i % 2], kernel, 1, NULL, globals, locals,
                 events[i] ? 1 : 0, events[i] ? &events[i] : NULL, &events[i + 1]);
        /* A queue may wait for another's event only if that one has been flushed. */
        if (queues[0] != queues[1])
            OCL_CALL(clFlush, queues[i % 2]);
    }
    if (gate)
        OCL_SET_USER_EVENT_STATUS(gate, CL_COMPLETE);
    OCL_CALL(clWaitForEvents, 1, &events[CHAIN_LENGTH]);
    for (int i = gate ? 0 : 1; i <= CHAIN_LENGTH; i++)
        OCL_CALL(clReleaseEvent, events[i]);
}

static void overhead_events(void)
{
    const struct method *method = ocl_axis_row("method");
    cl_command_queue queues[2];

    queues[0] = new_queue(method->properties);
    queues[1] = method->two_queues ? new_queue(method->properties) : queues[0];
    ocl_prepare_counter();
    OCL_FINISH();

    OCL_MEASURE(.counts = "a chain of 32 launches, each waiting for the event of the one before") {
        cl_event gate = NULL;

        if (method->gated)
            OCL_CREATE_USER_EVENT(gate);
        run_chain(queues, gate);
    }

    OCL_ASSERT_EQUAL(ocl_counter(), CHAIN_LENGTH * ocl_iterations());
}

OCL_CASE(overhead_events, "Times chains of launches that wait for each other's events.")
{
    OCL_AXIS(method, methods)
        OCL_BENCHMARK("{method}");
}
