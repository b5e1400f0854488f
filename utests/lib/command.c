#include "utests/lib/command.h"

#include <pthread.h>
#include <semaphore.h>
#include <time.h>

#define KIND(name, type, from, to)                                                                 \
    {                                                                                              \
        name, CL_COMMAND_##type, OCL_##from##_SIDE, OCL_##to##_SIDE                                \
    }
const struct ocl_command_kind ocl_command_kinds[OCL_COMMAND_KINDS] = {
    KIND("read_buffer", READ_BUFFER, BUFFER, HOST),
    KIND("write_buffer", WRITE_BUFFER, HOST, BUFFER),
    KIND("copy_buffer", COPY_BUFFER, BUFFER, BUFFER),
    KIND("fill_buffer", FILL_BUFFER, PATTERN, BUFFER),
    KIND("read_rect", READ_BUFFER_RECT, BUFFER, HOST),
    KIND("write_rect", WRITE_BUFFER_RECT, HOST, BUFFER),
    KIND("copy_rect", COPY_BUFFER_RECT, BUFFER, BUFFER),
    KIND("map_buffer", MAP_BUFFER, BUFFER, MAPPED),
    KIND("unmap", UNMAP_MEM_OBJECT, MAPPED, BUFFER),
    KIND("migrate", MIGRATE_MEM_OBJECTS, BUFFER, NO),
    KIND("read_image", READ_IMAGE, IMAGE, HOST),
    KIND("write_image", WRITE_IMAGE, HOST, IMAGE),
    KIND("copy_image", COPY_IMAGE, IMAGE, IMAGE),
    KIND("fill_image", FILL_IMAGE, PATTERN, IMAGE),
    KIND("image_to_buffer", COPY_IMAGE_TO_BUFFER, IMAGE, BUFFER),
    KIND("buffer_to_image", COPY_BUFFER_TO_IMAGE, BUFFER, IMAGE),
    KIND("map_image", MAP_IMAGE, IMAGE, MAPPED),
    KIND("launch", NDRANGE_KERNEL, BUFFER, BUFFER),
    KIND("native_kernel", NATIVE_KERNEL, BUFFER, BUFFER),
    KIND("marker", MARKER, NO, NO),
    KIND("barrier", BARRIER, NO, NO),
    KIND("svm_copy", SVM_MEMCPY, HOST, SVM),
    KIND("svm_fill", SVM_MEMFILL, PATTERN, SVM),
    KIND("svm_unmap", SVM_UNMAP, MAPPED, SVM),
    KIND("svm_map", SVM_MAP, SVM, NO),
    KIND("usm_copy", MEMCPY_INTEL, HOST, USM),
    KIND("usm_fill", MEMFILL_INTEL, PATTERN, USM),
};

const struct ocl_command_kind *ocl_command_kind(cl_command_type type)
{
    for (size_t i = 0; i < OCL_COMMAND_KINDS; i++)
        if (ocl_command_kinds[i].type == type)
            return &ocl_command_kinds[i];
    OCL_FAIL("%#x is not in the table of commands", type);
}

struct native_copy {
    void *from, *to;
    size_t bytes;
};

static void CL_CALLBACK copy_natively(void *argument)
{
    const struct native_copy *copy = argument;
    memcpy(copy->to, copy->from, copy->bytes);
}

cl_int ocl_enqueue(struct ocl_command *command, cl_command_queue on, cl_uint waits,
                   const cl_event *wait_list, cl_event *event)
{
#define ENQUEUE(call, ...) clEnqueue##call(on, __VA_ARGS__, waits, wait_list, event)
#define PITCHES(side) (side)->row_pitch, (side)->slice_pitch
    struct ocl_side *from = &command->from, *to = &command->to;
    const size_t *region = command->region, size = region[0];
    const cl_bool blocking = command->blocking;
    struct native_copy native = {from->object, to->object, size};
    cl_int status = CL_SUCCESS;

    switch (command->type) {
    case CL_COMMAND_READ_BUFFER:
        return ENQUEUE(ReadBuffer, from->object, blocking, *from->origin, size, to->memory);
    case CL_COMMAND_WRITE_BUFFER:
        return ENQUEUE(WriteBuffer, to->object, blocking, *to->origin, size, from->memory);
    case CL_COMMAND_COPY_BUFFER:
        return ENQUEUE(CopyBuffer, from->object, to->object, *from->origin, *to->origin, size);
    case CL_COMMAND_FILL_BUFFER:
        return ENQUEUE(FillBuffer, to->object, from->memory, command->pattern_size, *to->origin,
                       size);
    case CL_COMMAND_READ_BUFFER_RECT:
        return ENQUEUE(ReadBufferRect, from->object, blocking, from->origin, to->origin, region,
                       PITCHES(from), PITCHES(to), to->memory);
    case CL_COMMAND_WRITE_BUFFER_RECT:
        return ENQUEUE(WriteBufferRect, to->object, blocking, to->origin, from->origin, region,
                       PITCHES(to), PITCHES(from), from->memory);
    case CL_COMMAND_COPY_BUFFER_RECT:
        return ENQUEUE(CopyBufferRect, from->object, to->object, from->origin, to->origin, region,
                       PITCHES(from), PITCHES(to));
    case CL_COMMAND_MAP_BUFFER:
        to->memory = clEnqueueMapBuffer(on, from->object, blocking, command->map_flags,
                                        *from->origin, size, waits, wait_list, event, &status);
        return status;
    case CL_COMMAND_UNMAP_MEM_OBJECT:
        return ENQUEUE(UnmapMemObject, to->object, from->memory);
    case CL_COMMAND_MIGRATE_MEM_OBJECTS:
        return ENQUEUE(MigrateMemObjects, 1, &from->object, 0);
    case CL_COMMAND_READ_IMAGE:
        return ENQUEUE(ReadImage, from->object, blocking, from->origin, region, PITCHES(to),
                       to->memory);
    case CL_COMMAND_WRITE_IMAGE:
        return ENQUEUE(WriteImage, to->object, blocking, to->origin, region, PITCHES(from),
                       from->memory);
    case CL_COMMAND_COPY_IMAGE:
        return ENQUEUE(CopyImage, from->object, to->object, from->origin, to->origin, region);
    case CL_COMMAND_FILL_IMAGE:
        return ENQUEUE(FillImage, to->object, from->memory, to->origin, region);
    case CL_COMMAND_COPY_IMAGE_TO_BUFFER:
        return ENQUEUE(CopyImageToBuffer, from->object, to->object, from->origin, region,
                       *to->origin);
    case CL_COMMAND_COPY_BUFFER_TO_IMAGE:
        return ENQUEUE(CopyBufferToImage, from->object, to->object, *from->origin, to->origin,
                       region);
    case CL_COMMAND_MAP_IMAGE:
        to->memory =
            clEnqueueMapImage(on, from->object, blocking, command->map_flags, from->origin, region,
                              &to->row_pitch, &to->slice_pitch, waits, wait_list, event, &status);
        return status;
    case CL_COMMAND_NDRANGE_KERNEL:
        return ENQUEUE(NDRangeKernel, command->kernel, 1, NULL, region,
                       region[1] ? &region[1] : NULL);
    case CL_COMMAND_NATIVE_KERNEL:
        return ENQUEUE(NativeKernel, copy_natively, &native, sizeof native, 2,
                       (cl_mem[]){from->object, to->object},
                       (const void *[]){&native.from, &native.to});
    case CL_COMMAND_MARKER:
        return clEnqueueMarkerWithWaitList(on, waits, wait_list, event);
    case CL_COMMAND_BARRIER:
        return clEnqueueBarrierWithWaitList(on, waits, wait_list, event);
    case CL_COMMAND_SVM_MEMCPY:
        return ENQUEUE(SVMMemcpy, blocking, to->memory, from->memory, size);
    case CL_COMMAND_SVM_MEMFILL:
        return ENQUEUE(SVMMemFill, to->memory, from->memory, command->pattern_size, size);
    case CL_COMMAND_SVM_UNMAP:
        return ENQUEUE(SVMUnmap, from->memory);
    case CL_COMMAND_SVM_MAP:
        return ENQUEUE(SVMMap, blocking, command->map_flags, from->memory, size);
    case CL_COMMAND_MEMCPY_INTEL:
        return OCL_EXT(clEnqueueMemcpyINTEL)(on, blocking, to->memory, from->memory, size, waits,
                                             wait_list, event);
    case CL_COMMAND_MEMFILL_INTEL:
        return OCL_EXT(clEnqueueMemFillINTEL)(on, to->memory, from->memory, command->pattern_size,
                                              size, waits, wait_list, event);
    default:
        OCL_FAIL("%#x is not in the table of commands", command->type);
    }
}

bool ocl_blocking_writes_complete(void)
{
    return ocl_has_version(2, 2);
}

const struct ocl_way *ocl_way(size_t turn)
{
    static const struct ocl_way ways[OCL_WAYS] = {
        {"blocking", .blocking = true, .enqueue = ocl_enqueue},
        {"awaited by its event", .with_event = true, .enqueue = ocl_enqueue},
        {"awaited by clFinish", .enqueue = ocl_enqueue},
        {"blocking, with an event", .blocking = true, .with_event = true, .enqueue = ocl_enqueue},
        {"behind a user event", .with_event = true, .behind_event = true, .enqueue = ocl_enqueue},
    };
    return &ways[turn % OCL_WAYS];
}

/* Patience is counted in ticks, so a pause of the whole process uses up only one. */
enum { PATIENCE_TICKS = 100, TICK_NANOSECONDS = 50 * 1000 * 1000, SECOND = 1000 * 1000 * 1000 };

struct watchdog {
    cl_event gate;
    sem_t call_returned;
};

/* Opens the gate, and returns it, if the enqueue call itself waits for it. */
static void *watch(void *argument)
{
    struct watchdog *watchdog = argument;
    for (int tick = 0; tick < PATIENCE_TICKS; tick++) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_sec += (until.tv_nsec + TICK_NANOSECONDS) / SECOND;
        until.tv_nsec = (until.tv_nsec + TICK_NANOSECONDS) % SECOND;
        if (sem_timedwait(&watchdog->call_returned, &until) == 0)
            return NULL;
    }
    clSetUserEventStatus(watchdog->gate, CL_COMPLETE);
    return watchdog->gate;
}

static cl_int enqueue_behind(cl_event gate, const struct ocl_way *way, struct ocl_command *command,
                             cl_event *event)
{
    struct watchdog watchdog = {.gate = gate};
    pthread_t thread;
    void *opened;
    sem_init(&watchdog.call_returned, 0, 0);
    OCL_ASSERT(pthread_create(&thread, NULL, watch, &watchdog) == 0);
    const cl_int status = way->enqueue(command, queue, 1, &gate, event);
    sem_post(&watchdog.call_returned);
    pthread_join(thread, &opened);
    sem_destroy(&watchdog.call_returned);
    if (opened)
        OCL_FAIL("a call that should not block did not return until its wait list had completed");
    return status;
}

struct ocl_side(ocl_send)(const struct ocl_way *way, struct ocl_command command)
{
    const size_t pattern_size = command.pattern_size;
    cl_event gate = NULL, *event = way->with_event ? ocl_event() : NULL;
    if (way->behind_event)
        OCL_CREATE_USER_EVENT(gate);
    if (pattern_size)
        command.from.memory = memcpy(ocl_alloc(pattern_size), command.from.memory, pattern_size);
    command.blocking = way->blocking;

    const cl_int status = gate ? enqueue_behind(gate, way, &command, event)
                               : way->enqueue(&command, queue, 0, NULL, event);
    if (status != CL_SUCCESS)
        ocl_fail_call(ocl_command_kind(command.type)->name, status);
    if (pattern_size)
        memset(command.from.memory, OCL_POISON, pattern_size);
    if (gate)
        OCL_SET_USER_EVENT_STATUS(gate, CL_COMPLETE);
    if (!way->blocking && event)
        OCL_CALL(clWaitForEvents, 1, event);
    else if (!way->blocking)
        OCL_FINISH();
    return command.to;
}
