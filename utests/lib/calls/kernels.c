/* The steps that build programs and launch the kernels of calls.cl. */
#include "utests/lib/calls/model.h"
#include "utests/lib/groups.h"
#include "utests/lib/queueing.h"

/* Few, so that a driver's cache soon holds them all. */
enum { TERMS = 3, GROUP_SIZE = 32 };

static const char *options_for(const struct object *built)
{
    return ocl_format("-DTERM=%u", built->term);
}

static struct object *some_program(struct calls *calls)
{
    if (!calls->program) {
        calls->program = ocl_calls_add(calls, (struct object){PROGRAM, .kept = true, .term = 1});
        calls->program->name = 0;
        calls->program->handle =
            ocl_build(ocl_kernel_source("calls.cl"), options_for(calls->program));
        calls->program->references = 1;
    }
    return ocl_calls_pick(calls, PROGRAM, NULL, NULL);
}

static struct object *add_kernel(struct calls *calls, struct object *built, cl_mem_object_type type)
{
    cl_kernel made;

    OCL_CALL2(clCreateKernel, made, built->handle,
              type == CL_MEM_OBJECT_BUFFER ? "blend" : "blend_pixels");
    return ocl_calls_add(calls, (struct object){KERNEL, .handle = made, .parent = built,
                                                .type = type, .term = built->term});
}

void ocl_calls_kernel(struct calls *calls, const struct step *step)
{
    if (ocl_has_compiler())
        add_kernel(calls, some_program(calls), step->type);
}

static bool has_type(const struct object *object, const void *type)
{
    const struct ocl_image_type *image = object->memory ? object->memory->kind->type : NULL;
    const cl_mem_object_type of_memory = image ? image->id : CL_MEM_OBJECT_BUFFER;

    return (object->kind == KERNEL ? object->type : of_memory) == *(const cl_uint *)type;
}

/* Work-items may share an allocation between the arguments only element by element. */
static bool can_take(const struct object *to, const void *from)
{
    return !to->memory->format && (to == from || ocl_calls_whole(to) != ocl_calls_whole(from));
}

void ocl_calls_launch(struct calls *calls, const struct step *step)
{
    struct object *from = ocl_calls_pick(calls, MEMORY, has_type, &step->type);
    struct object *to = from ? ocl_calls_pick(calls, MEMORY, can_take, from) : NULL;

    if (!to || !ocl_has_compiler())
        return;

    struct object *built = some_program(calls);
    struct object *launched = ocl_calls_pick(calls, KERNEL, has_type, &step->type);
    const struct ocl_memory *source = from->memory;
    const size_t elements = ocl_volume(source->size), width = source->size[0];
    const size_t size = 1 + ocl_calls_below(calls, ocl_min(elements, to->memory->size[0]));
    const size_t to_offset = ocl_calls_below(calls, to->memory->size[0] - size + 1);
    const size_t from_offset = source->format ? 0
                               : to == from   ? to_offset
                                              : ocl_calls_below(calls, elements - size + 1);
    if (!launched)
        launched = add_kernel(calls, built, step->type);
    ocl_calls_unmap_for(calls, from, false);
    ocl_calls_unmap_for(calls, to, true);

    kernel = launched->handle;
    OCL_ARGS(to->memory->object, (cl_uint){to_offset}, source->object,
             (cl_uint){source->format ? width : from_offset}, (cl_uint){size});
    ocl_cover(size, 1, GROUP_SIZE, 1);
    ocl_calls_send(calls,
                   &(struct ocl_command){CL_COMMAND_NDRANGE_KERNEL, .kernel = kernel,
                                         .region = {globals[0], locals[0]}},
                   (struct object){.reads = from, .writes = to, .launched = launched});
    kernel = NULL;

    const bool big_endian = !ocl_device_number(CL_DEVICE_ENDIAN_LITTLE);
    const size_t low_byte = source->format && big_endian ? source->format->bytes / 4 - 1 : 0;
    for (size_t i = from_offset; i < from_offset + size; i++) {
        uint8_t *byte = to->memory->expected.start + to_offset + (i - from_offset);
        const size_t at = ocl_offset_of(source->expected, (size_t[3]){i % width, i / width});

        *byte = *byte * 5 + source->expected.start[at + low_byte] + launched->term;
    }
}

void ocl_calls_program(struct calls *calls, const struct step *step)
{
    struct object built = {PROGRAM, .term = 1 + ocl_calls_below(calls, TERMS)};

    if (!ocl_has_compiler())
        return;
    built.handle = ocl_build_afresh(ocl_kernel_source("calls.cl"), options_for(&built));
    program = NULL;
    add_kernel(calls, ocl_calls_add(calls, built), step->type);
}

static bool is_own(const struct object *built, const void *unused)
{
    (void)unused;
    return !built->kept;
}

/* A program with kernels refuses a build, and a kernel lives on in the commands that use it. */
void ocl_calls_rebuild(struct calls *calls, const struct step *step)
{
    struct object *built = ocl_calls_pick(calls, PROGRAM, is_own, NULL);
    cl_int status;

    if (!built)
        return;
    built->term = built->term % TERMS + 1;
    EACH_OBJECT(command, calls, EVENT)
        if (command->launched && command->launched->parent == built) {
            ocl_calls_await(calls, command);
            ocl_calls_drop(calls, command);
        }
    EACH_OBJECT(attached, calls, KERNEL)
        if (attached->parent == built)
            ocl_calls_drop(calls, attached);
    OCL_AWAIT((status = clBuildProgram(built->handle, 1, &device, options_for(built), NULL,
                                       NULL)) != CL_INVALID_OPERATION,
              OCL_NOTICE_MILLISECONDS, "a program without kernels could not be built again");
    if (status != CL_SUCCESS)
        ocl_fail_call("clBuildProgram", status);
    add_kernel(calls, built, step->type);
}
