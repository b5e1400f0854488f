#include "queueing.h"

#include <unistd.h>

static cl_command_queue create_queue(cl_context context, cl_command_queue_properties properties)
{
    cl_command_queue created;
    OCL_CALL2(clCreateCommandQueue, created, context, device, properties);
    return created;
}

cl_command_queue new_queue(cl_command_queue_properties properties)
{
    if (properties & ~ocl_device_number(CL_DEVICE_QUEUE_PROPERTIES) &
        CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        ocl_skip("the device has no out-of-order queues");
    return create_queue(ctx, properties);
}

cl_command_queue new_queue_in(cl_context context)
{
    return create_queue(context, 0);
}

cl_context new_context(void)
{
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)platform, 0};
    cl_context context;
    OCL_CALL2(clCreateContext, context, properties, 1, &device, NULL, NULL);
    return context;
}

cl_event new_gate(void)
{
    cl_event gate;
    OCL_CREATE_USER_EVENT(gate);
    return gate;
}

void open_gate(cl_event gate)
{
    OCL_SET_USER_EVENT_STATUS(gate, CL_COMPLETE);
}

cl_int status_of(cl_event event)
{
    cl_int status;
    OCL_CALL(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
             NULL);
    return status;
}

void wait_for(cl_event event)
{
    OCL_CALL(clWaitForEvents, 1, &event);
}

void sleep_milliseconds(int milliseconds)
{
    usleep(1000 * milliseconds);
}

void tempt(cl_command_queue tempted)
{
    OCL_CALL(clFlush, tempted);
    sleep_milliseconds(10);
}

void assert_held_then_open(cl_command_queue tempted, cl_event held, cl_event gate)
{
    tempt(tempted);
    const cl_int status = status_of(held);
    open_gate(gate);
    if (status != CL_QUEUED && status != CL_SUBMITTED)
        OCL_FAIL("a command had status %d while an event before it was incomplete", status);
}

void require_svm(cl_device_svm_capabilities capability)
{
    ocl_require_version(2, 0);
    if (!(ocl_device_number(CL_DEVICE_SVM_CAPABILITIES) & capability))
        ocl_skip("the device lacks this kind of shared virtual memory");
}

static void free_svm(void *memory)
{
    clSVMFree(ctx, memory);
}

void *new_svm(cl_svm_mem_flags flags, size_t bytes, cl_uint alignment)
{
    require_svm(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    void *memory = clSVMAlloc(ctx, flags, bytes, alignment);
    OCL_ASSERTM(memory, "clSVMAlloc returned NULL");
    ocl_defer(free_svm, memory);
    return memory;
}

cl_kernel command_kernel(const char *name)
{
    return ocl_kernel_from_file("runtime_commands.cl", name, NULL);
}

cl_program build_commands_in(cl_context context, cl_device_id target)
{
    const char *source = ocl_kernel_source("runtime_commands.cl");
    cl_program built;
    OCL_CALL2(clCreateProgramWithSource, built, context, 1, &source, NULL);
    OCL_CALL(clBuildProgram, built, 1, &target, NULL, NULL, NULL);
    return built;
}

struct sequence new_sequence(void)
{
    return new_sequence_of(ocl_build(ocl_kernel_source("runtime_commands.cl"), NULL));
}

struct sequence new_sequence_of(cl_program built)
{
    struct sequence sequence;
    cl_context context;
    for (cl_uint i = 0; i < STATE_WORDS; i++)
        sequence.model[i] = i + 1;
    OCL_CALL(clGetProgramInfo, built, CL_PROGRAM_CONTEXT, sizeof context, &context, NULL);
    OCL_CALL2(clCreateKernel, sequence.kernel, built, "advance");
    OCL_CALL2(clCreateBuffer, sequence.state, context, CL_MEM_COPY_HOST_PTR, STATE_BYTES,
              sequence.model);
    OCL_CALL(clSetKernelArg, sequence.kernel, 0, sizeof sequence.state, &sequence.state);
    return sequence;
}

cl_event advance(struct sequence *sequence, cl_command_queue on, cl_uint term, cl_event after)
{
    const size_t items = STATE_WORDS;
    cl_event *done = ocl_event();
    OCL_CALL(clSetKernelArg, sequence->kernel, 1, sizeof term, &term);
    OCL_CALL(clEnqueueNDRangeKernel, on, sequence->kernel, 1, NULL, &items, NULL, after ? 1 : 0,
             after ? &after : NULL, done);
    for (size_t i = 0; i < STATE_WORDS; i++)
        sequence->model[i] = sequence->model[i] * 31 + term;
    return *done;
}

void assert_sequence(const struct sequence *sequence, cl_command_queue on)
{
    cl_uint state[STATE_WORDS];
    OCL_CALL(clEnqueueReadBuffer, on, sequence->state, CL_TRUE, 0, sizeof state, state, 0, NULL,
             NULL);
    OCL_ASSERT_EACH_EQUAL(i, STATE_WORDS, state[i], sequence->model[i]);
}
