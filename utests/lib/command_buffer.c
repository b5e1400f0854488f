#include "utests/lib/command_buffer.h"

bool ocl_command_buffers_are(int revision)
{
    return ocl_extension_version(OCL_COMMAND_BUFFER) >= (cl_version)CL_MAKE_VERSION(0, 9, revision);
}

void ocl_require_command_buffers(int revision)
{
    /* Without a reported revision, the functions' parameters are unknown. */
    ocl_require_revision(OCL_COMMAND_BUFFER, 0, 9, revision);
    if (ocl_device_number(CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR))
        ocl_skip("needs command buffers on a queue without properties");
}

void ocl_require_command_buffer_capability(cl_bitfield capability, const char *what)
{
    ocl_require_command_buffers(0);
    if (!(ocl_device_number(CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR) & capability))
        ocl_skip("needs command buffers with %s", what);
}

cl_command_queue(ocl_new_command_buffer_queue)(cl_command_queue_properties properties)
{
    ocl_require_command_buffers(0);
    if (ocl_command_buffers_are(OCL_WITH_QUEUE_QUERY)) {
        if (properties &
            ~ocl_device_number(CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR))
            ocl_skip("needs command buffers on a queue with the properties %#x",
                     (unsigned)properties);
    } else if (properties & OCL_OUT_OF_ORDER) {
        ocl_require_command_buffer_capability(CL_COMMAND_BUFFER_CAPABILITY_OUT_OF_ORDER_KHR,
                                              "out-of-order queues");
    }
    return ocl_new_queue(ctx, properties);
}

cl_command_buffer_khr ocl_create_command_buffer(cl_uint count, const cl_command_queue *queues,
                                                const cl_properties *properties, cl_int *status)
{
    ocl_require_command_buffers(0);

    cl_command_buffer_khr created =
        OCL_EXT(clCreateCommandBufferKHR)(count, queues, properties, status);
    return created ? OCL_OWN(created, OCL_EXT(clReleaseCommandBufferKHR)) : NULL;
}

cl_command_buffer_khr(ocl_new_command_buffer)(cl_command_queue on, cl_bitfield flags)
{
    const cl_properties properties[] = {CL_COMMAND_BUFFER_FLAGS_KHR, flags, 0};
    cl_command_buffer_khr created;

    OCL_CALL2(ocl_create_command_buffer, created, 1, &on, flags ? properties : NULL);
    return created;
}

bool ocl_can_be_recorded(cl_command_type type)
{
    switch (type) {
    case CL_COMMAND_COPY_BUFFER:
    case CL_COMMAND_COPY_BUFFER_RECT:
    case CL_COMMAND_FILL_BUFFER:
    case CL_COMMAND_COPY_IMAGE:
    case CL_COMMAND_FILL_IMAGE:
    case CL_COMMAND_COPY_IMAGE_TO_BUFFER:
    case CL_COMMAND_COPY_BUFFER_TO_IMAGE:
    case CL_COMMAND_NDRANGE_KERNEL:
    case CL_COMMAND_BARRIER:
    case CL_COMMAND_SVM_MEMCPY:
    case CL_COMMAND_SVM_MEMFILL:
        return true;
    default:
        return false;
    }
}

cl_int ocl_record(const struct ocl_command *command, struct ocl_recording how)
{
#define POINTS how.waits, how.wait_list, how.point, how.handle
#define RECORD(name, ...)                                                                          \
    (ocl_command_buffers_are(OCL_WITH_COMMAND_PROPERTIES)                                          \
         ? OCL_EXT(clCommand##name##KHR)(how.into, how.queue, how.properties, __VA_ARGS__)         \
         : ((ocl_clCommand##name##KHR_without_properties_fn)ocl_extension_function(                \
               OCL_COMMAND_BUFFER, "clCommand" #name "KHR"))(how.into, how.queue, __VA_ARGS__))
    const struct ocl_side *from = &command->from, *to = &command->to;
    const size_t *region = command->region, size = region[0];

    switch (command->type) {
    case CL_COMMAND_COPY_BUFFER:
        return RECORD(CopyBuffer, from->object, to->object, *from->origin, *to->origin, size,
                      POINTS);
    case CL_COMMAND_COPY_BUFFER_RECT:
        return RECORD(CopyBufferRect, from->object, to->object, from->origin, to->origin, region,
                      from->row_pitch, from->slice_pitch, to->row_pitch, to->slice_pitch, POINTS);
    case CL_COMMAND_FILL_BUFFER:
        return RECORD(FillBuffer, to->object, from->memory, command->pattern_size, *to->origin,
                      size, POINTS);
    case CL_COMMAND_COPY_IMAGE:
        return RECORD(CopyImage, from->object, to->object, from->origin, to->origin, region,
                      POINTS);
    case CL_COMMAND_FILL_IMAGE:
        return RECORD(FillImage, to->object, from->memory, to->origin, region, POINTS);
    case CL_COMMAND_COPY_IMAGE_TO_BUFFER:
        return RECORD(CopyImageToBuffer, from->object, to->object, from->origin, region,
                      *to->origin, POINTS);
    case CL_COMMAND_COPY_BUFFER_TO_IMAGE:
        return RECORD(CopyBufferToImage, from->object, to->object, *from->origin, to->origin,
                      region, POINTS);
    case CL_COMMAND_NDRANGE_KERNEL:
        return OCL_EXT(clCommandNDRangeKernelKHR)(how.into, how.queue, how.properties,
                                                  command->kernel, 1, NULL, region,
                                                  region[1] ? &region[1] : NULL, POINTS);
    case CL_COMMAND_BARRIER:
        return RECORD(BarrierWithWaitList, POINTS);
    case CL_COMMAND_SVM_MEMCPY:
        return RECORD(SVMMemcpy, to->memory, from->memory, size, POINTS);
    case CL_COMMAND_SVM_MEMFILL:
        return RECORD(SVMMemFill, to->memory, from->memory, command->pattern_size, size, POINTS);
    default:
        OCL_FAIL("a command buffer cannot hold %s", ocl_command_kind(command->type)->name);
    }
}

cl_sync_point_khr(ocl_record_advance)(const struct ocl_sequence *sequence, cl_uint term,
                                      struct ocl_recording how)
{
    struct ocl_command launch = {CL_COMMAND_NDRANGE_KERNEL, .region = {OCL_STATE_WORDS, 1}};
    cl_sync_point_khr point;
    cl_program built;

    /* With a kernel object for each step, a driver that reads arguments too late fails only the
     * case that is about arguments. */
    OCL_CALL(clGetKernelInfo, sequence->kernel, CL_KERNEL_PROGRAM, sizeof built, &built, NULL);
    OCL_CALL2(clCreateKernel, launch.kernel, built, "advance");
    OCL_CALL(clSetKernelArg, launch.kernel, 0, sizeof sequence->state, &sequence->state);
    OCL_CALL(clSetKernelArg, launch.kernel, 1, sizeof term, &term);
    how.point = &point;
    OCL_CALL(ocl_record, &launch, how);
    return point;
}

cl_command_buffer_khr(ocl_finalize)(cl_command_buffer_khr recorded)
{
    OCL_CALL(OCL_EXT(clFinalizeCommandBufferKHR), recorded);
    return recorded;
}

cl_event(ocl_replay)(cl_command_buffer_khr finalized, cl_event after)
{
    cl_event *done = ocl_event();

    OCL_CALL(OCL_EXT(clEnqueueCommandBufferKHR), 0, NULL, finalized, after ? 1 : 0,
             after ? &after : NULL, done);
    return *done;
}

/* Some drivers leave the pending state a moment after the event is complete. That race is for
 * command_buffer_replay/as_soon_as_complete alone to find. */
void(ocl_await_executable)(cl_command_buffer_khr finalized)
{
    OCL_AWAIT(OCL_QUERY(OCL_EXT(clGetCommandBufferInfoKHR), finalized,
                        CL_COMMAND_BUFFER_STATE_KHR) == CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR,
              OCL_NOTICE_MILLISECONDS, "a command buffer that has run was not executable again");
}

void(ocl_replay_and_wait)(cl_command_buffer_khr finalized)
{
    OCL_WAIT_FOR(ocl_replay(finalized, NULL));
    ocl_await_executable(finalized);
}

cl_int ocl_enqueue_recorded(struct ocl_command *command, cl_command_queue on, cl_uint waits,
                            const cl_event *wait_list, cl_event *event)
{
    return ocl_enqueue_recorded_by(ocl_record, command, on, waits, wait_list, event);
}

cl_int ocl_enqueue_recorded_by(__typeof__(ocl_record) *record, struct ocl_command *command,
                               cl_command_queue on, cl_uint waits, const cl_event *wait_list,
                               cl_event *event)
{
    cl_int status = CL_SUCCESS;
    cl_command_buffer_khr holder = ocl_create_command_buffer(1, &on, NULL, &status);

    if (status == CL_SUCCESS)
        status = record(command, OCL_INTO(holder));
    if (status == CL_SUCCESS)
        status = OCL_EXT(clFinalizeCommandBufferKHR)(holder);
    if (status == CL_SUCCESS)
        status = OCL_EXT(clEnqueueCommandBufferKHR)(0, NULL, holder, waits, wait_list, event);
    return status == CL_SUCCESS && command->blocking ? clFinish(on) : status;
}
