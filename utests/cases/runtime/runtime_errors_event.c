/* The errors that the specification requires of events and wait lists. */
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

static void CL_CALLBACK ignore(cl_event event, cl_int status, void *data)
{
    (void)event, (void)status, (void)data;
}

static cl_event opened_gate(cl_context context)
{
    return ocl_open_gate(ocl_new_gate(context));
}

static cl_event failed_event(void)
{
    cl_event event = ocl_new_gate(ocl_new_context());
    OCL_SET_USER_EVENT_STATUS(event, -5);
    return event;
}

static cl_int ask_for_time(cl_event event)
{
    return clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof(cl_ulong), ocl_scratch(),
                                   NULL);
}

static cl_int ask_for_time_too_early(cl_command_queue profiled)
{
    cl_event gate = ocl_new_gate(ctx), *marked = ocl_event();
    OCL_CALL(clEnqueueMarkerWithWaitList, profiled, 1, &gate, marked);
    const cl_int status = ask_for_time(*marked);
    ocl_open_gate(gate);
    return status;
}

static cl_int read_after(cl_event second)
{
    return ocl_enqueue(ocl_sample_command(CL_COMMAND_READ_BUFFER), queue, 2,
                       (cl_event[]){opened_gate(ctx), second}, NULL);
}

static void runtime_errors_event(void)
{
    ocl_errors_of_clause("Event Objects");
    OCL_REFUSED("set_to_running", CL_INVALID_VALUE, clSetUserEventStatus, ocl_new_gate(ctx),
                CL_RUNNING);
    OCL_REFUSED("set_twice", CL_INVALID_OPERATION, clSetUserEventStatus, opened_gate(ctx),
                CL_COMPLETE);
    OCL_REFUSED("set_after_error", CL_INVALID_OPERATION, clSetUserEventStatus, failed_event(),
                CL_COMPLETE);
    OCL_VARIANT("set_command_event", ocl_skip("of invalid objects, only NULL must be detected"));
    OCL_REFUSED("wait_across_contexts", CL_INVALID_CONTEXT, clWaitForEvents, 2,
                (cl_event[]){opened_gate(ctx), opened_gate(ocl_new_context())});
    OCL_REFUSED("wait_for_null", CL_INVALID_EVENT, clWaitForEvents, 2,
                (cl_event[]){opened_gate(ctx), NULL});
    OCL_REFUSED("wait_for_failure", CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, clWaitForEvents,
                1, (cl_event[]){failed_event()});
    OCL_REFUSED("no_callback", CL_INVALID_VALUE, clSetEventCallback, opened_gate(ctx), CL_COMPLETE,
                NULL, NULL);
    OCL_REFUSED("callback_for_queued", CL_INVALID_VALUE, clSetEventCallback, opened_gate(ctx),
                CL_QUEUED, ignore, NULL);

    ocl_errors_of_clause("Reading, Writing and Copying Buffer Objects");
    OCL_REFUSED("null_in_wait_list", CL_INVALID_EVENT_WAIT_LIST, read_after, NULL);
    OCL_REFUSED("other_context_in_wait_list", CL_INVALID_CONTEXT, read_after,
                opened_gate(ocl_new_context()));

    ocl_errors_of_clause("Profiling Operations on Memory Objects and Kernels");
    OCL_REFUSED("time_without_profiling", CL_PROFILING_INFO_NOT_AVAILABLE, ask_for_time,
                ocl_sample_event(queue));
    OCL_REFUSED("time_of_user_event", CL_PROFILING_INFO_NOT_AVAILABLE, ask_for_time,
                opened_gate(ctx));
    OCL_REFUSED("time_before_completion", CL_PROFILING_INFO_NOT_AVAILABLE, ask_for_time_too_early,
                ocl_new_queue(ctx, CL_QUEUE_PROFILING_ENABLE));
}

OCL_LIST_CASE(runtime_errors_event, "Misuses events and profiling, and expects each error.")

OCL_CLAUSE("Event Objects")
