/* Rules that hold for every buffer command: its event's type, its bounds and host access. */
#include "commands.h"
#include "submission.h"
#include "tracked_buffer.h"

#define CLAUSE "Buffer Objects, the command's errors"

enum { SIZE = 100 };

static void declare_commands(void)
{
    for (int i = 0; i < BUFFER_COMMANDS; i++)
        OCL_UTEST(buffer_commands[i].name, .data = &buffer_commands[i]);
}

static void buffer_event_type(void)
{
    const struct buffer_command *command = ocl_data();
    cl_event *event = ocl_event();

    OCL_CALL(command->enqueue, track_buffer(BUFFER_PLAIN, SIZE).object, 3, 5, event);
    assert_command_type(*event, command->type);
}

OCL_CASE(buffer_event_type, "Each command's event reports that command's type.")
{
    declare_commands();
}

static void assert_out_of_bounds(enum buffer_kind kind, size_t offset, size_t size)
{
    const struct buffer_command *command = ocl_data();
    const struct tracked_buffer buffer = track_buffer(kind, SIZE);

    ocl_trying("%zu bytes at offset %zu of a %s buffer of %d", size, offset, buffer_kind_name(kind),
               SIZE);
    OCL_ASSERT_ERROR(command->enqueue(buffer.object, offset, size, NULL), CL_INVALID_VALUE, CLAUSE);
    assert_buffer(&buffer);
}

static void buffer_bounds(void)
{
    /* A sub-buffer's parent has room for each of these. */
    for (int kind = 0; kind < BUFFER_KINDS; kind++) {
        assert_out_of_bounds(kind, 0, SIZE + 1);
        assert_out_of_bounds(kind, SIZE - 1, 2);
        assert_out_of_bounds(kind, SIZE, 1);
    }
}

OCL_CASE(buffer_bounds, "A span that ends one byte past a buffer or sub-buffer is refused.")
{
    declare_commands();
}

static void buffer_host_access(void)
{
    static const cl_mem_flags limits[] = {CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY,
                                          CL_MEM_HOST_NO_ACCESS, CL_MEM_READ_ONLY,
                                          CL_MEM_WRITE_ONLY};
    const struct buffer_command *command = ocl_data();

    for (size_t i = 0; i < OCL_COUNT(limits); i++) {
        ocl_trying("a buffer with flags 0x%x", (unsigned)limits[i]);
        OCL_CREATE_BUFFER(buf[i], limits[i] | CL_MEM_COPY_HOST_PTR, SIZE, ocl_random_bytes(SIZE));
        OCL_ASSERT_ERROR(command->enqueue(buf[i], 0, SIZE, NULL),
                         command->barred_by & limits[i] ? CL_INVALID_OPERATION : CL_SUCCESS,
                         CLAUSE);
    }
}

OCL_CASE(buffer_host_access, "Access flags forbid the host commands they name, and no others.")
{
    declare_commands();
}
