/* The errors that the specification requires of events and wait lists. */
#include "every_command.h"
#include "probes.h"

static void CL_CALLBACK ignore(cl_event event, cl_int status, void *data)
{
    (void)event, (void)status, (void)data;
}

static cl_event opened_gate(void)
{
    cl_event gate = new_gate();
    open_gate(gate);
    return gate;
}

static cl_event failed_event(void)
{
    cl_event event;
    OCL_CALL2(clCreateUserEvent, event, new_context());
    OCL_SET_USER_EVENT_STATUS(event, -5);
    return event;
}

static cl_int ask_for_time(cl_event event)
{
    return clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof(cl_ulong),
                                   scratch_memory(), NULL);
}

static cl_int ask_for_time_too_early(cl_command_queue profiled)
{
    cl_event gate = new_gate(), *marked = ocl_event();
    OCL_CALL(clEnqueueMarkerWithWaitList, profiled, 1, &gate, marked);
    const cl_int status = ask_for_time(*marked);
    open_gate(gate);
    return status;
}

static cl_int read_after(cl_event second)
{
    const cl_event wait_list[] = {opened_gate(), second};
    return clEnqueueReadBuffer(queue, some_buffer(0), CL_FALSE, 0, STATE_BYTES, scratch_memory(), 2,
                               wait_list, NULL);
}

static void runtime_errors_event(void)
{
    errors_of_clause("Event Objects");
    REFUSED("set_to_running", CL_INVALID_VALUE, clSetUserEventStatus, new_gate(), CL_RUNNING);
    REFUSED("set_twice", CL_INVALID_OPERATION, clSetUserEventStatus, opened_gate(), CL_COMPLETE);
    REFUSED("set_after_error", CL_INVALID_OPERATION, clSetUserEventStatus, failed_event(),
            CL_COMPLETE);
    REFUSED("set_command_event", CL_INVALID_EVENT, clSetUserEventStatus, finished_event(queue),
            CL_COMPLETE);
    REFUSED("wait_across_contexts", CL_INVALID_CONTEXT, clWaitForEvents, 2,
            (cl_event[]){opened_gate(), foreign_event()});
    REFUSED("wait_for_null", CL_INVALID_EVENT, clWaitForEvents, 2,
            (cl_event[]){opened_gate(), NULL});
    REFUSED("wait_for_failure", CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, clWaitForEvents, 1,
            (cl_event[]){failed_event()});
    REFUSED("no_callback", CL_INVALID_VALUE, clSetEventCallback, opened_gate(), CL_COMPLETE, NULL,
            NULL);
    REFUSED("callback_for_queued", CL_INVALID_VALUE, clSetEventCallback, opened_gate(), CL_QUEUED,
            ignore, NULL);

    errors_of_clause("Reading, Writing and Copying Buffer Objects");
    REFUSED("null_in_wait_list", CL_INVALID_EVENT_WAIT_LIST, read_after, NULL);
    REFUSED("other_context_in_wait_list", CL_INVALID_CONTEXT, read_after, foreign_event());

    errors_of_clause("Profiling Operations on Memory Objects and Kernels");
    REFUSED("time_without_profiling", CL_PROFILING_INFO_NOT_AVAILABLE, ask_for_time,
            finished_event(queue));
    REFUSED("time_of_user_event", CL_PROFILING_INFO_NOT_AVAILABLE, ask_for_time, opened_gate());
    REFUSED("time_before_completion", CL_PROFILING_INFO_NOT_AVAILABLE, ask_for_time_too_early,
            new_queue(CL_QUEUE_PROFILING_ENABLE));
}

PROBE_CASE(runtime_errors_event, "Misuses events and profiling, and expects each error.")

static void runtime_errors_wait_list(void)
{
    const struct queue_command *command = ocl_data();
    cl_event opened = opened_gate();
    errors_of_clause("the command's errors, for event_wait_list");
    ocl_trying("a list without a count");
    ASSERT_REFUSAL(command->name, command->enqueue(new_stage(command), queue, 0, &opened, NULL),
                   CL_INVALID_EVENT_WAIT_LIST);
    ocl_trying("a count without a list");
    ASSERT_REFUSAL(command->name, command->enqueue(new_stage(command), queue, 1, NULL, NULL),
                   CL_INVALID_EVENT_WAIT_LIST);
}

OCL_CASE(runtime_errors_wait_list, "Gives each command a wait list that belies its count.")
{
    declare_each_command();
}
