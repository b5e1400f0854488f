/* Clause: Event Objects, CL_EVENT_COMMAND_TYPE. */
#include "utests/lib/command_rules.h"
#include "utests/lib/query.h"
#include "utests/lib/queueing.h"

static void buffer_event_type(void)
{
    const struct ocl_use *use = ocl_axis_row("use");
    const struct ocl_memory *buffer = ocl_track_buffer(&ocl_buffer_kinds[OCL_PLAIN_BUFFER], 100);
    cl_event *event = ocl_event();
    OCL_CALL(ocl_enqueue, ocl_command_on(use, buffer, 0, 3, 5), queue, 0, NULL, event);
    OCL_WAIT_FOR(*event);
    OCL_CHECK_ANSWER(OCL_OF(EVENT, *event), CL_EVENT_COMMAND_TYPE, cl_command_type, use->type);
}

OCL_CASE(buffer_event_type, "Each command's event reports that command's type.")
{
    OCL_AXIS(use, ocl_buffer_uses)
        OCL_UTEST("{use}");
}

OCL_CLAUSE("Event Objects")
