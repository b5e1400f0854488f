#include "utests/lib/samples.h"

#include "utests/lib/query.h"

static cl_context usual_context;
static cl_command_queue usual_queue;

void ocl_switch_back(void)
{
    ctx = usual_context;
    queue = usual_queue;
}

static void switch_back_at_end(void *unused)
{
    (void)unused;
    ocl_switch_back();
}

void ocl_switch_to_new_context(void)
{
    usual_context = ctx;
    usual_queue = queue;
    ocl_defer(switch_back_at_end, NULL);
    ctx = ocl_new_context();
    queue = ocl_new_queue(ctx, 0);
}

void *ocl_scratch(void)
{
    return ocl_alloc_zeroed(1 << 16);
}

void *ocl_sample_bytes(int value)
{
    return memset(ocl_alloc(OCL_STATE_BYTES), value, OCL_STATE_BYTES);
}

cl_mem(ocl_sample_buffer)(cl_context context, cl_mem_flags flags)
{
    cl_mem buffer;
    OCL_CALL2(clCreateBuffer, buffer, context, flags | CL_MEM_COPY_HOST_PTR, OCL_STATE_BYTES,
              ocl_sample_bytes(OCL_STALE));
    return buffer;
}

size_t ocl_base_alignment(void)
{
    return ocl_device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / CHAR_BIT;
}

cl_mem(ocl_sample_parent)(cl_mem_flags flags)
{
    cl_mem buffer;
    OCL_CREATE_BUFFER(buffer, flags, 4 * ocl_base_alignment(), NULL);
    return buffer;
}

cl_mem(ocl_sample_part)(cl_mem parent)
{
    const cl_buffer_region region = {ocl_base_alignment(), ocl_base_alignment()};
    cl_mem part;
    OCL_CALL2(clCreateSubBuffer, part, parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region);
    return part;
}

cl_mem(ocl_sample_image)(cl_mem_flags flags)
{
    return ocl_image_2d(flags, OCL_SAMPLE_FORMAT, OCL_SAMPLE_SIDE, OCL_SAMPLE_SIDE,
                        ocl_sample_bytes(OCL_STALE));
}

cl_image_desc(ocl_sample_shape)(const struct ocl_image_type *type)
{
    cl_image_desc shape = {
        .image_type = type->id,
        .image_width = OCL_SAMPLE_SIDE,
        .image_height = type->dimensions > 1 ? OCL_SAMPLE_SIDE : 0,
        .image_depth = type->dimensions > 2 ? OCL_SAMPLE_SIDE : 0,
        .image_array_size = type->axes > type->dimensions ? OCL_SAMPLE_SIDE : 0,
    };
    ocl_require_format(CL_MEM_READ_ONLY, type->id, OCL_SAMPLE_FORMAT);
    ocl_require_image_size(shape.image_width, shape.image_height, shape.image_depth);
    if (type->id == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        shape.buffer = ocl_sample_buffer(ctx, CL_MEM_READ_WRITE);
    return shape;
}

cl_mem(ocl_sample_image_of)(const struct ocl_image_type *type, cl_mem_flags flags)
{
    const cl_image_desc shape = ocl_sample_shape(type);
    cl_mem image;
    OCL_CREATE_IMAGE(image, flags, &OCL_SAMPLE_FORMAT, &shape, NULL);
    return image;
}

cl_mem(ocl_sample_pipe)(void)
{
    cl_mem pipe;
    ocl_require_version(2, 0);
    if (!ocl_device_number(CL_DEVICE_MAX_PIPE_ARGS))
        ocl_skip("the device has no pipes");
    OCL_CALL2(clCreatePipe, pipe, ctx, CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS, sizeof(cl_uint),
              OCL_STATE_WORDS, NULL);
    return pipe;
}

bool ocl_can_partition(cl_device_partition_property way)
{
    size_t size;
    bool offered = false;
    const cl_device_partition_property *ways =
        ocl_answer(OCL_OF(DEVICE, device), CL_DEVICE_PARTITION_PROPERTIES, &size);
    for (size_t i = 0; i < size / sizeof *ways; i++)
        offered |= ways[i] == way;
    return offered && ocl_device_number(CL_DEVICE_PARTITION_MAX_SUB_DEVICES) >= 2;
}

cl_device_id(ocl_sample_sub_device)(void)
{
    const cl_device_partition_property one_unit[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1,
                                                     CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
    cl_device_id part;
    if (!ocl_can_partition(one_unit[0]))
        ocl_skip("the device cannot be partitioned by counts");
    OCL_CALL(clCreateSubDevices, device, one_unit, 1, &part, NULL);
    return part;
}

void *(ocl_sample_svm)(void)
{
    ocl_require_svm(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    void *svm = clSVMAlloc(ctx, CL_MEM_READ_WRITE, OCL_STATE_BYTES, 0);
    OCL_ASSERTM(svm, "clSVMAlloc gave no memory");
    return svm;
}

cl_sampler(ocl_sample_sampler)(void)
{
    cl_sampler sampler;
    ocl_require_images();
    OCL_CALL2(clCreateSampler, sampler, ctx, CL_TRUE, CL_ADDRESS_MIRRORED_REPEAT, CL_FILTER_LINEAR);
    return sampler;
}

/* A compiler may refuse a kernel that requires a larger group than the device has. */
cl_kernel(ocl_sample_kernel)(const char *name)
{
    ocl_require_source_form();
    const size_t *sides = ocl_max_group_sides();
    const bool shaped =
        ocl_device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE) >= 6 && sides[0] >= 2 && sides[1] >= 3;
    if (strcmp(name, "shaped") == 0 && !shaped)
        ocl_skip("the device allows no groups of 2 x 3");
    if (strcmp(name, "pictures") == 0)
        ocl_require_images();
    return ocl_kernel_from_file("samples.cl", name,
                                ocl_format("-cl-kernel-arg-info -DSHAPED=%d -DWIDE=%s", shaped,
                                           ocl_has_int64() ? "long" : "int2"));
}

cl_event(ocl_sample_event)(cl_command_queue on)
{
    cl_event *done = ocl_event();
    OCL_CALL(ocl_enqueue, ocl_sample_command(CL_COMMAND_READ_BUFFER), on, 0, NULL, done);
    OCL_WAIT_FOR(*done);
    return *done;
}

static struct ocl_side sample_side(enum ocl_side_kind kind, int host_bytes)
{
    struct ocl_side side = {0};
    if (kind == OCL_BUFFER_SIDE)
        side.object = ocl_sample_buffer(ctx, CL_MEM_READ_WRITE);
    else if (kind == OCL_IMAGE_SIDE)
        side.object = ocl_sample_image(CL_MEM_READ_ONLY);
    else if (kind == OCL_SVM_SIDE)
        side.memory = ocl_track_buffer(ocl_svm_kinds, OCL_STATE_BYTES)->host.start;
    else if (kind == OCL_USM_SIDE)
        side.memory = ocl_track_buffer(&ocl_svm_kinds[OCL_HOST_USM], OCL_STATE_BYTES)->host.start;
    else if (kind == OCL_HOST_SIDE || kind == OCL_PATTERN_SIDE)
        side.memory = ocl_sample_bytes(host_bytes);
    return side;
}

static void undo_mapping(void *argument)
{
    const struct ocl_command *map = argument;
    if (map->to.memory && clEnqueueUnmapMemObject(queue, map->from.object, map->to.memory,
                                                  OCL_NO_EVENTS) == CL_SUCCESS)
        clFinish(queue);
}

static void prepare(struct ocl_command *command)
{
    switch (command->type) {
    case CL_COMMAND_READ_BUFFER_RECT:
    case CL_COMMAND_WRITE_BUFFER_RECT:
    case CL_COMMAND_COPY_BUFFER_RECT:
        command->region[0] /= OCL_SAMPLE_SIDE;
        command->region[1] = OCL_SAMPLE_SIDE;
        break;
    case CL_COMMAND_FILL_IMAGE:
        *(cl_uint4 *)command->from.memory =
            (cl_uint4){{OCL_FRESH, OCL_FRESH, OCL_FRESH, OCL_FRESH}};
        break;
    case CL_COMMAND_UNMAP_MEM_OBJECT:
        OCL_CALL2(clEnqueueMapBuffer, command->from.memory, queue, command->to.object, CL_TRUE,
                  CL_MAP_WRITE, 0, OCL_STATE_BYTES, OCL_NO_EVENTS);
        break;
    case CL_COMMAND_SVM_UNMAP:
        command->from = command->to;
        OCL_CALL(clEnqueueSVMMap, queue, CL_TRUE, CL_MAP_WRITE, command->to.memory, OCL_STATE_BYTES,
                 OCL_NO_EVENTS);
        break;
    case CL_COMMAND_NDRANGE_KERNEL:
        command->kernel = ocl_kernel_from_file("queueing.cl", "copy_words", NULL);
        command->region[0] = OCL_STATE_WORDS;
        OCL_ARGS(command->from.object, command->to.object);
        /* A first launch may compile, which would hide a later one that starts too early. */
        OCL_CALL(ocl_enqueue, command, queue, OCL_NO_EVENTS);
        break;
    case CL_COMMAND_NATIVE_KERNEL:
        if (!(ocl_device_number(CL_DEVICE_EXECUTION_CAPABILITIES) & CL_EXEC_NATIVE_KERNEL))
            ocl_skip("the device has no native kernels");
    }
}

struct ocl_command *(ocl_sample_command)(cl_command_type type)
{
    const struct ocl_command_kind *kind = ocl_command_kind(type);
    struct ocl_command *command = ocl_alloc(sizeof *command);
    *command = (struct ocl_command){type,
                                    sample_side(kind->from, OCL_FRESH),
                                    sample_side(kind->to, OCL_STALE),
                                    {OCL_STATE_BYTES, 1, 1},
                                    .pattern_size = 4,
                                    .map_flags = CL_MAP_READ};
    if (kind->from == OCL_IMAGE_SIDE || kind->to == OCL_IMAGE_SIDE)
        command->region[0] = command->region[1] = OCL_SAMPLE_SIDE;
    if (kind->to == OCL_MAPPED_SIDE)
        ocl_defer(undo_mapping, command);
    prepare(command);
    OCL_FINISH();
    return command;
}
