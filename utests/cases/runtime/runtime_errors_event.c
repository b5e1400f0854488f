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
    const char *clause = "the command's errors, for event_wait_list";
    const cl_event own = opened_gate(), foreign = foreign_event();

    const struct {
        const char *name;
        const cl_event *list;
        cl_uint count;
        cl_int error;
    } lists[] = {
        {"a count without a list", NULL, 1, CL_INVALID_EVENT_WAIT_LIST},
        {"a list without a count", &own, 0, CL_INVALID_EVENT_WAIT_LIST},
        {"a null event", (cl_event[]){own, NULL}, 2, CL_INVALID_EVENT_WAIT_LIST},
        {"an event of another context", (cl_event[]){own, foreign}, 2, CL_INVALID_CONTEXT},
    };
    for (size_t i = 0; i < OCL_COUNT(lists); i++) {
        ocl_trying("%s", lists[i].name);
        const cl_int status =
            command->enqueue(new_stage(command), queue, lists[i].count, lists[i].list, NULL);
        ocl_assert_error(command->name, status, lists[i].error, clause);
    }
}

OCL_CASE(runtime_errors_wait_list, "Gives each kind of command a malformed wait list.")
{
    declare_each_command();
}
