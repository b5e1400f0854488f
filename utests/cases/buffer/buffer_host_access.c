/* Flags that limit the host forbid its reads, writes and maps; those for kernels forbid nothing. */
#include "utests/lib/command_rules.h"
#include "utests/lib/queueing.h"

enum { SIZE = 100 };

static void check_with(const char *name, cl_mem_flags flags)
{
    const struct ocl_use *use = ocl_axis_row("use");
    const struct ocl_memory *buffer =
        OCL_TRACK(&ocl_buffer_kinds[OCL_PLAIN_BUFFER], flags, .size = {SIZE});
    struct ocl_command *command = ocl_command_on(use, buffer, 0, 0, SIZE);
    OCL_CHECK("%s", name)
        OCL_ASSERT_ERROR(ocl_enqueue(command, queue, OCL_NO_EVENTS),
                         use->barred_by & flags ? CL_INVALID_OPERATION : CL_SUCCESS,
                         "Buffer Objects, the command's errors");
}

static void buffer_host_access(void)
{
    check_with("host_read_only", CL_MEM_HOST_READ_ONLY);
    check_with("host_write_only", CL_MEM_HOST_WRITE_ONLY);
    check_with("host_no_access", CL_MEM_HOST_NO_ACCESS);
    check_with("read_only", CL_MEM_READ_ONLY);
    check_with("write_only", CL_MEM_WRITE_ONLY);
}

OCL_CASE(buffer_host_access, "Access flags forbid the host commands they name, and no others.")
{
    OCL_AXIS(use, ocl_buffer_uses)
        OCL_UTEST("{use}");
}

OCL_CLAUSE("Buffer Objects")
