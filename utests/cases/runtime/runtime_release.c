/* Whatever was done in a context, it is destroyed once everything in it has been released. */
#include "utests/lib/building.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"
#include "utests/lib/watched_call.h"

#include <stdatomic.h>

static void CL_CALLBACK note_destruction(cl_context context, void *destroyed)
{
    (void)context;
    *(atomic_bool *)destroyed = true;
}

static const char *not_destroyed(atomic_bool *destroyed)
{
    ocl_give_callback(destroyed, 0, 0);
    return "the context had not been destroyed";
}

static cl_int release_context(void *context)
{
    return clReleaseContext(context);
}

/* The last release may have to wait for the device, so it gets more patience than most calls. */
static cl_int release_last(cl_context context)
{
    return ocl_call_watched(
        (struct ocl_watched_call){release_context, .argument = context,
                                  .patience_milliseconds = 10 * OCL_NOTICE_MILLISECONDS});
}

static void begin(void)
{
    ocl_require_version(3, 0);
    ocl_switch_to_new_context();
}

/* The flags are static, and each is used once, as a faulty driver may call long after. */
static void assert_destroyed(void)
{
    static atomic_bool flags[256];
    static size_t next_flag;
    atomic_bool *destroyed = &flags[next_flag++ % OCL_COUNT(flags)];
    *destroyed = false;
    OCL_FINISH();
    OCL_CALL(clSetContextDestructorCallback, ctx, note_destruction, destroyed);
    OCL_CHECK("destroyed") {
        OCL_CALL(clReleaseCommandQueue, queue);
        ocl_assert_error("clReleaseContext", release_last(ctx), CL_SUCCESS, "Contexts");
        ocl_switch_back();
        OCL_AWAIT(*destroyed, OCL_NOTICE_MILLISECONDS, not_destroyed(destroyed));
    }
}

static void release_side(const struct ocl_side *side, enum ocl_side_kind kind)
{
    if (side->object)
        OCL_CALL(clReleaseMemObject, side->object);
    if (kind == OCL_SVM_SIDE)
        clSVMFree(ctx, side->memory);
    if (kind == OCL_USM_SIDE)
        OCL_CALL(OCL_EXT(clMemBlockingFreeINTEL), ctx, side->memory);
}

static bool is_pointer(enum ocl_side_kind kind)
{
    return kind == OCL_SVM_SIDE || kind == OCL_USM_SIDE;
}

static void *memory_for(enum ocl_side_kind kind)
{
    void *memory = kind == OCL_SVM_SIDE ? ocl_sample_svm() : ocl_sample_bytes(OCL_FRESH);
    if (kind == OCL_USM_SIDE) {
        ocl_require_extension("cl_intel_unified_shared_memory");
        OCL_CALL2(OCL_EXT(clHostMemAllocINTEL), memory, ctx, NULL, OCL_STATE_BYTES, 0);
    }
    return memory;
}

/* A sample's pointer lies inside an allocation, and so cannot be freed. */
static struct ocl_command *pointer_command(const struct ocl_command_kind *kind)
{
    struct ocl_command *command = ocl_alloc(sizeof *command);
    *command = (struct ocl_command){kind->type,
                                    {.memory = memory_for(kind->from)},
                                    {.memory = memory_for(kind->to)},
                                    {OCL_STATE_BYTES, 1, 1},
                                    .pattern_size = 4,
                                    .map_flags = CL_MAP_READ};
    if (kind->type == CL_COMMAND_SVM_UNMAP) {
        command->from = command->to;
        OCL_CALL(clEnqueueSVMMap, queue, CL_TRUE, CL_MAP_READ, command->to.memory, OCL_STATE_BYTES,
                 OCL_NO_EVENTS);
    }
    return command;
}

/* The harness would keep the sample's program, so a launch has one of its own. */
static struct ocl_command *launch_command(void)
{
    struct ocl_command *command = ocl_sample_command(CL_COMMAND_COPY_BUFFER);
    program = ocl_built(ocl_queueing_program(ctx), NULL);
    command->type = CL_COMMAND_NDRANGE_KERNEL;
    command->kernel = ocl_kernel("copy_words");
    command->region[0] = OCL_STATE_WORDS;
    OCL_ARGS(command->from.object, command->to.object);
    OCL_CALL(clReleaseProgram, program);
    return command;
}

static void after_command(const struct ocl_command_kind *kind)
{
    begin();
    struct ocl_command *command = kind->type == CL_COMMAND_NDRANGE_KERNEL ? launch_command()
                                  : is_pointer(kind->from) || is_pointer(kind->to)
                                      ? pointer_command(kind)
                                      : ocl_sample_command(kind->type);
    cl_event gate = ocl_new_gate(ctx), *done = ocl_event();
    OCL_CHECK("command") {
        OCL_CALL(ocl_enqueue, command, queue, 1, &gate, done);
        ocl_open_gate(gate);
        OCL_WAIT_FOR(*done);
        if (kind->to == OCL_MAPPED_SIDE) {
            OCL_CALL(clEnqueueUnmapMemObject, queue, command->from.object, command->to.memory,
                     OCL_NO_EVENTS);
            command->to.memory = NULL;
        }
        if (kind->type == CL_COMMAND_SVM_MAP)
            OCL_CALL(clEnqueueSVMUnmap, queue, command->from.memory, OCL_NO_EVENTS);
        OCL_FINISH();
        OCL_CALL(clReleaseEvent, gate);
        OCL_CALL(clReleaseEvent, *done);
        release_side(&command->from, kind->from);
        release_side(&command->to, kind->to);
        if (command->kernel)
            OCL_CALL(clReleaseKernel, command->kernel);
        assert_destroyed();
    }
}

static void release_programs(const cl_program *programs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (programs[i])
            OCL_CALL(clReleaseProgram, programs[i]);
}

static void views(void)
{
    cl_mem parent = ocl_sample_parent(0), part = ocl_sample_part(parent);
    OCL_CALL(clReleaseMemObject, parent);
    ocl_read(part);
    OCL_CALL(clReleaseMemObject, part);
}

static void buffer_image(void)
{
    const cl_image_desc shape = ocl_sample_shape(&ocl_image_types[OCL_IMAGE_1D_BUFFER]);
    cl_mem image;
    OCL_CREATE_IMAGE(image, 0, &OCL_SAMPLE_FORMAT, &shape, NULL);
    OCL_CALL(clReleaseMemObject, shape.buffer);
    OCL_READ_IMAGE(image, OCL_SIZES(0, 0, 0), OCL_SIZES(1, 1, 1), ocl_scratch());
    OCL_CALL(clReleaseMemObject, image);
}

static void link_and_reload(void)
{
    cl_program object = ocl_compiled(ocl_probe_source("", "1"), NULL);
    cl_program loaded = ocl_built(ocl_reloaded(ocl_linked(&object, 1, NULL)), NULL);
    release_programs((cl_program[]){object, loaded}, 2);
}

static void failed_builds(void)
{
    cl_program broken = ocl_program_from_source("?");
    cl_program object = ocl_compiled(ocl_probe_source("int missing(void);", "missing()"), NULL);
    OCL_ASSERT(clBuildProgram(broken, 0, NULL, NULL, NULL, NULL) != CL_SUCCESS);
    cl_program linked = clLinkProgram(ctx, 0, NULL, NULL, 1, &object, NULL, NULL, NULL);
    release_programs((cl_program[]){broken, object, linked}, 3);
}

static void kernels(void)
{
    cl_kernel made[2];
    program = ocl_built(ocl_program_from_source(ocl_probe_source("", "1")), NULL);
    OCL_CALL(clCreateKernelsInProgram, program, 1, made, NULL);
    OCL_CALL2(clCloneKernel, made[1], made[0]);
    OCL_ASSERT(!clCreateKernel(program, "missing", NULL));
    OCL_CALL(clReleaseProgram, program);
    OCL_CALL(clReleaseKernel, made[0]);
    OCL_CALL(clReleaseKernel, made[1]);
}

/* Each is refused late in a driver's checks, when it may have taken references. */
static void refusals(void)
{
    cl_mem buffer = ocl_sample_buffer(ctx, 0);
    cl_event gate = ocl_open_gate(ocl_new_gate(ctx));
    enum { PAST = OCL_STATE_BYTES + 1 };
    OCL_ASSERT(!clCreateBuffer(ctx, CL_MEM_COPY_HOST_PTR, 1, NULL, NULL));
    OCL_ASSERT(!clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, OCL_SIZES(0, 0), NULL));
    OCL_ASSERT(
        !clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, PAST, 1, &gate, NULL, NULL));
    OCL_ASSERT(clEnqueueCopyBuffer(queue, buffer, buffer, 0, 1, 8, 1, &gate, NULL) < 0);
    OCL_ASSERT(clEnqueueUnmapMemObject(queue, buffer, ocl_scratch(), 1, &gate, NULL) < 0);
    OCL_CALL(clReleaseEvent, gate);
    OCL_CALL(clReleaseMemObject, buffer);
}

/* A refused command makes no event, whatever it stores in the place for one. */
static void refused_wait_list(void)
{
    cl_mem from = ocl_sample_buffer(ctx, 0), to = ocl_sample_buffer(ctx, 0);
    OCL_ASSERT(clEnqueueCopyBuffer(queue, from, to, 0, 0, 1, 1, NULL, &(cl_event){NULL}) < 0);
    OCL_CALL(clReleaseMemObject, from);
    OCL_CALL(clReleaseMemObject, to);
}

static void svm_freed_in_queue(void)
{
    OCL_CALL(clEnqueueSVMFree, queue, 1, (void *[]){ocl_sample_svm()}, NULL, NULL, OCL_NO_EVENTS);
}

#define AFTER(name, ...) OCL_VARIANT(name, begin(), __VA_ARGS__, assert_destroyed())

static void runtime_release(void)
{
    for (size_t i = 0; i < OCL_COUNT(ocl_command_kinds); i++)
        OCL_VARIANT(ocl_command_kinds[i].name, after_command(&ocl_command_kinds[i]));
    AFTER("sub_buffer", views());
    AFTER("buffer_image", buffer_image());
    AFTER("sampler", clReleaseSampler(ocl_sample_sampler()));
    AFTER("pipe", clReleaseMemObject(ocl_sample_pipe()));
    AFTER("svm_free", svm_freed_in_queue());
    AFTER("link_and_reload", link_and_reload());
    AFTER("failed_builds", failed_builds());
    AFTER("kernels", kernels());
    AFTER("refusals", refusals());
    AFTER("refused_wait_list", refused_wait_list());
}

OCL_LIST_CASE(runtime_release,
              "Releases everything after each kind of work, which ends the context.")

OCL_CLAUSE("Contexts")
OCL_COVERS("OpenCL_3.0")
