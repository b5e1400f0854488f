/* Small faults in what calls refuse, read, write and keep. */
#include "fault.h"

FAULT(high_flag_bits_dropped); /* of a buffer's flags */
FAULT(error_needs_errcode);    /* without errcode_ret, a buffer of size 0 is made */
FAULT(refused_write_is_done);  /* when the wait list is what is wrong */
FAULT(refused_copy_gives_event);
FAULT(oversize_room_is_the_size); /* of a sampler's answer */
FAULT(marker_keeps_context);
FAULT(string_count_is_short); /* it has 16 bits */
FAULT(absent_pipes_have_a_size);

static cl_icd_dispatch real;

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *status)
{
    if (high_flag_bits_dropped.on)
        flags &= CL_UINT_MAX;
    if (error_needs_errcode.on && !status && size == 0)
        size = 1;
    return real.clCreateBuffer(context, flags, size, host, status);
}

static cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, const void *host, EVENT_PARAMETERS)
{
    const cl_int status =
        real.clEnqueueWriteBuffer(queue, buffer, blocking, offset, size, host, EVENTS);
    if (refused_write_is_done.on && status == CL_INVALID_EVENT_WAIT_LIST)
        real.clEnqueueWriteBuffer(queue, buffer, CL_TRUE, offset, size, host, 0, NULL, NULL);
    return status;
}

static cl_int copy_buffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                          size_t to_offset, size_t size, EVENT_PARAMETERS)
{
    const cl_int status =
        real.clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, EVENTS);
    if (refused_copy_gives_event.on && status != CL_SUCCESS)
        real.clEnqueueMarkerWithWaitList(queue, 0, NULL, event);
    return status;
}

static cl_int describe_sampler(cl_sampler sampler, cl_sampler_info query, ANSWER_PARAMETERS)
{
    const cl_int status = real.clGetSamplerInfo(sampler, query, ANSWER);
    if (oversize_room_is_the_size.on && status == CL_SUCCESS && answer && answer_size)
        *answer_size = capacity;
    return status;
}

static cl_int mark(cl_command_queue queue, EVENT_PARAMETERS)
{
    if (marker_keeps_context.on)
        real.clRetainCommandQueue(queue);
    return real.clEnqueueMarkerWithWaitList(queue, EVENTS);
}

static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *status)
{
    if (string_count_is_short.on)
        count = (cl_ushort)count;
    return real.clCreateProgramWithSource(context, count, strings, lengths, status);
}

static cl_int describe_device(cl_device_id device, cl_device_info query, ANSWER_PARAMETERS)
{
    if (absent_pipes_have_a_size.on && query == CL_DEVICE_PIPE_MAX_PACKET_SIZE)
        return answer_with(&(cl_uint){1024}, sizeof(cl_uint), ANSWER);
    return real.clGetDeviceInfo(device, query, ANSWER);
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    table->clCreateBuffer = create_buffer;
    table->clEnqueueWriteBuffer = write_buffer;
    table->clEnqueueCopyBuffer = copy_buffer;
    table->clGetSamplerInfo = describe_sampler;
    table->clEnqueueMarkerWithWaitList = mark;
    table->clCreateProgramWithSource = create_program;
    table->clGetDeviceInfo = describe_device;
}
