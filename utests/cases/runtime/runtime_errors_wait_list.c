/* A wait list and its count are both given, or both left out. */
#include "utests/lib/samples.h"

static void check_refused(const char *name, cl_uint waits, const cl_event *wait_list)
{
    const struct ocl_command_kind *kind = ocl_axis_row("command");
    struct ocl_command *command = ocl_sample_command(kind->type);
    OCL_CHECK("%s", name)
        OCL_ASSERT_ERROR(ocl_enqueue(command, queue, waits, wait_list, NULL),
                         CL_INVALID_EVENT_WAIT_LIST, "the command's errors, for event_wait_list");
}

static void runtime_errors_wait_list(void)
{
    check_refused("list_without_count", 0, (cl_event[]){ocl_open_gate(ocl_new_gate(ctx))});
    check_refused("count_without_list", 1, NULL);
}

OCL_CASE(runtime_errors_wait_list, "Gives each command a wait list that belies its count.")
{
    OCL_AXIS(command, ocl_command_kinds)
        OCL_UTEST("{command}");
}

OCL_CLAUSE("Event Objects")
