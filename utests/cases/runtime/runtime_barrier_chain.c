/* A barrier holds all that is enqueued after it, even a second barrier whose own wait list is
 * complete, and so whatever follows that one. */
#include "utests/lib/queueing.h"

static void runtime_barrier_chain(void)
{
    cl_command_queue unordered = ocl_new_queue(ctx, OCL_OUT_OF_ORDER);
    cl_event gate = ocl_new_gate(ctx), open_gate = ocl_open_gate(ocl_new_gate(ctx)), fill;
    buf[0] = ocl_output_buffer(OCL_STATE_BYTES);

    OCL_CALL(clEnqueueBarrierWithWaitList, unordered, 1, &gate, NULL);
    OCL_CALL(clEnqueueBarrierWithWaitList, unordered, 1, &open_gate, NULL);
    OCL_CALL(clEnqueueFillBuffer, unordered, buf[0], &(cl_uint){1}, sizeof(cl_uint), 0,
             OCL_STATE_BYTES, 0, NULL, &fill);
    ocl_assert_held_then_open(unordered, fill, gate);
    OCL_CALL(clFinish, unordered);
}

OCL_CASE(runtime_barrier_chain, "A second barrier does not let commands pass the first.")
{
    OCL_UTEST("with_wait_lists");
}

OCL_CLAUSE("Markers, Barriers and Waiting for Events")
