/* A command buffer runs what was recorded, each time that it is enqueued and only then. */
#include "utests/lib/command_buffer.h"
#include "utests/lib/query.h"
#include "utests/lib/variant_list.h"

/* A finalized command buffer of `count` launches, whose terms count up from `first`. */
struct steps {
    struct ocl_sequence *sequence;
    cl_command_buffer_khr recorded;
    cl_uint first, count;
};

static struct steps record_steps(struct ocl_sequence *sequence, cl_command_queue on,
                                 cl_bitfield flags, cl_uint count)
{
    const struct steps steps = {sequence, ocl_new_command_buffer(on, flags), ocl_random(), count};

    /* A first launch may compile, which would hide a replay that starts too early. */
    OCL_WAIT_FOR(ocl_advance(sequence, on, 1, NULL));
    for (cl_uint i = 0; i < count; i++)
        ocl_record_advance(sequence, steps.first + i, OCL_INTO(steps.recorded));
    ocl_finalize(steps.recorded);
    return steps;
}

static struct steps new_steps(cl_uint count)
{
    ocl_require_command_buffers(0);
    return record_steps(ocl_new_sequence(NULL), queue, 0, count);
}

static void follow_in_model(struct steps steps)
{
    for (cl_uint i = 0; i < steps.count; i++)
        ocl_advance_model(steps.sequence, steps.first + i);
}

static cl_event replay(struct steps steps, cl_event after)
{
    follow_in_model(steps);
    return ocl_replay(steps.recorded, after);
}

static void replay_and_compare(struct steps steps)
{
    follow_in_model(steps);
    ocl_replay_and_wait(steps.recorded);
    ocl_assert_sequence(steps.sequence, queue);
}

static void repeated(cl_uint commands, int times)
{
    const struct steps steps = new_steps(commands);

    for (int i = 0; i < times; i++)
        replay_and_compare(steps);
}

/* Its event is polled, so that the next replay comes as early as it may. */
static void as_soon_as_complete(void)
{
    const struct steps steps = new_steps(1);

    OCL_CHECK("enqueued_again") {
        for (int i = 0; i < 100; i++) {
            cl_event done = replay(steps, NULL);

            OCL_FLUSH();
            for (int polls = 0; polls < 1000 && ocl_status_of(done) > CL_COMPLETE;)
                polls++;
            OCL_WAIT_FOR(done);
        }
        ocl_assert_sequence(steps.sequence, queue);
    }
}

static void not_run_until_enqueued(void)
{
    const struct steps steps = new_steps(3);

    ocl_flush_and_pause(queue);
    OCL_FINISH();
    ocl_assert_sequence(steps.sequence, queue);
}

/* The queue stays in use during the recording, and its commands stay out of the command buffer. */
static void enqueued_while_recording(void)
{
    cl_command_buffer_khr recorded = ocl_new_command_buffer(queue, 0);
    struct ocl_sequence *sequence = ocl_new_sequence(NULL);

    ocl_record_advance(sequence, 1, OCL_INTO(recorded));
    ocl_advance(sequence, queue, 2, NULL);
    ocl_record_advance(sequence, 3, OCL_INTO(recorded));
    ocl_replay(ocl_finalize(recorded), NULL);
    ocl_advance_model(sequence, 1);
    ocl_advance_model(sequence, 3);
    ocl_assert_sequence(sequence, queue);
}

/* All are held back at once, so only the queue's order keeps them apart. */
static void among_other_commands(void)
{
    const struct steps first = new_steps(5), second = record_steps(first.sequence, queue, 0, 4);
    cl_event gate = ocl_new_gate(ctx);

    ocl_advance(first.sequence, queue, 7, gate);
    cl_event held = replay(first, NULL);
    ocl_advance(first.sequence, queue, 8, NULL);
    replay(second, NULL);
    ocl_advance(first.sequence, queue, 9, NULL);
    ocl_assert_held_then_open(queue, held, gate);
    ocl_assert_sequence(first.sequence, queue);
}

static void behind_event(cl_uint commands)
{
    const struct steps steps = new_steps(commands);
    cl_event gate = ocl_new_gate(ctx), held = replay(steps, gate);

    ocl_assert_held_then_open(queue, held, gate);
    OCL_WAIT_FOR(held);
    ocl_assert_sequence(steps.sequence, queue);
}

static void sees_new_contents(void)
{
    const struct steps steps = new_steps(2);

    for (int i = 0; i < 3; i++) {
        ocl_fill_random(steps.sequence->model, OCL_STATE_BYTES);
        OCL_CALL(clEnqueueWriteBuffer, queue, steps.sequence->state, CL_TRUE, 0, OCL_STATE_BYTES,
                 steps.sequence->model, OCL_NO_EVENTS);
        replay_and_compare(steps);
    }
}

/* Until the pending state was dropped, this needed the flag even on one in-order queue. */
static void while_pending(bool with_flag)
{
    if (with_flag)
        ocl_require_command_buffer_capability(CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR,
                                              "simultaneous use");
    else
        ocl_require_command_buffers(OCL_WITHOUT_PENDING_STATE);

    const struct steps steps = record_steps(
        ocl_new_sequence(NULL), queue, with_flag ? CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR : 0, 3);
    cl_event gate = ocl_new_gate(ctx), last = replay(steps, gate);
    for (int i = 0; i < 9; i++)
        last = replay(steps, NULL);
    ocl_assert_held_then_open(queue, last, gate);
    ocl_assert_sequence(steps.sequence, queue);
}

static void released_while_pending(void)
{
    const struct steps steps = new_steps(3);
    cl_event gate = ocl_new_gate(ctx), held = replay(steps, gate);

    ocl_disown(steps.recorded);
    OCL_CALL(OCL_EXT(clReleaseCommandBufferKHR), steps.recorded);
    ocl_assert_held_then_open(queue, held, gate);
    ocl_assert_sequence(steps.sequence, queue);
}

/* The recording's own queue is blocked, so the commands can only finish on the substitute. */
static void substitute_queue(cl_command_queue_properties properties)
{
    ocl_require_command_buffers(properties ? OCL_WITH_ANY_SUBSTITUTE : 0);

    const struct steps steps = new_steps(3);
    cl_command_queue other = ocl_new_command_buffer_queue(properties);
    cl_event gate = ocl_new_gate(ctx), *done = ocl_event();

    OCL_CALL(clEnqueueBarrierWithWaitList, queue, 1, &gate, NULL);
    OCL_CALL(OCL_EXT(clEnqueueCommandBufferKHR), 1, &other, steps.recorded, 0, NULL, done);
    follow_in_model(steps);
    OCL_CALL(clFlush, other);
    OCL_AWAIT(ocl_status_of(*done) == CL_COMPLETE, OCL_WORK_MILLISECONDS / 2,
              "the command buffer has not finished on the substitute queue");
    ocl_open_gate(gate);
    ocl_assert_sequence(steps.sequence, other);
    OCL_CHECK_ANSWER(OCL_OF(EVENT, *done), CL_EVENT_COMMAND_QUEUE, cl_command_queue, other);
    OCL_CHECK("own_queue_again") {
        ocl_await_executable(steps.recorded);
        replay_and_compare(steps);
    }
}

static void event(void)
{
    cl_command_queue timed = ocl_new_command_buffer_queue(CL_QUEUE_PROFILING_ENABLE);
    cl_event done = replay(record_steps(ocl_new_sequence(NULL), timed, 0, 3), NULL);
    const struct ocl_queried of = OCL_OF(EVENT, done);

    OCL_WAIT_FOR(done);
    OCL_CHECK_ANSWER(of, CL_EVENT_COMMAND_TYPE, cl_command_type, CL_COMMAND_COMMAND_BUFFER_KHR);
    OCL_CHECK_ANSWER(of, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int, CL_COMPLETE);
    OCL_CHECK_ANSWER(of, CL_EVENT_COMMAND_QUEUE, cl_command_queue, timed);
    OCL_CHECK_ANSWER(of, CL_EVENT_CONTEXT, cl_context, ctx);
    OCL_CHECK("times")
        for (cl_uint query = CL_PROFILING_COMMAND_QUEUED; query < CL_PROFILING_COMMAND_END; query++)
            OCL_ASSERT(OCL_QUERY(clGetEventProfilingInfo, done, query) <=
                       OCL_QUERY(clGetEventProfilingInfo, done, query + 1));
}

static void command_buffer_replay(void)
{
    OCL_VARIANT("empty", repeated(0, 2));
    OCL_VARIANT("once", repeated(1, 1));
    OCL_VARIANT("many_times", repeated(3, 50));
    OCL_VARIANT("many_commands", repeated(300, 2));
    OCL_VARIANT("as_soon_as_complete", as_soon_as_complete());
    OCL_VARIANT("not_run_until_enqueued", not_run_until_enqueued());
    OCL_VARIANT("enqueued_while_recording", enqueued_while_recording());
    OCL_VARIANT("among_other_commands", among_other_commands());
    OCL_VARIANT("behind_event", behind_event(3));
    OCL_VARIANT("empty_behind_event", behind_event(0));
    OCL_VARIANT("sees_new_contents", sees_new_contents());
    OCL_VARIANT("while_pending", while_pending(false));
    OCL_VARIANT("simultaneous_use", while_pending(true));
    OCL_VARIANT("released_while_pending", released_while_pending());
    OCL_VARIANT("substitute_queue", substitute_queue(0));
    OCL_VARIANT("substitute_profiling_queue", substitute_queue(CL_QUEUE_PROFILING_ENABLE));
    OCL_VARIANT("event", event());
}

OCL_LIST_CASE(command_buffer_replay, "Replays recorded launches, alone and among other commands.")

OCL_CLAUSE("Command-Buffers; Enqueuing a Command-Buffer")
OCL_COVERS("cl_khr_command_buffer")
