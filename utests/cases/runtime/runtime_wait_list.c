/* Wait lists of every length and make-up. Clause: Executing Kernels, event_wait_list. */
#include "utests/lib/queueing.h"

enum { LONGEST = 70 };

/* Whichever of the gates is opened last must hold the command back. */
static void hold_by_position(cl_uint length, cl_uint last)
{
    cl_event gates[LONGEST], wait_list[LONGEST], *done = ocl_event();
    for (cl_uint i = 0; i < length; i++)
        gates[i] = wait_list[i] = ocl_new_gate(ctx);
    OCL_CALL(clEnqueueFillBuffer, queue, buf[0], &length, sizeof length, 0, OCL_STATE_BYTES, length,
             wait_list, done);
    memset(wait_list, 0, sizeof wait_list);
    for (cl_uint i = 0; i < length; i++)
        if (i != last)
            ocl_open_gate(gates[i]);
    ocl_assert_held_then_open(queue, *done, gates[last]);
    OCL_WAIT_FOR(*done);
}

static void runtime_wait_list(void)
{
    static const cl_uint lengths[] = {1, 2, 3, 9, 33, LONGEST};
    buf[0] = ocl_output_buffer(OCL_STATE_BYTES);
    for (size_t i = 0; i < OCL_COUNT(lengths); i++) {
        OCL_CHECK("first_of_%u", lengths[i])
            hold_by_position(lengths[i], 0);
        OCL_CHECK("middle_of_%u", lengths[i])
            hold_by_position(lengths[i], lengths[i] / 2);
        OCL_CHECK("last_of_%u", lengths[i])
            hold_by_position(lengths[i], lengths[i] - 1);
    }
}

static void repeated_event(void)
{
    cl_event gate = ocl_new_gate(ctx), *done = ocl_event();
    const cl_event wait_list[] = {gate, gate, gate};
    OCL_CALL(clEnqueueMarkerWithWaitList, queue, OCL_COUNT(wait_list), wait_list, done);
    ocl_assert_held_then_open(queue, *done, gate);
    OCL_AWAIT(ocl_status_of(*done) == CL_COMPLETE, OCL_WORK_MILLISECONDS,
              "the marker was not complete");
}

static void one_event_for_many_queues(void)
{
    enum { QUEUES = 5 };
    struct ocl_sequence *sequences[QUEUES];
    cl_command_queue queues[QUEUES];
    cl_event done[QUEUES], gate = ocl_new_gate(ctx);
    for (int i = 0; i < QUEUES; i++) {
        sequences[i] = ocl_new_sequence(NULL);
        queues[i] = ocl_new_queue(ctx, 0);
    }
    for (int i = 0; i < QUEUES; i++) {
        done[i] = ocl_advance(sequences[i], queues[i], i, gate);
        OCL_CALL(clFlush, queues[i]);
    }
    ocl_assert_held_then_open(queues[QUEUES - 1], done[QUEUES - 1], gate);
    OCL_CALL(clWaitForEvents, QUEUES, done);
    OCL_ASSERT_EACH_EQUAL(i, QUEUES, ocl_status_of(done[i]), CL_COMPLETE);
    for (int i = 0; i < QUEUES; i++)
        ocl_assert_sequence(sequences[i], queue);
}

/* The barrier waits for its list, and later commands wait for the barrier. */
static void barrier_with_list(void)
{
    cl_command_queue unordered = ocl_new_queue(ctx, OCL_OUT_OF_ORDER);
    struct ocl_sequence *sequence = ocl_new_sequence(NULL);
    OCL_WAIT_FOR(ocl_advance(sequence, unordered, 1, NULL));
    cl_event gate = ocl_new_gate(ctx);
    OCL_CALL(clEnqueueBarrierWithWaitList, unordered, 1, &gate, NULL);
    ocl_assert_held_then_open(unordered, ocl_advance(sequence, unordered, 2, NULL), gate);
    OCL_CALL(clFinish, unordered);
    ocl_assert_sequence(sequence, queue);
}

/* clEnqueueMarker and clEnqueueBarrier, from OpenCL 1.1, wait for everything before them. */
static void old_marker_and_barrier(void)
{
    cl_command_queue unordered = ocl_new_queue(ctx, OCL_OUT_OF_ORDER);
    struct ocl_sequence *sequence = ocl_new_sequence(NULL);
    cl_event gate = ocl_new_gate(ctx), *marked = ocl_event();
    ocl_advance(sequence, unordered, 1, gate);
    OCL_CALL(clEnqueueMarker, unordered, marked);
    OCL_CALL(clEnqueueBarrier, unordered);
    cl_event last = ocl_advance(sequence, unordered, 2, NULL);
    ocl_assert_held_then_open(unordered, *marked, gate);
    OCL_WAIT_FOR(last);
    ocl_assert_sequence(sequence, queue);
}

/* A launch of no work-items still waits. */
static void empty_launch(void)
{
    ocl_require_version(2, 1);
    const size_t none = 0;
    struct ocl_sequence *sequence = ocl_new_sequence(NULL);
    cl_event gate = ocl_new_gate(ctx), *done = ocl_event();
    ocl_advance(sequence, queue, 1, NULL);
    OCL_FINISH();
    OCL_CALL(clEnqueueNDRangeKernel, queue, sequence->kernel, 1, NULL, &none, NULL, 1, &gate, done);
    OCL_ASSERTM(*done, "the launch gave no event");
    ocl_assert_held_then_open(queue, *done, gate);
    OCL_WAIT_FOR(*done);
    ocl_assert_sequence(sequence, queue);
}

OCL_CASE(runtime_wait_list, "Holds commands back with wait lists of each length and make-up.")
{
    OCL_UTEST("each_position");
    OCL_UTEST("repeated_event", .run = repeated_event);
    OCL_UTEST("many_queues", .run = one_event_for_many_queues);
    OCL_UTEST("barrier", .run = barrier_with_list);
    OCL_UTEST("old_marker_and_barrier", .run = old_marker_and_barrier);
    OCL_UTEST("empty_launch", .run = empty_launch);
}

OCL_CLAUSE("Execution Model; Markers, Barriers and Waiting for Events")
