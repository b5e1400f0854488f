#include "commands.h"

#define ROW_AT(offset) ((const size_t[3]){offset, 0, 0})
#define ROW_OF(size) ((const size_t[3]){size, 1, 1})

static void *other_host(void)
{
    return ocl_alloc_zeroed(OTHER_SIDE_SIZE);
}

static cl_mem other_buffer(void)
{
    return ocl_input_buffer(other_host(), OTHER_SIDE_SIZE);
}

static cl_int read_span(cl_mem buffer, size_t offset, size_t size, cl_event *event)
{
    return clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, size, other_host(), 0, NULL, event);
}

static cl_int write_span(cl_mem buffer, size_t offset, size_t size, cl_event *event)
{
    return clEnqueueWriteBuffer(queue, buffer, CL_TRUE, offset, size, other_host(), 0, NULL, event);
}

static cl_int copy_from(cl_mem buffer, size_t offset, size_t size, cl_event *event)
{
    return clEnqueueCopyBuffer(queue, buffer, other_buffer(), offset, 0, size, 0, NULL, event);
}

static cl_int copy_to(cl_mem buffer, size_t offset, size_t size, cl_event *event)
{
    return clEnqueueCopyBuffer(queue, other_buffer(), buffer, 0, offset, size, 0, NULL, event);
}

static cl_int fill_span(cl_mem buffer, size_t offset, size_t size, cl_event *event)
{
    return clEnqueueFillBuffer(queue, buffer, other_host(), 1, offset, size, 0, NULL, event);
}

static cl_int map_span(cl_mem buffer, cl_map_flags flags, size_t offset, size_t size,
                       cl_event *event)
{
    cl_int status;
    void *mapped =
        clEnqueueMapBuffer(queue, buffer, CL_TRUE, flags, offset, size, 0, NULL, event, &status);

    if (status == CL_SUCCESS)
        OCL_CALL(clEnqueueUnmapMemObject, queue, buffer, mapped, 0, NULL, NULL);
    return status;
}

static cl_int map_to_read(cl_mem buffer, size_t offset, size_t size, cl_event *event)
{
    return map_span(buffer, CL_MAP_READ, offset, size, event);
}

static cl_int map_to_write(cl_mem buffer, size_t offset, size_t size, cl_event *event)
{
    return map_span(buffer, CL_MAP_WRITE, offset, size, event);
}

static cl_int read_rect(cl_mem buffer, size_t offset, size_t size, cl_event *event)
{
    return clEnqueueReadBufferRect(queue, buffer, CL_TRUE, ROW_AT(offset), ROW_AT(0), ROW_OF(size),
                                   0, 0, 0, 0, other_host(), 0, NULL, event);
}

static cl_int write_rect(cl_mem buffer, size_t offset, size_t size, cl_event *event)
{
    return clEnqueueWriteBufferRect(queue, buffer, CL_TRUE, ROW_AT(offset), ROW_AT(0), ROW_OF(size),
                                    0, 0, 0, 0, other_host(), 0, NULL, event);
}

static cl_int copy_rect_from(cl_mem buffer, size_t offset, size_t size, cl_event *event)
{
    return clEnqueueCopyBufferRect(queue, buffer, other_buffer(), ROW_AT(offset), ROW_AT(0),
                                   ROW_OF(size), 0, 0, 0, 0, 0, NULL, event);
}

static cl_int copy_rect_to(cl_mem buffer, size_t offset, size_t size, cl_event *event)
{
    return clEnqueueCopyBufferRect(queue, other_buffer(), buffer, ROW_AT(0), ROW_AT(offset),
                                   ROW_OF(size), 0, 0, 0, 0, 0, NULL, event);
}

const struct buffer_command buffer_commands[BUFFER_COMMANDS] = {
    {"read", read_span, CL_COMMAND_READ_BUFFER, BARS_READS},
    {"write", write_span, CL_COMMAND_WRITE_BUFFER, BARS_WRITES},
    {"copy_from", copy_from, CL_COMMAND_COPY_BUFFER, 0},
    {"copy_to", copy_to, CL_COMMAND_COPY_BUFFER, 0},
    {"fill", fill_span, CL_COMMAND_FILL_BUFFER, 0},
    {"map_read", map_to_read, CL_COMMAND_MAP_BUFFER, BARS_READS},
    {"map_write", map_to_write, CL_COMMAND_MAP_BUFFER, BARS_WRITES},
    {"read_rect", read_rect, CL_COMMAND_READ_BUFFER_RECT, BARS_READS},
    {"write_rect", write_rect, CL_COMMAND_WRITE_BUFFER_RECT, BARS_WRITES},
    {"copy_rect_from", copy_rect_from, CL_COMMAND_COPY_BUFFER_RECT, 0},
    {"copy_rect_to", copy_rect_to, CL_COMMAND_COPY_BUFFER_RECT, 0},
};
