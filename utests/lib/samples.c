#include "utests/lib/samples.h"

#include "utests/lib/memory.h"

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
    return ocl_image_2d(flags, (cl_image_format){CL_RGBA, CL_UNSIGNED_INT8}, OCL_SAMPLE_SIDE,
                        OCL_SAMPLE_SIDE, ocl_sample_bytes(OCL_STALE));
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
