/* Clause: Event Objects, clCreateUserEvent and clSetUserEventStatus. */
#include "queries.h"
#include "queueing.h"

enum { FAILURE = -5 };

static void runtime_user_event(void)
{
    cl_event event = new_gate();
    ASSERT_ANSWER(of_event(event), CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int, CL_SUBMITTED);
    ASSERT_ANSWER(of_event(event), CL_EVENT_COMMAND_TYPE, cl_command_type, CL_COMMAND_USER);
    ASSERT_ANSWER(of_event(event), CL_EVENT_COMMAND_QUEUE, cl_command_queue, NULL);
    ASSERT_ANSWER(of_event(event), CL_EVENT_CONTEXT, cl_context, ctx);
    open_gate(event);
    OCL_ASSERT_EQUAL(status_of(event), CL_COMPLETE);
    wait_for(event);
}

/* After a failure a context need not work, so these have one of their own. */
static cl_event event_in(cl_context context)
{
    cl_event event;
    OCL_CALL2(clCreateUserEvent, event, context);
    return event;
}

static void keeps_error(void)
{
    static const cl_int errors[] = {-1, FAILURE, -12345};
    cl_context context = new_context();
    for (size_t i = 0; i < OCL_COUNT(errors); i++) {
        cl_event event = event_in(context);
        OCL_SET_USER_EVENT_STATUS(event, errors[i]);
        OCL_ASSERT_EQUAL(status_of(event), errors[i]);
    }
}

/* What becomes of the commands behind the terminated one is left to the implementation. */
static void error_ends_command(void)
{
    cl_context context = new_context();
    cl_command_queue own = new_queue_in(context);
    cl_uint *untouched = ocl_alloc_zeroed(STATE_BYTES);
    OCL_CALL2(clCreateBuffer, buf[0], context, CL_MEM_COPY_HOST_PTR, STATE_BYTES,
              ocl_random_bytes(STATE_BYTES));

    cl_event gate = event_in(context), *done = ocl_event();
    OCL_CALL(clEnqueueReadBuffer, own, buf[0], CL_FALSE, 0, STATE_BYTES, untouched, 1, &gate, done);
    tempt(own);
    OCL_SET_USER_EVENT_STATUS(gate, FAILURE);

    AWAIT(status_of(*done) <= CL_COMPLETE, NOTICE_MILLISECONDS, "the command was not terminated");
    OCL_ASSERT_EACH_EQUAL(i, STATE_WORDS, untouched[i], 0u);
    OCL_ASSERTM(status_of(*done) < 0, "a command that was terminated has the status CL_COMPLETE");
}

/* An event lives while a command waits for it, so the last reference may go once it is set. */
static void released_once_set(void)
{
    struct sequence sequence = new_sequence();
    for (cl_uint round = 0; round < 20; round++) {
        cl_event gate = new_gate();
        advance(&sequence, queue, round, gate);
        open_gate(gate);
        OCL_CALL(clReleaseEvent, gate);
    }
    assert_sequence(&sequence, queue);
}

OCL_CASE(runtime_user_event, "Sets user events to completion and to errors.")
{
    OCL_UTEST("states");
    OCL_UTEST("keeps_error", .run = keeps_error);
    OCL_UTEST("error_ends_command", .run = error_ends_command);
    OCL_UTEST("released_once_set", .run = released_once_set);
}
