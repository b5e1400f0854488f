/* Small faults in launches, ordering, events and errors. */
#include "commands.h"

FAULT(launch_ignores_z_offset);
FAULT(group_count_limited); /* to 65535 in y */
FAULT(image_copy_ignores_wait_list);
FAULT(long_wait_list_cut); /* after 32 events */
FAULT(barrier_is_marker);
FAULT(blocking_map_returns_early);
FAULT(running_callback_lost);
FAULT(rect_copy_has_plain_type);
FAULT(local_size_halved); /* from 8 KiB on */
FAULT(read_past_end_is_clipped);
FAULT(svm_argument_loses_offset);
FAULT(event_error_lost); /* a user event that is set to an error completes */
FAULT(buffer_release_lost);
FAULT(sampler_release_lost);

static cl_icd_dispatch real;

static cl_int launch(LAUNCH_PARAMETERS)
{
    size_t changed_offset[3] = {0}, changed_global[3] = {0};
    if (dimensions > 3 || !global)
        return real.clEnqueueNDRangeKernel(LAUNCH);
    for (cl_uint d = 0; d < dimensions; d++) {
        changed_offset[d] = offset ? offset[d] : 0;
        changed_global[d] = global[d];
    }
    if (launch_ignores_z_offset.on)
        changed_offset[2] = 0;
    if (group_count_limited.on && dimensions > 1 && local && global[1] > 65535 * local[1])
        changed_global[1] = 65535 * local[1];
    offset = changed_offset;
    global = changed_global;
    return real.clEnqueueNDRangeKernel(LAUNCH);
}

static cl_int copy_image(COPY_IMAGE_PARAMETERS)
{
    if (image_copy_ignores_wait_list.on) {
        waits = 0;
        wait_list = NULL;
    }
    return real.clEnqueueCopyImage(COPY_IMAGE);
}

static cl_int fill_buffer(FILL_PARAMETERS)
{
    if (long_wait_list_cut.on && waits > 32)
        waits = 32;
    return real.clEnqueueFillBuffer(FILL);
}

static void *map_buffer(MAP_BUFFER_PARAMETERS)
{
    if (blocking_map_returns_early.on && waits > 0)
        blocking = CL_FALSE;
    return real.clEnqueueMapBuffer(MAP_BUFFER);
}

static cl_int read_buffer(BUFFER_PARAMETERS(void *))
{
    size_t whole = 0;
    real.clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof whole, &whole, NULL);
    if (read_past_end_is_clipped.on && at < whole && size > whole - at)
        size = whole - at;
    return real.clEnqueueReadBuffer(BUFFER_TRANSFER);
}

static cl_int set_callback(cl_event event, cl_int status,
                           void(CL_CALLBACK *notify)(cl_event, cl_int, void *), void *data)
{
    if (running_callback_lost.on && status == CL_RUNNING)
        return CL_SUCCESS;
    return real.clSetEventCallback(event, status, notify, data);
}

static cl_int describe_event(cl_event event, cl_event_info query, ANSWER_PARAMETERS)
{
    const cl_int status = real.clGetEventInfo(event, query, ANSWER);
    cl_command_type *type = status == CL_SUCCESS && query == CL_EVENT_COMMAND_TYPE ? answer : NULL;
    if (rect_copy_has_plain_type.on && type && *type == CL_COMMAND_COPY_BUFFER_RECT)
        *type = CL_COMMAND_COPY_BUFFER;
    return status;
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    if (local_size_halved.on && !value && size >= 8192)
        size /= 2;
    return real.clSetKernelArg(kernel, index, size, value);
}

static cl_int set_svm_argument(cl_kernel kernel, cl_uint index, const void *pointer)
{
    const size_t lost = svm_argument_loses_offset.on ? (size_t)pointer % 16 : 0;
    return real.clSetKernelArgSVMPointer(kernel, index, (const char *)pointer - lost);
}

static cl_int complete_anyway(cl_event event, cl_int status)
{
    return real.clSetUserEventStatus(event, status < 0 ? CL_COMPLETE : status);
}

static cl_int keep_buffer(cl_mem buffer)
{
    return buffer ? CL_SUCCESS : CL_INVALID_MEM_OBJECT;
}

static cl_int keep_sampler(cl_sampler sampler)
{
    return sampler ? CL_SUCCESS : CL_INVALID_SAMPLER;
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    if (barrier_is_marker.on)
        table->clEnqueueBarrierWithWaitList = real.clEnqueueMarkerWithWaitList;
    if (event_error_lost.on)
        table->clSetUserEventStatus = complete_anyway;
    if (buffer_release_lost.on)
        table->clReleaseMemObject = keep_buffer;
    if (sampler_release_lost.on)
        table->clReleaseSampler = keep_sampler;
    table->clEnqueueNDRangeKernel = launch;
    table->clEnqueueCopyImage = copy_image;
    table->clEnqueueFillBuffer = fill_buffer;
    table->clEnqueueMapBuffer = map_buffer;
    table->clEnqueueReadBuffer = read_buffer;
    table->clSetEventCallback = set_callback;
    table->clGetEventInfo = describe_event;
    table->clSetKernelArg = set_argument;
    table->clSetKernelArgSVMPointer = set_svm_argument;
}
