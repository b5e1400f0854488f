/* Wait lists of every length and make-up. Clause: Executing Kernels, event_wait_list. */
#include "queueing.h"

enum { LONGEST = 70 };

/* Whichever of the gates is opened last must hold the command back. */
static void hold_by_position(cl_uint length, cl_uint last)
{
    cl_event gates[LONGEST], wait_list[LONGEST], *done = ocl_event();
    ocl_trying("a list of %u events, with number %u opened last", length, last);
    for (cl_uint i = 0; i < length; i++)
        gates[i] = wait_list[i] = new_gate();
    OCL_CALL(clEnqueueFillBuffer, queue, buf[0], &length, sizeof length, 0, STATE_BYTES, length,
             wait_list, done);
    memset(wait_list, 0, sizeof wait_list);
    for (cl_uint i = 0; i < length; i++)
        if (i != last)
            open_gate(gates[i]);
    assert_held_then_open(queue, *done, gates[last]);
    wait_for(*done);
}

static void each_position(void)
{
    static const cl_uint lengths[] = {1, 2, 3, 9, 33, LONGEST};
    buf[0] = ocl_output_buffer(STATE_BYTES);
    for (size_t i = 0; i < OCL_COUNT(lengths); i++) {
        hold_by_position(lengths[i], 0);
        hold_by_position(lengths[i], lengths[i] / 2);
        hold_by_position(lengths[i], lengths[i] - 1);
    }
}

static void repeated_event(void)
{
    cl_event gate = new_gate(), *done = ocl_event();
    const cl_event wait_list[] = {gate, gate, gate};
    OCL_CALL(clEnqueueMarkerWithWaitList, queue, OCL_COUNT(wait_list), wait_list, done);
    assert_held_then_open(queue, *done, gate);
    AWAIT(status_of(*done) == CL_COMPLETE, WORK_MILLISECONDS, "the marker was not complete");
}

static void one_event_for_many_queues(void)
{
    enum { QUEUES = 5 };
    struct sequence sequences[QUEUES];
    cl_command_queue queues[QUEUES];
    cl_event done[QUEUES], gate = new_gate();
    for (int i = 0; i < QUEUES; i++) {
        sequences[i] = new_sequence();
        queues[i] = new_queue(0);
    }
    for (int i = 0; i < QUEUES; i++) {
        done[i] = advance(&sequences[i], queues[i], i, gate);
        OCL_CALL(clFlush, queues[i]);
    }
    assert_held_then_open(queues[QUEUES - 1], done[QUEUES - 1], gate);
    OCL_CALL(clWaitForEvents, QUEUES, done);
    OCL_ASSERT_EACH_EQUAL(i, QUEUES, status_of(done[i]), CL_COMPLETE);
    for (int i = 0; i < QUEUES; i++)
        assert_sequence(&sequences[i], queue);
}

/* The barrier waits for its list, and later commands wait for the barrier. */
static void barrier_with_list(void)
{
    cl_command_queue unordered = new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    struct sequence sequence = new_sequence();
    wait_for(advance(&sequence, unordered, 1, NULL));
    cl_event gate = new_gate();
    OCL_CALL(clEnqueueBarrierWithWaitList, unordered, 1, &gate, NULL);
    assert_held_then_open(unordered, advance(&sequence, unordered, 2, NULL), gate);
    OCL_CALL(clFinish, unordered);
    assert_sequence(&sequence, queue);
}

/* clEnqueueMarker and clEnqueueBarrier, from OpenCL 1.1, wait for everything before them. */
static void old_marker_and_barrier(void)
{
    cl_command_queue unordered = new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    struct sequence sequence = new_sequence();
    cl_event gate = new_gate(), *marked = ocl_event();
    advance(&sequence, unordered, 1, gate);
    OCL_CALL(clEnqueueMarker, unordered, marked);
    OCL_CALL(clEnqueueBarrier, unordered);
    cl_event last = advance(&sequence, unordered, 2, NULL);
    assert_held_then_open(unordered, *marked, gate);
    wait_for(last);
    assert_sequence(&sequence, queue);
}

/* A launch of no work-items still waits. */
static void empty_launch(void)
{
    ocl_require_version(2, 1);
    const size_t none = 0;
    struct sequence sequence = new_sequence();
    cl_event gate = new_gate(), *done = ocl_event();
    advance(&sequence, queue, 1, NULL);
    OCL_FINISH();
    OCL_CALL(clEnqueueNDRangeKernel, queue, sequence.kernel, 1, NULL, &none, NULL, 1, &gate, done);
    OCL_ASSERTM(*done, "the launch gave no event");
    assert_held_then_open(queue, *done, gate);
    wait_for(*done);
    assert_sequence(&sequence, queue);
}

OCL_NAMED_CASE(runtime_wait_list, "runtime_wait_list", each_position,
               "Holds commands back with wait lists of each length and make-up.")
{
    OCL_UTEST("each_position");
    OCL_UTEST("repeated_event", .run = repeated_event);
    OCL_UTEST("many_queues", .run = one_event_for_many_queues);
    OCL_UTEST("barrier", .run = barrier_with_list);
    OCL_UTEST("old_marker_and_barrier", .run = old_marker_and_barrier);
    OCL_UTEST("empty_launch", .run = empty_launch);
}
