/* The entry points of events, markers and barriers. */
#include "utests/lib/misuse_arguments.h"

static cl_event opened_gate(cl_context context)
{
    return ocl_open_gate(ocl_new_gate(context));
}

static void CL_CALLBACK ignore(cl_event event, cl_int status, void *data)
{
    (void)event, (void)status, (void)data;
}

/* The two arguments of the calls that take a list of events, which is no wait list. Only one of
 * them has an error for a NULL in it. */
#define THE_EVENT_LIST(with_null)                                                                  \
    OCL_WRONG("no_events", CL_INVALID_VALUE, 2, 0), OCL_NEEDED_VALUE("list", two_events(with_null))

static const cl_event *two_events(bool with_null)
{
    cl_context context = OCL_WRONG("foreign_event", CL_INVALID_CONTEXT, ctx, ocl_foreign_context());
    cl_event *list = OCL_GUARDED(cl_event, opened_gate(ctx), opened_gate(context));
    if (with_null && ocl_misuse("null_in_list", CL_INVALID_EVENT))
        list[1] = NULL;
    return list;
}

static void set_status(void)
{
    OCL_EACH_MISUSE()
    {
        cl_event gate = ocl_new_gate(ctx);
        const cl_int status =
            OCL_NUMBER(CL_INVALID_VALUE, CL_COMPLETE, {"submitted", CL_SUBMITTED},
                       {"queued", CL_QUEUED}, {"unknown_status", OCL_UNKNOWN_NAME});
        const bool is_set = OCL_TRY(clSetUserEventStatus, OCL_AN_EVENT(gate), status);
        OCL_ASSERT_EQUAL(ocl_status_of(gate), is_set ? CL_COMPLETE : CL_SUBMITTED);
    }
}

/* Later commands wait for the events. The misuses are inside, as some drivers lack the call. */
static void wait_in_queue(void)
{
    cl_event gate = ocl_new_gate(ctx), *done = ocl_event();
    OCL_CHECK("holds_back") {
        OCL_CALL(clEnqueueWaitForEvents, queue, 1, &gate);
        OCL_CALL(clEnqueueMarker, queue, done);
        ocl_assert_held_then_open(queue, *done, gate);
        OCL_WAIT_FOR(*done);
        OCL_EACH_MISUSE()
        OCL_TRY(clEnqueueWaitForEvents, OCL_THE_QUEUE, THE_EVENT_LIST(false));
    }
}

static void runtime_call_event(void)
{
    ocl_errors_of_clause("Event Objects");
    OCL_CREATOR_VARIANT(clCreateUserEvent, OCL_THE_CONTEXT);
    OCL_VARIANT("clSetUserEventStatus", set_status());
    OCL_CALL_VARIANT(clWaitForEvents, THE_EVENT_LIST(true));
    OCL_COUNTING_VARIANTS(Event, CL_INVALID_EVENT, opened_gate(ctx));
    OCL_CALL_VARIANT(clGetEventInfo, OCL_AN_EVENT(opened_gate(ctx)),
                     OCL_THE_QUESTION(CL_EVENT_COMMAND_TYPE, cl_command_type));
    OCL_CALL_VARIANT(clSetEventCallback, OCL_AN_EVENT(opened_gate(ctx)),
                     OCL_NUMBER(CL_INVALID_VALUE, CL_COMPLETE, {"negative_status", -1},
                                {"unknown_status", OCL_UNKNOWN_NAME}),
                     OCL_NEEDED_VALUE("callback", ignore), NULL);
    ocl_errors_of_clause("Profiling Operations on Memory Objects and Kernels");
    OCL_CALL_VARIANT(clGetEventProfilingInfo,
                     OCL_AN_EVENT(ocl_sample_event(ocl_new_queue(ctx, CL_QUEUE_PROFILING_ENABLE))),
                     OCL_THE_QUESTION(CL_PROFILING_COMMAND_END, cl_ulong));
    ocl_errors_of_clause("Markers, Barriers and Waiting for Events");
    OCL_CALL_VARIANT(clEnqueueMarkerWithWaitList, OCL_THE_QUEUE, OCL_THE_EVENTS);
    OCL_CALL_VARIANT(clEnqueueBarrierWithWaitList, OCL_THE_QUEUE, OCL_THE_EVENTS);
    OCL_CALL_VARIANT(clEnqueueMarker, OCL_THE_QUEUE,
                     OCL_NEEDED_VALUE("event", ocl_watched_event()));
    OCL_CALL_VARIANT(clEnqueueBarrier, OCL_THE_QUEUE);
    OCL_VARIANT("clEnqueueWaitForEvents", wait_in_queue());
}

OCL_LIST_CASE(runtime_call_event, "Makes each call on events, rightly and wrongly.")

OCL_CLAUSE("Event Objects; Markers, Barriers and Waiting for Events")
