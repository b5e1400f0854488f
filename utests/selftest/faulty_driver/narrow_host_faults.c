/* Faults in memory objects, commands and events, each for one call, format or error code. */
#include "commands.h"

FAULT(adjacent_copy_refused);       /* as if the two spans overlapped */
FAULT(snorm_fill_has_no_negatives); /* of 16-bit channels */
FAULT(flat_map_has_no_slice_pitch); /* of a 1D array, or of one slice */
FAULT(empty_sub_buffer_has_wrong_error);
FAULT(unaligned_fill_accepted);
FAULT(user_event_set_twice);
FAULT(host_access_not_inherited); /* in the flags that a sub-buffer reports */
FAULT(user_event_has_times);
FAULT(migration_ignores_wait_list);
FAULT(user_event_has_no_context);
FAULT(svm_alignment_unchecked);
FAULT(svm_free_skips_callback);
FAULT(four_dimensions_have_wrong_error);

static cl_icd_dispatch real;

static cl_int copy_buffer(COPY_PARAMETERS)
{
    if (from && from == to && size && from_at + size == to_at)
        return CL_MEM_COPY_OVERLAP;
    return real.clEnqueueCopyBuffer(COPY);
}

static cl_int fill_image(FILL_IMAGE_PARAMETERS)
{
    cl_image_format format = {0};
    cl_float4 clamped;
    real.clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    if (color && format.image_channel_data_type == CL_SNORM_INT16) {
        const float *channels = color;
        for (int i = 0; i < 4; i++)
            clamped.s[i] = channels[i] < 0 ? 0 : channels[i];
        color = &clamped;
    }
    return real.clEnqueueFillImage(FILL_IMAGE);
}

static void *map_image(MAP_IMAGE_PARAMETERS)
{
    void *mapping = real.clEnqueueMapImage(MAP_IMAGE);
    if (mapping && slice && region[2] == 1)
        *slice = 0;
    return mapping;
}

static cl_mem create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                const void *region, cl_int *status)
{
    cl_mem buffer = real.clCreateSubBuffer(parent, flags, type, region, status);
    if (status && *status == CL_INVALID_BUFFER_SIZE)
        *status = CL_INVALID_VALUE;
    return buffer;
}

static cl_int fill_buffer(FILL_PARAMETERS)
{
    if (width)
        at -= at % width;
    return real.clEnqueueFillBuffer(FILL);
}

static cl_int set_status(cl_event event, cl_int execution)
{
    const cl_int status = real.clSetUserEventStatus(event, execution);
    return status == CL_INVALID_OPERATION ? CL_SUCCESS : status;
}

static cl_int describe_memory(cl_mem memory, cl_mem_info query, ANSWER_PARAMETERS)
{
    const cl_int status = real.clGetMemObjectInfo(memory, query, ANSWER);
    cl_mem parent = NULL;
    cl_mem_flags inherited = 0;
    if (status == CL_SUCCESS && query == CL_MEM_FLAGS && answer)
        real.clGetMemObjectInfo(memory, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), &parent, NULL);
    if (parent) {
        real.clGetMemObjectInfo(parent, CL_MEM_FLAGS, sizeof inherited, &inherited, NULL);
        inherited &= CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
        *(cl_mem_flags *)answer &= ~inherited;
    }
    return status;
}

static bool is_user_event(cl_event event)
{
    cl_command_type type = 0;
    real.clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);
    return type == CL_COMMAND_USER;
}

static cl_int describe_times(cl_event event, cl_profiling_info query, ANSWER_PARAMETERS)
{
    if (is_user_event(event))
        return answer_with(&(cl_ulong){0}, sizeof(cl_ulong), ANSWER);
    return real.clGetEventProfilingInfo(event, query, ANSWER);
}

static cl_int describe_event(cl_event event, cl_event_info query, ANSWER_PARAMETERS)
{
    if (query == CL_EVENT_CONTEXT && is_user_event(event))
        return answer_with(&(cl_context){NULL}, sizeof(cl_context), ANSWER);
    return real.clGetEventInfo(event, query, ANSWER);
}

static cl_int migrate(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                      cl_mem_migration_flags flags, EVENT_PARAMETERS)
{
    if (waits && wait_list && wait_list[0])
        return real.clEnqueueMigrateMemObjects(queue, count, objects, flags, 0, NULL, event);
    return real.clEnqueueMigrateMemObjects(queue, count, objects, flags, EVENTS);
}

static void *allocate_svm(cl_context context, cl_svm_mem_flags flags, size_t size,
                          cl_uint alignment)
{
    return real.clSVMAlloc(context, flags, size, alignment & -alignment);
}

static cl_int free_svm(cl_command_queue queue, cl_uint count, void **pointers,
                       void(CL_CALLBACK *notify)(cl_command_queue, cl_uint, void **, void *),
                       void *data, EVENT_PARAMETERS)
{
    (void)notify, (void)data;
    return real.clEnqueueSVMFree(queue, count, pointers, NULL, NULL, EVENTS);
}

static cl_int launch(LAUNCH_PARAMETERS)
{
    const cl_int status = real.clEnqueueNDRangeKernel(LAUNCH);
    return status == CL_INVALID_WORK_DIMENSION && dimensions > 3 ? CL_INVALID_VALUE : status;
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    HOOK_IF(adjacent_copy_refused, clEnqueueCopyBuffer, copy_buffer);
    HOOK_IF(snorm_fill_has_no_negatives, clEnqueueFillImage, fill_image);
    HOOK_IF(flat_map_has_no_slice_pitch, clEnqueueMapImage, map_image);
    HOOK_IF(empty_sub_buffer_has_wrong_error, clCreateSubBuffer, create_sub_buffer);
    HOOK_IF(unaligned_fill_accepted, clEnqueueFillBuffer, fill_buffer);
    HOOK_IF(user_event_set_twice, clSetUserEventStatus, set_status);
    HOOK_IF(host_access_not_inherited, clGetMemObjectInfo, describe_memory);
    HOOK_IF(user_event_has_times, clGetEventProfilingInfo, describe_times);
    HOOK_IF(user_event_has_no_context, clGetEventInfo, describe_event);
    HOOK_IF(migration_ignores_wait_list, clEnqueueMigrateMemObjects, migrate);
    HOOK_IF(svm_alignment_unchecked, clSVMAlloc, allocate_svm);
    HOOK_IF(svm_free_skips_callback, clEnqueueSVMFree, free_svm);
    HOOK_IF(four_dimensions_have_wrong_error, clEnqueueNDRangeKernel, launch);
}
