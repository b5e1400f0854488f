/* Every command, behind earlier commands that a user event holds back, by every means of ordering.
 * Clauses: Event Objects; Markers, Barriers and Waiting for Events; Out-of-order Execution. */
#include "utests/lib/samples.h"

enum { IN_ORDER, OTHER_QUEUE, WAIT_LIST, BARRIER, MARKER };
static const char *const orderings[] = {"in_order", "other_queue", "wait_list", "after_barrier",
                                        "after_marker"};

/* Writes `value` all over a buffer or image, once `after` is complete. */
static cl_event supply(cl_command_queue on, cl_mem object, enum ocl_side_kind kind, int value,
                       cl_event after)
{
    struct ocl_command write = {CL_COMMAND_WRITE_BUFFER,
                                .from = {.memory = ocl_sample_bytes(value)}, .to.object = object,
                                .region = {OCL_STATE_BYTES, OCL_SAMPLE_SIDE, 1}};
    if (kind == OCL_IMAGE_SIDE) {
        write.type = CL_COMMAND_WRITE_IMAGE;
        write.region[0] = OCL_SAMPLE_SIDE;
    }
    cl_event *done = ocl_event();
    OCL_CALL(ocl_enqueue, &write, on, 1, &after, done);
    return *done;
}

static cl_event enqueue_behind(struct ocl_command *command, cl_command_queue on, cl_event supplied,
                               int ordering)
{
    cl_event *marked = ocl_event(), *done = ocl_event();
    if (ordering == BARRIER)
        OCL_CALL(clEnqueueBarrierWithWaitList, on, OCL_NO_EVENTS);
    if (ordering == MARKER)
        OCL_CALL(clEnqueueMarkerWithWaitList, on, 0, NULL, marked);
    /* The event that matters stands between two that are complete already. */
    const cl_event list[] = {ocl_open_gate(ocl_new_gate(ctx)),
                             ordering == MARKER ? *marked : supplied,
                             ocl_open_gate(ocl_new_gate(ctx))};
    const bool listed = ordering != IN_ORDER && ordering != BARRIER;
    OCL_CALL(ocl_enqueue, command, on, listed ? 3 : 0, listed ? list : NULL, done);
    return *done;
}

static void runtime_order(void)
{
    const struct ocl_command_kind *kind = ocl_axis_row("command");
    const int ordering = ocl_axis_value("ordering");
    cl_command_queue first = ocl_new_queue(ctx, ordering > OTHER_QUEUE ? OCL_OUT_OF_ORDER : 0);
    cl_command_queue second = ordering == OTHER_QUEUE ? ocl_new_queue(ctx, 0) : first;
    struct ocl_command *command = ocl_sample_command(kind->type);
    cl_mem unrelated = ocl_sample_buffer(ctx, 0);
    cl_mem target = kind->from == OCL_MAPPED_SIDE ? NULL : command->to.object;

    /* The earlier commands make the source fresh and the target stale, so that a command which
     * runs before either leaves stale bytes. */
    OCL_CHECK("order") {
        cl_event gate = ocl_new_gate(ctx);
        cl_event supplied = supply(first, unrelated, OCL_BUFFER_SIDE, OCL_FRESH, gate);
        if (command->from.object)
            supplied = supply(first, command->from.object, kind->from, OCL_FRESH, supplied);
        if (target)
            supplied = supply(first, target, kind->to, OCL_STALE, supplied);
        OCL_CALL(clFlush, first);
        cl_event done = enqueue_behind(command, second, supplied, ordering);
        ocl_assert_held_then_open(second, done, gate);
        OCL_WAIT_FOR(done);
        OCL_WAIT_FOR(supplied);

        /* The rows of a mapped image need not be adjacent. */
        const size_t bytes = OCL_STATE_BYTES / (command->to.row_pitch ? OCL_SAMPLE_SIDE : 1);
        const void *result = target ? ocl_read(target) : command->to.memory;
        if (result && kind->to != OCL_SVM_SIDE)
            OCL_ASSERT_BYTES(result, ocl_sample_bytes(OCL_FRESH), bytes);
    }
}

OCL_CASE(runtime_order, "Holds each kind of command back by each means of ordering.")
{
    OCL_AXIS_NAMES(ordering, orderings)
        OCL_AXIS(command, ocl_command_kinds)
            OCL_UTEST("{ordering}-{command}");
}

OCL_CLAUSE("Execution Model; Markers, Barriers and Waiting for Events")
