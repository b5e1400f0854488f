/* Small faults in buffers, each of which leaves the plain use of its command working. */
#include "commands.h"

FAULT(alloc_host_skips_copy);
FAULT(sub_buffer_origin_rounded); /* down to 256 bytes */
FAULT(large_read_drops_tail);     /* after the last whole chunk */
FAULT(write_pads_to_word);        /* a stray byte, when the end is one short of a word */
FAULT(odd_copy_drops_byte);
FAULT(wide_pattern_halved);
FAULT(fill_ignores_sub_buffer_origin);
FAULT(read_rect_ignores_host_slice_pitch);
FAULT(write_rect_ignores_host_z);
FAULT(copy_rect_shares_row_pitch);
FAULT(invalidating_map_ignores_offset);
FAULT(svm_fill_overruns); /* by one pattern, after a fill of just one */

enum { CHUNK = 1 << 20 };

static cl_icd_dispatch real;

static cl_mem create(cl_context context, cl_mem_flags flags, size_t size, void *host,
                     cl_int *status)
{
    if (alloc_host_skips_copy.on && (flags & CL_MEM_ALLOC_HOST_PTR)) {
        flags &= ~CL_MEM_COPY_HOST_PTR;
        host = NULL;
    }
    return real.clCreateBuffer(context, flags, size, host, status);
}

static cl_mem create_part(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                          const void *description, cl_int *status)
{
    cl_buffer_region region = *(const cl_buffer_region *)description;
    region.origin -= region.origin % 256;
    return real.clCreateSubBuffer(parent, flags, type, &region, status);
}

static cl_int read_buffer(BUFFER_PARAMETERS(void *))
{
    if (large_read_drops_tail.on && size > CHUNK)
        size -= size % CHUNK;
    return real.clEnqueueReadBuffer(BUFFER_TRANSFER);
}

static cl_int write_buffer(BUFFER_PARAMETERS(const void *))
{
    if (write_pads_to_word.on && (at + size) % 4 == 3)
        real.clEnqueueFillBuffer(queue, buffer, "", 1, at + size, 1, waits, wait_list, NULL);
    return real.clEnqueueWriteBuffer(BUFFER_TRANSFER);
}

static cl_int copy_buffer(COPY_PARAMETERS)
{
    if (odd_copy_drops_byte.on && size > 4096)
        size -= size % 2;
    return real.clEnqueueCopyBuffer(COPY);
}

static cl_int fill_buffer(FILL_PARAMETERS)
{
    cl_mem parent = NULL;
    if (wide_pattern_halved.on && width == 128)
        width = 64;
    if (fill_ignores_sub_buffer_origin.on)
        real.clGetMemObjectInfo(buffer, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof parent, &parent, NULL);
    buffer = parent ? parent : buffer;
    return real.clEnqueueFillBuffer(FILL);
}

static cl_int read_rect(RECT_PARAMETERS(void *))
{
    if (read_rect_ignores_host_slice_pitch.on)
        host_slice = 0;
    return real.clEnqueueReadBufferRect(RECT_TRANSFER);
}

static cl_int write_rect(RECT_PARAMETERS(const void *))
{
    const size_t flat[3] = {host_at[0], host_at[1], 0};
    if (write_rect_ignores_host_z.on)
        host_at = flat;
    return real.clEnqueueWriteBufferRect(RECT_TRANSFER);
}

static cl_int copy_rect(COPY_RECT_PARAMETERS)
{
    if (copy_rect_shares_row_pitch.on && from_row && from_row < to_row && region[2] == 1 &&
        to_at[2] == 0) {
        to_row = from_row;
        to_slice = 0;
    }
    return real.clEnqueueCopyBufferRect(COPY_RECT);
}

static void *map_buffer(MAP_BUFFER_PARAMETERS)
{
    if (invalidating_map_ignores_offset.on && flags == CL_MAP_WRITE_INVALIDATE_REGION)
        at = 0;
    return real.clEnqueueMapBuffer(MAP_BUFFER);
}

static cl_int fill_svm(cl_command_queue queue, void *start, const void *pattern, size_t width,
                       size_t size, EVENT_PARAMETERS)
{
    return real.clEnqueueSVMMemFill(queue, start, pattern, width, size == width ? 2 * size : size,
                                    EVENTS);
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    table->clCreateBuffer = create;
    if (sub_buffer_origin_rounded.on)
        table->clCreateSubBuffer = create_part;
    table->clEnqueueReadBuffer = read_buffer;
    table->clEnqueueWriteBuffer = write_buffer;
    table->clEnqueueCopyBuffer = copy_buffer;
    table->clEnqueueFillBuffer = fill_buffer;
    table->clEnqueueReadBufferRect = read_rect;
    table->clEnqueueWriteBufferRect = write_rect;
    table->clEnqueueCopyBufferRect = copy_rect;
    table->clEnqueueMapBuffer = map_buffer;
    if (svm_fill_overruns.on)
        table->clEnqueueSVMMemFill = fill_svm;
}
