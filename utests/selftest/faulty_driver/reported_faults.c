/* Small faults of the kinds that users report of real drivers: a case that was not thought of, a
 * number that is too narrow, a check that one of two like calls lacks. */
#include "commands.h"

#include <stdlib.h>
#include <string.h>

FAULT(bare_definition_is_0); /* -D NAME, which must define it as 1 */
FAULT(third_object_not_linked);
FAULT(log_size_lacks_terminator);
FAULT(failed_build_not_notified);
FAULT(clone_has_no_arguments);
FAULT(second_destructor_lost);
FAULT(sub_buffer_offset_is_0); /* in the query */
FAULT(unmap_ignores_wait_list);
FAULT(only_first_event_awaited);
FAULT(global_offset_has_32_bits);
FAULT(null_buffer_refused);
FAULT(overlapping_copy_accepted);        /* between two sub-buffers */
FAULT(host_row_pitch_needs_slice_pitch); /* in a write of several slices */
FAULT(forbidden_rect_write_accepted);
FAULT(large_svm_copy_drops_tail);
FAULT(plain_image_has_one_layer);
FAULT(bgra_fill_not_swizzled);
FAULT(slice_copy_ignores_source_z); /* from a 3D image to a 2D one */

static cl_icd_dispatch real;

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices,
                    const char *options, void(CL_CALLBACK *notify)(cl_program, void *), void *data)
{
    if (failed_build_not_notified.on && notify) {
        const cl_int status = real.clBuildProgram(program, count, devices, options, NULL, NULL);
        if (status == CL_SUCCESS)
            notify(program, data);
        return status;
    }
    if (!bare_definition_is_0.on || !options)
        return real.clBuildProgram(program, count, devices, options, notify, data);

    char *changed = calloc(2 * strlen(options) + 1, 1), *end = changed;
    for (const char *flag; (flag = strstr(options, "-D"));) {
        const char *name = flag + 2 + strspn(flag + 2, " "), *rest = name + strcspn(name, " =");
        end = stpcpy(mempcpy(end, options, rest - options), *rest == '=' ? "" : "=0");
        options = rest;
    }
    memcpy(end, options, strlen(options) + 1);
    const cl_int status = real.clBuildProgram(program, count, devices, changed, notify, data);
    free(changed);
    return status;
}

static cl_program link_two(cl_context context, cl_uint device_count, const cl_device_id *devices,
                           const char *options, cl_uint count, const cl_program *objects,
                           void(CL_CALLBACK *notify)(cl_program, void *), void *data,
                           cl_int *status)
{
    return real.clLinkProgram(context, device_count, devices, options, count > 2 ? 2 : count,
                              objects, notify, data, status);
}

static cl_int describe_build(cl_program program, cl_device_id device, cl_program_build_info query,
                             ANSWER_PARAMETERS)
{
    const cl_int status = real.clGetProgramBuildInfo(program, device, query, ANSWER);
    if (status == CL_SUCCESS && query == CL_PROGRAM_BUILD_LOG && answer_size && *answer_size > 1)
        --*answer_size;
    return status;
}

static cl_kernel create_again(cl_kernel kernel, cl_int *status)
{
    char name[256];
    cl_program program;
    if (real.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL) ||
        real.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, NULL))
        return real.clCloneKernel(kernel, status);
    return real.clCreateKernel(program, name, status);
}

static cl_int add_destructor(cl_mem memory, void(CL_CALLBACK *notify)(cl_mem, void *), void *data)
{
    static _Thread_local cl_mem latest;
    const bool is_second = memory && notify && memory == latest;
    latest = is_second ? NULL : memory;
    return is_second ? CL_SUCCESS : real.clSetMemObjectDestructorCallback(memory, notify, data);
}

static cl_int describe_memory(cl_mem memory, cl_mem_info query, ANSWER_PARAMETERS)
{
    if (memory && query == CL_MEM_OFFSET)
        return answer_with(&(size_t){0}, sizeof(size_t), ANSWER);
    return real.clGetMemObjectInfo(memory, query, ANSWER);
}

static cl_int unmap(cl_command_queue queue, cl_mem memory, void *mapping, EVENT_PARAMETERS)
{
    if (waits && wait_list && wait_list[0])
        return real.clEnqueueUnmapMemObject(queue, memory, mapping, 0, NULL, event);
    return real.clEnqueueUnmapMemObject(queue, memory, mapping, EVENTS);
}

static cl_int wait_for_first(cl_uint count, const cl_event *events)
{
    return real.clWaitForEvents(count > 1 ? 1 : count, events);
}

static cl_int launch(LAUNCH_PARAMETERS)
{
    size_t narrow[3] = {0};
    for (cl_uint d = 0; offset && d < dimensions && d < 3; d++)
        narrow[d] = (cl_uint)offset[d];
    offset = offset ? narrow : NULL;
    return real.clEnqueueNDRangeKernel(LAUNCH);
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    cl_kernel_arg_address_qualifier space = CL_KERNEL_ARG_ADDRESS_GLOBAL;
    if (kernel && !value && size == sizeof(cl_mem)) {
        real.clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space,
                                &space, NULL);
        if (space == CL_KERNEL_ARG_ADDRESS_GLOBAL)
            return CL_INVALID_ARG_VALUE;
    }
    return real.clSetKernelArg(kernel, index, size, value);
}

static cl_int copy_buffer(COPY_PARAMETERS)
{
    const cl_int status = real.clEnqueueCopyBuffer(COPY);
    return status == CL_MEM_COPY_OVERLAP && from != to
               ? real.clEnqueueMarkerWithWaitList(queue, EVENTS)
               : status;
}

static cl_int write_rect(RECT_PARAMETERS(const void *))
{
    if (host_row_pitch_needs_slice_pitch.on && region && !host_slice && host_row > region[0] &&
        region[2] > 1)
        host_row = region[0];
    const cl_int status = real.clEnqueueWriteBufferRect(RECT_TRANSFER);
    return forbidden_rect_write_accepted.on && status == CL_INVALID_OPERATION
               ? real.clEnqueueMarkerWithWaitList(queue, EVENTS)
               : status;
}

static cl_int copy_svm(cl_command_queue queue, cl_bool blocking, void *to, const void *from,
                       size_t size, EVENT_PARAMETERS)
{
    if (size > 1 << 20)
        size -= size % 16;
    return real.clEnqueueSVMMemcpy(queue, blocking, to, from, size, EVENTS);
}

static cl_int describe_image(cl_mem image, cl_image_info query, ANSWER_PARAMETERS)
{
    const cl_int status = real.clGetImageInfo(image, query, ANSWER);
    size_t *layers = status == CL_SUCCESS && query == CL_IMAGE_ARRAY_SIZE ? answer : NULL;
    if (layers && !*layers)
        *layers = 1;
    return status;
}

static cl_int fill_image(FILL_IMAGE_PARAMETERS)
{
    cl_image_format format = {0};
    real.clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    if (format.image_channel_order != CL_BGRA || !color)
        return real.clEnqueueFillImage(FILL_IMAGE);
    cl_uint given[4];
    memcpy(given, color, sizeof given);
    const cl_uint swapped[] = {given[2], given[1], given[0], given[3]};
    color = swapped;
    return real.clEnqueueFillImage(FILL_IMAGE);
}

static bool has_type(cl_mem memory, cl_mem_object_type wanted)
{
    cl_mem_object_type type = 0;
    real.clGetMemObjectInfo(memory, CL_MEM_TYPE, sizeof type, &type, NULL);
    return type == wanted;
}

static cl_int copy_image(COPY_IMAGE_PARAMETERS)
{
    if (!from_at || !has_type(from, CL_MEM_OBJECT_IMAGE3D) || !has_type(to, CL_MEM_OBJECT_IMAGE2D))
        return real.clEnqueueCopyImage(COPY_IMAGE);
    const size_t in_first_slice[] = {from_at[0], from_at[1], 0};
    from_at = in_first_slice;
    return real.clEnqueueCopyImage(COPY_IMAGE);
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    table->clBuildProgram = build;
    table->clEnqueueWriteBufferRect = write_rect;
    HOOK_IF(third_object_not_linked, clLinkProgram, link_two);
    HOOK_IF(log_size_lacks_terminator, clGetProgramBuildInfo, describe_build);
    HOOK_IF(clone_has_no_arguments, clCloneKernel, create_again);
    HOOK_IF(second_destructor_lost, clSetMemObjectDestructorCallback, add_destructor);
    HOOK_IF(sub_buffer_offset_is_0, clGetMemObjectInfo, describe_memory);
    HOOK_IF(unmap_ignores_wait_list, clEnqueueUnmapMemObject, unmap);
    HOOK_IF(only_first_event_awaited, clWaitForEvents, wait_for_first);
    HOOK_IF(global_offset_has_32_bits, clEnqueueNDRangeKernel, launch);
    HOOK_IF(null_buffer_refused, clSetKernelArg, set_argument);
    HOOK_IF(overlapping_copy_accepted, clEnqueueCopyBuffer, copy_buffer);
    HOOK_IF(large_svm_copy_drops_tail, clEnqueueSVMMemcpy, copy_svm);
    HOOK_IF(plain_image_has_one_layer, clGetImageInfo, describe_image);
    HOOK_IF(bgra_fill_not_swizzled, clEnqueueFillImage, fill_image);
    HOOK_IF(slice_copy_ignores_source_z, clEnqueueCopyImage, copy_image);
}
