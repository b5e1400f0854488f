/* In an in-order queue, a blocking command returns only after the commands before it. A driver that
 * runs it at once on the caller's thread can overtake them. */
#include "utests/lib/tracked_command.h"

enum { BYTES = 6000, PART = 700, ROUNDS = 50, BLOCKING_WITH_EVENT = 3 };

static const struct row {
    const char *name;
    cl_command_type type;
} blocking_commands[] = {
    {"read", CL_COMMAND_READ_BUFFER},
    {"write", CL_COMMAND_WRITE_BUFFER},
    {"read_rect", CL_COMMAND_READ_BUFFER_RECT},
    {"write_rect", CL_COMMAND_WRITE_BUFFER_RECT},
};

/* The earlier write's source is poisoned as soon as it must be the caller's again. */
static void try_once(cl_command_type type)
{
    const struct ocl_memory *buffer = ocl_track_buffer(ocl_buffer_kinds, BYTES);
    const struct ocl_memory *source = ocl_track_host(BYTES), *part = ocl_track_host(PART);
    const bool reads = ocl_command_kind(type)->to == OCL_HOST_SIDE;
    const struct ocl_place inside = {buffer, .origin = {PART}}, host = {.memory = part};
    const struct ocl_tracked_command transfer = {type, reads ? inside : host, reads ? host : inside,
                                                 .region = {PART, 1, 1}};

    memcpy(buffer->expected.start, source->host.start, BYTES);
    ocl_copy_region(ocl_model_at(&transfer, transfer.to), ocl_model_at(&transfer, transfer.from),
                    transfer.region);
    const struct ocl_command blocking = ocl_command_for(ocl_way(0), &transfer);
    OCL_CALL(clEnqueueWriteBuffer, queue, buffer->object, CL_FALSE, 0, BYTES, source->host.start, 0,
             NULL, ocl_event());
    ocl_send(ocl_way(BLOCKING_WITH_EVENT), blocking);
    memset(source->host.start, OCL_POISON, BYTES);
    ocl_assert_memory(part);
    OCL_FINISH();
    ocl_assert_memory(buffer);
}

static void runtime_blocking(void)
{
    const struct row *row = ocl_axis_row("command");

    if (ocl_command_kind(row->type)->from == OCL_HOST_SIDE && !ocl_blocking_writes_complete())
        ocl_skip("a blocking write need not wait before OpenCL 2.2");
    OCL_CHECK("after_write")
        for (int round = 0; round < ROUNDS; round++)
            try_once(row->type);
}

OCL_CASE(runtime_blocking, "A blocking command does not overtake an earlier write.")
{
    OCL_AXIS(command, blocking_commands)
        OCL_UTEST("{command}");
}

OCL_CLAUSE("Execution Model")
