/* Every command, behind earlier commands that a user event holds back, by every means of ordering.
 * Clauses: Event Objects; Markers, Barriers and Waiting for Events; Out-of-order Execution. */
#include "every_command.h"

enum ordering { IN_ORDER, OTHER_QUEUE, WAIT_LIST, BARRIER, MARKER };
static const char *const ordering_names[] = {"in_order", "other_queue", "wait_list",
                                             "after_barrier", "after_marker"};

/* The event that matters stands between two that are complete already. */
static cl_event enqueue_waiting(struct stage *stage, cl_command_queue on, cl_event awaited)
{
    const cl_event wait_list[] = {new_gate(), awaited, new_gate()};
    open_gate(wait_list[0]);
    open_gate(wait_list[2]);
    return enqueue_command(stage, on, OCL_COUNT(wait_list), wait_list);
}

static cl_event enqueue_behind(struct stage *stage, cl_command_queue on, cl_event supplied,
                               enum ordering ordering)
{
    cl_event *marked = ocl_event();
    if (ordering == BARRIER)
        OCL_CALL(clEnqueueBarrierWithWaitList, on, 0, NULL, NULL);
    if (ordering == MARKER)
        OCL_CALL(clEnqueueMarkerWithWaitList, on, 0, NULL, marked);
    if (ordering == IN_ORDER || ordering == BARRIER)
        return enqueue_command(stage, on, 0, NULL);
    return enqueue_waiting(stage, on, ordering == MARKER ? *marked : supplied);
}

static void runtime_order(void)
{
    const enum ordering ordering = ocl_axis(0);
    const bool in_order = ordering == IN_ORDER || ordering == OTHER_QUEUE;
    cl_command_queue first = new_queue(in_order ? 0 : CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    cl_command_queue second = ordering == OTHER_QUEUE ? new_queue(0) : first;
    struct stage *stage = new_stage(ocl_data());

    cl_event gate = new_gate();
    cl_event supplied = enqueue_supplies(stage, first, gate);
    OCL_CALL(clFlush, first);
    cl_event done = enqueue_behind(stage, second, supplied, ordering);
    assert_held_then_open(second, done, gate);

    wait_for(done);
    wait_for(supplied);
    assert_target_is_fresh(stage);
}

OCL_CASE(runtime_order, "Holds each kind of command back by each means of ordering.")
{
    for (int ordering = 0; ordering < (int)OCL_COUNT(ordering_names); ordering++)
        for (size_t i = 0; i < queue_command_count; i++)
            OCL_UTEST(ocl_format("%s-%s", ordering_names[ordering], queue_commands[i].name),
                      .data = &queue_commands[i], .axes = {ordering});
}
