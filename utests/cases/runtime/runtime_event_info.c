/* Clause: Event Objects, the queries of clGetEventInfo. */
#include "utests/lib/query.h"
#include "utests/lib/samples.h"

static void runtime_event_info(void)
{
    const struct ocl_command_kind *kind = ocl_axis_row("command");
    struct ocl_command *command = ocl_sample_command(kind->type);
    OCL_CHECK("event") {
        cl_event *event = ocl_event();
        OCL_CALL(ocl_enqueue, command, queue, 0, NULL, event);
        OCL_WAIT_FOR(*event);
        const struct ocl_queried of = OCL_OF(EVENT, *event);
        OCL_CHECK_ANSWER(of, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int, CL_COMPLETE);
        OCL_CHECK_ANSWER(of, CL_EVENT_COMMAND_QUEUE, cl_command_queue, queue);
        OCL_CHECK_ANSWER(of, CL_EVENT_CONTEXT, cl_context, ctx);
        OCL_CHECK_ANSWER(of, CL_EVENT_COMMAND_TYPE, cl_command_type, kind->type);
    }
}

OCL_CASE(runtime_event_info, "Asks each kind of command's event for its type, owners and status.")
{
    OCL_AXIS(command, ocl_command_kinds)
        OCL_UTEST("{command}");
}

OCL_CLAUSE("Event Objects")
