/* Clause: Event Objects, clCreateUserEvent and clSetUserEventStatus. */
#include "utests/lib/query.h"
#include "utests/lib/samples.h"

enum { FAILURE = -5 };

static void runtime_user_event(void)
{
    cl_event event = ocl_new_gate(ctx);
    OCL_CHECK_ANSWER(OCL_OF(EVENT, event), CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int, CL_SUBMITTED);
    OCL_CHECK_ANSWER(OCL_OF(EVENT, event), CL_EVENT_COMMAND_TYPE, cl_command_type, CL_COMMAND_USER);
    OCL_CHECK_ANSWER(OCL_OF(EVENT, event), CL_EVENT_COMMAND_QUEUE, cl_command_queue, NULL);
    OCL_CHECK_ANSWER(OCL_OF(EVENT, event), CL_EVENT_CONTEXT, cl_context, ctx);
    ocl_open_gate(event);
    OCL_CHECK("complete")
        OCL_ASSERT_EQUAL(ocl_status_of(event), CL_COMPLETE);
    OCL_WAIT_FOR(event);
}

/* After a failure a context need not work, so these have one of their own. */
static void keeps_error(void)
{
    static const cl_int errors[] = {-1, FAILURE, -12345};
    cl_context context = ocl_new_context();
    for (size_t i = 0; i < OCL_COUNT(errors); i++) {
        cl_event event = ocl_new_gate(context);
        OCL_SET_USER_EVENT_STATUS(event, errors[i]);
        OCL_ASSERT_EQUAL(ocl_status_of(event), errors[i]);
    }
}

/* Calls that are made after a command was terminated are left to the implementation, so the wait
 * begins before. */
static void error_ends_command(void)
{
    cl_context context = ocl_new_context();
    cl_uint *untouched = ocl_alloc_zeroed(OCL_STATE_BYTES);
    cl_event gate = ocl_new_gate(context), *done = ocl_event();
    OCL_CALL(clEnqueueReadBuffer, ocl_new_queue(context, 0), ocl_sample_buffer(context, 0),
             CL_FALSE, 0, OCL_STATE_BYTES, untouched, 1, &gate, done);
    ocl_set_gate_later(gate, FAILURE);
    const cl_int waited = clWaitForEvents(1, done);
    OCL_CHECK("not_run")
        OCL_ASSERT_EACH_EQUAL(i, OCL_STATE_WORDS, untouched[i], 0u);
    OCL_CHECK("wait")
        OCL_ASSERT_ERROR(waited, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "Event Objects");
}

/* An event lives while a command waits for it, so the last reference may go once it is set. */
static void released_once_set(void)
{
    struct ocl_sequence *sequence = ocl_new_sequence(NULL);
    for (cl_uint round = 0; round < 20; round++) {
        cl_event gate = ocl_new_gate(ctx);
        ocl_advance(sequence, queue, round, gate);
        ocl_open_gate(gate);
        OCL_CALL(clReleaseEvent, gate);
    }
    ocl_assert_sequence(sequence, queue);
}

OCL_CASE(runtime_user_event, "Sets user events to completion and to errors.")
{
    OCL_UTEST("states");
    OCL_UTEST("keeps_error", .run = keeps_error);
    OCL_UTEST("error_ends_command", .run = error_ends_command);
    OCL_UTEST("released_once_set", .run = released_once_set);
}

OCL_CLAUSE("Event Objects")
