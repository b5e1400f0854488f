#include "probes.h"

static bool declaring;
static const char *clause;
static cl_int created_with, other_error;

void declare_probes(void (*list)(void))
{
    declaring = true;
    list();
    declaring = false;
}

bool probe_is_chosen(const char *name)
{
    if (declaring)
        OCL_UTEST(name, .data = name);
    return !declaring && strcmp(name, ocl_data()) == 0;
}

void errors_of_clause(const char *title)
{
    clause = title;
    other_error = CL_SUCCESS;
}

cl_int either_error(cl_int error, cl_int other)
{
    other_error = other;
    return error;
}

void assert_refusal(const char *file, int line, const char *call, cl_int status, cl_int expected)
{
    ocl_at(file, line);
    if (status == CL_SUCCESS || status != other_error)
        ocl_assert_error(call, status, expected, clause);
}

cl_int *creation_status(void)
{
    created_with = CL_SUCCESS;
    return &created_with;
}

void assert_not_created(const char *file, int line, const char *call, const void *object,
                        cl_int expected)
{
    assert_refusal(file, line, call, created_with, expected);
    if (object)
        ocl_fail("%s gave an error, but did not return NULL", call);
}

void *scratch_memory(void)
{
    return ocl_alloc_zeroed(1 << 16);
}

cl_mem some_buffer(cl_mem_flags flags)
{
    cl_mem buffer;
    OCL_CREATE_BUFFER(buffer, flags | CL_MEM_COPY_HOST_PTR, STATE_BYTES, scratch_memory());
    return buffer;
}

cl_mem foreign_buffer(void)
{
    cl_mem buffer;
    OCL_CALL2(clCreateBuffer, buffer, new_context(), CL_MEM_READ_WRITE, STATE_BYTES, NULL);
    return buffer;
}

cl_event foreign_event(void)
{
    cl_event event;
    OCL_CALL2(clCreateUserEvent, event, new_context());
    open_gate(event);
    return event;
}

cl_mem some_image(cl_mem_flags flags)
{
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    return ocl_image_2d(flags, format, IMAGE_SIDE, IMAGE_SIDE, scratch_memory());
}

cl_context image_context(void)
{
    ocl_require_images();
    return ctx;
}

cl_sampler some_sampler(void)
{
    cl_sampler sampler;
    OCL_CALL2(clCreateSampler, sampler, image_context(), CL_TRUE, CL_ADDRESS_MIRRORED_REPEAT,
              CL_FILTER_LINEAR);
    return sampler;
}

size_t sub_buffer_step(void)
{
    return ocl_device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / CHAR_BIT;
}

cl_mem parent_buffer(cl_mem_flags flags)
{
    cl_mem buffer;
    const size_t bytes = 4 * sub_buffer_step();
    void *host = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR) ? scratch_memory() : NULL;
    OCL_CREATE_BUFFER(buffer, flags, bytes, host);
    return buffer;
}

cl_mem sub_buffer_of(cl_mem parent)
{
    const cl_buffer_region region = {sub_buffer_step(), sub_buffer_step()};
    cl_mem part;
    OCL_CALL2(clCreateSubBuffer, part, parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region);
    return part;
}

cl_program unbuilt_program(const char *source)
{
    cl_program created;
    OCL_CALL2(clCreateProgramWithSource, created, ctx, 1, &source, NULL);
    return created;
}

cl_kernel argument_kernel(const char *name)
{
    if (strcmp(name, "pictures") == 0)
        ocl_require_images();
    return ocl_kernel_from_file("runtime_arguments.cl", name, "-cl-kernel-arg-info");
}

cl_event finished_event(cl_command_queue on)
{
    cl_event *done = ocl_event();
    OCL_CALL(clEnqueueReadBuffer, on, some_buffer(0), CL_TRUE, 0, 4, scratch_memory(), 0, NULL,
             done);
    wait_for(*done);
    return *done;
}
