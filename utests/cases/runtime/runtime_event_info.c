/* Clause: Event Objects, the queries of clGetEventInfo. */
#include "every_command.h"
#include "queries.h"

static void runtime_event_info(void)
{
    const struct queue_command *command = ocl_data();
    cl_event event = enqueue_command(new_stage(command), queue, 0, NULL);
    wait_for(event);

    ASSERT_ANSWER(of_event(event), CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int, CL_COMPLETE);
    ASSERT_ANSWER(of_event(event), CL_EVENT_COMMAND_QUEUE, cl_command_queue, queue);
    ASSERT_ANSWER(of_event(event), CL_EVENT_CONTEXT, cl_context, ctx);
    ASSERT_ANSWER(of_event(event), CL_EVENT_COMMAND_TYPE, cl_command_type, command->type);
}

OCL_CASE(runtime_event_info, "Asks each kind of command's event for its type, owners and status.")
{
    declare_each_command();
}
