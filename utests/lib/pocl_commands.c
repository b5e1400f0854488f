#include "utests/lib/pocl_commands.h"

/* The Khronos headers do not declare these functions; PoCL's cl_ext_pocl.h does. */
#define XYZ const size_t *
#define TWO_BOXES XYZ, XYZ, XYZ, size_t, size_t, size_t, size_t
#define BOX XYZ, XYZ, size_t, size_t
#define PATTERN const void *, size_t
#define ENQUEUING(name, ...)                                                                       \
    typedef cl_int(CL_API_CALL *enqueue_##name)(cl_command_queue, __VA_ARGS__, OCL_WAITS_AND_EVENT)
#define RECORDING(name, ...)                                                                       \
    typedef cl_int(CL_API_CALL *record_##name)(cl_command_buffer_khr, cl_command_queue,            \
                                               __VA_ARGS__, OCL_SYNC_POINTS)

ENQUEUING(SVMMemcpyRect, cl_bool, void *, const void *, TWO_BOXES);
ENQUEUING(SVMMemFillRect, void *, BOX, PATTERN, size_t);
RECORDING(SVMMemcpy, void *, const void *, size_t);
RECORDING(SVMMemcpyRect, void *, const void *, TWO_BOXES);
RECORDING(SVMMemfill, void *, size_t, PATTERN);
RECORDING(SVMMemfillRect, void *, BOX, PATTERN);
RECORDING(ReadBuffer, cl_mem, size_t, size_t, void *);
RECORDING(WriteBuffer, cl_mem, size_t, size_t, const void *);
RECORDING(ReadBufferRect, cl_mem, TWO_BOXES, void *);
RECORDING(WriteBufferRect, cl_mem, TWO_BOXES, const void *);
RECORDING(ReadImage, cl_mem, BOX, void *);
RECORDING(WriteImage, cl_mem, BOX, const void *);

#define PITCHES(side) (side)->row_pitch, (side)->slice_pitch
#define BOXES(first, second)                                                                       \
    (first)->origin, (second)->origin, command->region, PITCHES(first), PITCHES(second)
#define FILLED_BOX                                                                                 \
    to->memory, to->origin, command->region, PITCHES(to), from->memory, command->pattern_size

cl_int ocl_enqueue_svm_rect(struct ocl_command *command, cl_command_queue on, cl_uint waits,
                            const cl_event *wait_list, cl_event *event)
{
#define ENQUEUE(name, ...)                                                                         \
    ((enqueue_##name)ocl_extension_function(OCL_POCL_SVM_RECT, "clEnqueue" #name "POCL"))(         \
        on, __VA_ARGS__, waits, wait_list, event)
    const struct ocl_side *from = &command->from, *to = &command->to;
    const size_t *region = command->region;

    if (command->type == CL_COMMAND_SVM_MEMFILL)
        return ENQUEUE(SVMMemFillRect, FILLED_BOX, region[0] * region[1] * region[2]);
    return ENQUEUE(SVMMemcpyRect, command->blocking, to->memory, from->memory, BOXES(to, from));
}

cl_int ocl_record_by_pocl(const struct ocl_command *command, struct ocl_recording how)
{
#define RECORD(extension, name, ...)                                                               \
    ((record_##name)ocl_extension_function(OCL_POCL_RECORDED_##extension,                          \
                                           "clCommand" #name "POCL"))(                             \
        how.into, how.queue, __VA_ARGS__, how.waits, how.wait_list, how.point, how.handle)
    const struct ocl_side *from = &command->from, *to = &command->to;
    const size_t *region = command->region, size = region[0];

    switch (command->type) {
    case CL_COMMAND_READ_BUFFER:
        return RECORD(HOST, ReadBuffer, from->object, *from->origin, size, to->memory);
    case CL_COMMAND_WRITE_BUFFER:
        return RECORD(HOST, WriteBuffer, to->object, *to->origin, size, from->memory);
    case CL_COMMAND_READ_BUFFER_RECT:
        return RECORD(HOST, ReadBufferRect, from->object, BOXES(from, to), to->memory);
    case CL_COMMAND_WRITE_BUFFER_RECT:
        return RECORD(HOST, WriteBufferRect, to->object, BOXES(to, from), from->memory);
    case CL_COMMAND_READ_IMAGE:
        return RECORD(HOST, ReadImage, from->object, from->origin, region, PITCHES(to), to->memory);
    case CL_COMMAND_WRITE_IMAGE:
        return RECORD(HOST, WriteImage, to->object, to->origin, region, PITCHES(from),
                      from->memory);
    case CL_COMMAND_SVM_MEMCPY:
        return RECORD(SVM, SVMMemcpy, to->memory, from->memory, size);
    case CL_COMMAND_COPY_BUFFER_RECT:
        return RECORD(SVM, SVMMemcpyRect, to->memory, from->memory, BOXES(to, from));
    case CL_COMMAND_SVM_MEMFILL:
        return to->row_pitch
                   ? RECORD(SVM, SVMMemfillRect, FILLED_BOX)
                   : RECORD(SVM, SVMMemfill, to->memory, size, from->memory, command->pattern_size);
    default:
        OCL_FAIL("PoCL has no call that records %s", ocl_command_kind(command->type)->name);
    }
}

cl_int ocl_enqueue_recorded_by_pocl(struct ocl_command *command, cl_command_queue on, cl_uint waits,
                                    const cl_event *wait_list, cl_event *event)
{
    return ocl_enqueue_recorded_by(ocl_record_by_pocl, command, on, waits, wait_list, event);
}
