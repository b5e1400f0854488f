#include "every_command.h"

enum { FRESH = 0x5a, STALE = 0x11, SIDE = 8 };
static const size_t origin[3], pixels[3] = {SIDE, SIDE, 1};
static const size_t rows[3] = {STATE_BYTES / SIDE, SIDE, 1};

#define COMMAND(name)                                                                              \
    static cl_int name(__attribute__((unused)) struct stage *stage, cl_command_queue on,           \
                       cl_uint waits, const cl_event *wait_list, cl_event *event)
#define EVENTS waits, wait_list, event

COMMAND(read_buffer)
{
    return clEnqueueReadBuffer(on, stage->source, CL_FALSE, 0, STATE_BYTES, stage->host_target,
                               EVENTS);
}

COMMAND(write_buffer)
{
    return clEnqueueWriteBuffer(on, stage->target, CL_FALSE, 0, STATE_BYTES, stage->fresh, EVENTS);
}

COMMAND(copy_buffer)
{
    return clEnqueueCopyBuffer(on, stage->source, stage->target, 0, 0, STATE_BYTES, EVENTS);
}

COMMAND(fill_buffer)
{
    return clEnqueueFillBuffer(on, stage->target, stage->fresh, 4, 0, STATE_BYTES, EVENTS);
}

COMMAND(read_rect)
{
    return clEnqueueReadBufferRect(on, stage->source, CL_FALSE, origin, origin, rows, 0, 0, 0, 0,
                                   stage->host_target, EVENTS);
}

COMMAND(write_rect)
{
    return clEnqueueWriteBufferRect(on, stage->target, CL_FALSE, origin, origin, rows, 0, 0, 0, 0,
                                    stage->fresh, EVENTS);
}

COMMAND(copy_rect)
{
    return clEnqueueCopyBufferRect(on, stage->source, stage->target, origin, origin, rows, 0, 0, 0,
                                   0, EVENTS);
}

COMMAND(map_buffer)
{
    cl_int status;
    stage->mapped_object = stage->source;
    stage->mapped = clEnqueueMapBuffer(on, stage->source, CL_FALSE, CL_MAP_READ, 0, STATE_BYTES,
                                       EVENTS, &status);
    return status;
}

COMMAND(unmap)
{
    cl_mem object = stage->mapped_object;
    stage->mapped_object = NULL;
    return clEnqueueUnmapMemObject(on, object, stage->mapped, EVENTS);
}

COMMAND(migrate)
{
    return clEnqueueMigrateMemObjects(on, 1, &stage->source, 0, EVENTS);
}

COMMAND(read_image)
{
    return clEnqueueReadImage(on, stage->source_image, CL_FALSE, origin, pixels, 0, 0,
                              stage->host_target, EVENTS);
}

COMMAND(write_image)
{
    return clEnqueueWriteImage(on, stage->target_image, CL_FALSE, origin, pixels, 0, 0,
                               stage->fresh, EVENTS);
}

COMMAND(copy_image)
{
    return clEnqueueCopyImage(on, stage->source_image, stage->target_image, origin, origin, pixels,
                              EVENTS);
}

COMMAND(fill_image)
{
    static const cl_uint4 color = {{FRESH, FRESH, FRESH, FRESH}};
    return clEnqueueFillImage(on, stage->target_image, &color, origin, pixels, EVENTS);
}

COMMAND(image_to_buffer)
{
    return clEnqueueCopyImageToBuffer(on, stage->source_image, stage->target, origin, pixels, 0,
                                      EVENTS);
}

COMMAND(buffer_to_image)
{
    return clEnqueueCopyBufferToImage(on, stage->source, stage->target_image, 0, origin, pixels,
                                      EVENTS);
}

COMMAND(map_image)
{
    static const size_t one_row[3] = {SIDE, 1, 1};
    size_t pitch;
    cl_int status;
    stage->mapped_object = stage->source_image;
    stage->mapped = clEnqueueMapImage(on, stage->source_image, CL_FALSE, CL_MAP_READ, origin,
                                      one_row, &pitch, NULL, EVENTS, &status);
    return status;
}

COMMAND(launch)
{
    const size_t items = STATE_WORDS;
    return clEnqueueNDRangeKernel(on, kernel, 1, NULL, &items, NULL, EVENTS);
}

struct native_arguments {
    void *target;
};

static void CL_CALLBACK make_fresh(void *arguments)
{
    memset(((struct native_arguments *)arguments)->target, FRESH, STATE_BYTES);
}

COMMAND(native_kernel)
{
    struct native_arguments arguments = {stage->target};
    const void *place = &arguments.target;
    return clEnqueueNativeKernel(on, make_fresh, &arguments, sizeof arguments, 1, &stage->target,
                                 &place, EVENTS);
}

COMMAND(marker)
{
    return clEnqueueMarkerWithWaitList(on, EVENTS);
}

COMMAND(barrier)
{
    return clEnqueueBarrierWithWaitList(on, EVENTS);
}

COMMAND(svm_copy)
{
    return clEnqueueSVMMemcpy(on, CL_FALSE, stage->svm, stage->fresh, STATE_BYTES, EVENTS);
}

COMMAND(svm_fill)
{
    return clEnqueueSVMMemFill(on, stage->svm, stage->fresh, 4, STATE_BYTES, EVENTS);
}

COMMAND(svm_unmap)
{
    return clEnqueueSVMUnmap(on, stage->svm, EVENTS);
}

static void with_mapping(struct stage *stage)
{
    stage->mapped_object = ocl_input_buffer(stage->stale, STATE_BYTES);
    OCL_CALL2(clEnqueueMapBuffer, stage->mapped, queue, stage->mapped_object, CL_TRUE, CL_MAP_WRITE,
              0, STATE_BYTES, 0, NULL, NULL);
}

static void with_images(struct stage *stage)
{
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    stage->source_image = ocl_image_2d(CL_MEM_READ_ONLY, format, SIDE, SIDE, stage->stale);
    stage->target_image = ocl_image_2d(CL_MEM_READ_ONLY, format, SIDE, SIDE, stage->stale);
}

/* A first launch may compile, which would hide a later one that starts too early. */
static void with_kernel(struct stage *stage)
{
    command_kernel("copy_words");
    OCL_ARG(0, stage->source);
    OCL_ARG(1, stage->target);
    OCL_CALL(launch, stage, queue, 0, NULL, NULL);
}

static void with_native_kernels(struct stage *stage)
{
    if (!(ocl_device_number(CL_DEVICE_EXECUTION_CAPABILITIES) & CL_EXEC_NATIVE_KERNEL))
        ocl_skip("the device has no %s", stage->command->name);
}

static void with_svm(struct stage *stage)
{
    stage->svm = new_svm(CL_MEM_READ_WRITE, STATE_BYTES, 0);
}

static void with_mapped_svm(struct stage *stage)
{
    with_svm(stage);
    OCL_CALL(clEnqueueSVMMap, queue, CL_TRUE, CL_MAP_WRITE, stage->svm, STATE_BYTES, 0, NULL, NULL);
}

#define ROW(function, type, target, prepare)                                                       \
    {                                                                                              \
        .name = #function, CL_COMMAND_##type, target, function, prepare                            \
    }
const struct queue_command queue_commands[] = {
    ROW(read_buffer, READ_BUFFER, HOST_TARGET, NULL),
    ROW(write_buffer, WRITE_BUFFER, BUFFER_TARGET, NULL),
    ROW(copy_buffer, COPY_BUFFER, BUFFER_TARGET, NULL),
    ROW(fill_buffer, FILL_BUFFER, BUFFER_TARGET, NULL),
    ROW(read_rect, READ_BUFFER_RECT, HOST_TARGET, NULL),
    ROW(write_rect, WRITE_BUFFER_RECT, BUFFER_TARGET, NULL),
    ROW(copy_rect, COPY_BUFFER_RECT, BUFFER_TARGET, NULL),
    ROW(map_buffer, MAP_BUFFER, MAPPED_TARGET, NULL),
    ROW(unmap, UNMAP_MEM_OBJECT, NO_TARGET, with_mapping),
    ROW(migrate, MIGRATE_MEM_OBJECTS, NO_TARGET, NULL),
    ROW(read_image, READ_IMAGE, HOST_TARGET, with_images),
    ROW(write_image, WRITE_IMAGE, IMAGE_TARGET, with_images),
    ROW(copy_image, COPY_IMAGE, IMAGE_TARGET, with_images),
    ROW(fill_image, FILL_IMAGE, IMAGE_TARGET, with_images),
    ROW(image_to_buffer, COPY_IMAGE_TO_BUFFER, BUFFER_TARGET, with_images),
    ROW(buffer_to_image, COPY_BUFFER_TO_IMAGE, IMAGE_TARGET, with_images),
    ROW(map_image, MAP_IMAGE, MAPPED_TARGET, with_images),
    ROW(launch, NDRANGE_KERNEL, BUFFER_TARGET, with_kernel),
    ROW(native_kernel, NATIVE_KERNEL, BUFFER_TARGET, with_native_kernels),
    ROW(marker, MARKER, NO_TARGET, NULL),
    ROW(barrier, BARRIER, NO_TARGET, NULL),
    ROW(svm_copy, SVM_MEMCPY, NO_TARGET, with_svm),
    ROW(svm_fill, SVM_MEMFILL, NO_TARGET, with_svm),
    ROW(svm_unmap, SVM_UNMAP, NO_TARGET, with_mapped_svm),
};
const size_t queue_command_count = OCL_COUNT(queue_commands);

void declare_each_command(void)
{
    for (size_t i = 0; i < queue_command_count; i++)
        OCL_UTEST(queue_commands[i].name, .data = &queue_commands[i]);
}

static void *bytes_of(int value)
{
    return memset(ocl_alloc(STATE_BYTES), value, STATE_BYTES);
}

static void undo_mapping(void *argument)
{
    struct stage *stage = argument;
    if (stage->mapped_object && stage->mapped && unmap(stage, queue, 0, NULL, NULL) == CL_SUCCESS)
        clFinish(queue);
}

struct stage *new_stage(const struct queue_command *command)
{
    struct stage *stage = ocl_alloc_zeroed(sizeof *stage);
    stage->command = command;
    stage->fresh = bytes_of(FRESH);
    stage->stale = bytes_of(STALE);
    stage->host_target = bytes_of(STALE);
    stage->source = ocl_input_buffer(stage->stale, STATE_BYTES);
    stage->target = ocl_input_buffer(stage->stale, STATE_BYTES);
    if (command->prepare)
        command->prepare(stage);
    ocl_defer(undo_mapping, stage);
    OCL_FINISH();
    return stage;
}

static cl_event supply(cl_command_queue on, cl_mem object, bool is_image, const void *contents,
                       cl_event after)
{
    cl_event *done = ocl_event();
    if (is_image)
        OCL_CALL(clEnqueueWriteImage, on, object, CL_FALSE, origin, pixels, 0, 0, contents, 1,
                 &after, done);
    else
        OCL_CALL(clEnqueueWriteBuffer, on, object, CL_FALSE, 0, STATE_BYTES, contents, 1, &after,
                 done);
    return *done;
}

cl_event enqueue_supplies(struct stage *stage, cl_command_queue on, cl_event gate)
{
    cl_event last = supply(on, stage->source, false, stage->fresh, gate);
    if (stage->source_image) {
        last = supply(on, stage->source_image, true, stage->fresh, last);
        last = supply(on, stage->target_image, true, stage->stale, last);
    }
    return supply(on, stage->target, false, stage->stale, last);
}

cl_event enqueue_command(struct stage *stage, cl_command_queue on, cl_uint waits,
                         const cl_event *wait_list)
{
    cl_event *done = ocl_event();
    const cl_int status = stage->command->enqueue(stage, on, waits, wait_list, done);
    if (status != CL_SUCCESS)
        OCL_AT(ocl_fail_call(stage->command->name, status));
    return *done;
}

void assert_target_is_fresh(const struct stage *stage)
{
    switch (stage->command->target) {
    case NO_TARGET:
        break;
    case BUFFER_TARGET:
        OCL_ASSERT_BYTES(ocl_read(stage->target), stage->fresh, STATE_BYTES);
        break;
    case IMAGE_TARGET:
        OCL_ASSERT_BYTES(ocl_read(stage->target_image), stage->fresh, STATE_BYTES);
        break;
    case HOST_TARGET:
        OCL_ASSERT_BYTES(stage->host_target, stage->fresh, STATE_BYTES);
        break;
    case MAPPED_TARGET:
        OCL_ASSERT_BYTES(stage->mapped, stage->fresh, rows[0]);
        break;
    }
}
