#include "utests/lib/queueing.h"

#include <pthread.h>
#include <unistd.h>

cl_context(ocl_new_context)(void)
{
    const cl_context_properties list[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    cl_context context;
    OCL_CALL2(clCreateContext, context, list, 1, &device, NULL, NULL);
    return context;
}

cl_command_queue(ocl_new_queue)(cl_context context, cl_command_queue_properties properties)
{
    cl_command_queue created;
    if (properties & OCL_OUT_OF_ORDER & ~ocl_device_number(CL_DEVICE_QUEUE_PROPERTIES))
        ocl_skip("the device has no out-of-order queues");
    OCL_CALL2(clCreateCommandQueue, created, context, device, properties);
    return created;
}

cl_event(ocl_new_gate)(cl_context context)
{
    cl_event gate;
    OCL_CALL2(clCreateUserEvent, gate, context);
    return gate;
}

cl_event(ocl_open_gate)(cl_event gate)
{
    OCL_SET_USER_EVENT_STATUS(gate, CL_COMPLETE);
    return gate;
}

enum { PAUSE_MILLISECONDS = 50 };

struct setter {
    pthread_t thread;
    cl_event gate;
    cl_int status;
};

static void *set_after_pause(void *argument)
{
    struct setter *setter = argument;
    ocl_sleep(PAUSE_MILLISECONDS);
    clSetUserEventStatus(setter->gate, setter->status);
    return NULL;
}

static void join_setter(void *setter)
{
    pthread_join(((struct setter *)setter)->thread, NULL);
}

double(ocl_set_gate_later)(cl_event gate, cl_int status)
{
    const double earliest = ocl_now() + 1e-3 * PAUSE_MILLISECONDS;
    struct setter *setter = ocl_alloc(sizeof *setter);
    *setter = (struct setter){.gate = gate, .status = status};
    OCL_ASSERT(pthread_create(&setter->thread, NULL, set_after_pause, setter) == 0);
    ocl_defer(join_setter, setter);
    return earliest;
}

void(ocl_assert_waited)(double earliest, const char *what)
{
    OCL_ASSERTING();
    if (ocl_now() >= earliest)
        return;
    ocl_give_early_return();
    OCL_FAIL("%s ended before the user event that it depends on was set", what);
}

cl_int(ocl_status_of)(cl_event event)
{
    return (cl_int)OCL_QUERY(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

void ocl_sleep(int milliseconds)
{
    usleep(1000 * milliseconds);
}

void(ocl_flush_and_pause)(cl_command_queue on)
{
    OCL_CALL(clFlush, on);
    ocl_sleep(10);
}

void(ocl_assert_held_then_open)(cl_command_queue on, cl_event held, cl_event gate)
{
    ocl_flush_and_pause(on);
    const cl_int status = ocl_status_of(held);
    const bool was_held = status == CL_QUEUED || status == CL_SUBMITTED;
    if (!was_held)
        ocl_give_answer(NULL, status, CL_SUBMITTED, CL_QUEUED);
    ocl_open_gate(gate);
    if (!was_held)
        OCL_FAIL("a command had status %d while an event before it was incomplete", status);
}

cl_program(ocl_queueing_program)(cl_context context)
{
    const char *source = ocl_kernel_source("queueing.cl");
    cl_program created;
    ocl_require_compiler();
    OCL_CALL2(clCreateProgramWithSource, created, context, 1, &source, NULL);
    return created;
}

struct ocl_sequence *(ocl_new_sequence)(cl_program built)
{
    struct ocl_sequence *sequence = ocl_alloc(sizeof *sequence);
    cl_context context;
    if (!built)
        built = ocl_build(ocl_kernel_source("queueing.cl"), NULL);
    for (cl_uint i = 0; i < OCL_STATE_WORDS; i++)
        sequence->model[i] = i + 1;
    OCL_CALL(clGetProgramInfo, built, CL_PROGRAM_CONTEXT, sizeof context, &context, NULL);
    OCL_CALL2(clCreateKernel, sequence->kernel, built, "advance");
    OCL_CALL2(clCreateBuffer, sequence->state, context, CL_MEM_COPY_HOST_PTR, OCL_STATE_BYTES,
              sequence->model);
    OCL_CALL(clSetKernelArg, sequence->kernel, 0, sizeof sequence->state, &sequence->state);
    return sequence;
}

void ocl_advance_model(struct ocl_sequence *sequence, cl_uint term)
{
    for (size_t i = 0; i < OCL_STATE_WORDS; i++)
        sequence->model[i] = sequence->model[i] * 31 + term;
}

cl_event(ocl_advance)(struct ocl_sequence *sequence, cl_command_queue on, cl_uint term,
                      cl_event after)
{
    const size_t items = OCL_STATE_WORDS, group = 1;
    cl_event *done = ocl_event();
    OCL_CALL(clSetKernelArg, sequence->kernel, 1, sizeof term, &term);
    OCL_CALL(clEnqueueNDRangeKernel, on, sequence->kernel, 1, NULL, &items, &group, after ? 1 : 0,
             after ? &after : NULL, done);
    ocl_advance_model(sequence, term);
    return *done;
}

void(ocl_assert_sequence)(const struct ocl_sequence *sequence, cl_command_queue on)
{
    cl_uint state[OCL_STATE_WORDS];
    OCL_CALL(clEnqueueReadBuffer, on, sequence->state, CL_TRUE, 0, sizeof state, state,
             OCL_NO_EVENTS);
    OCL_ASSERT_EACH_EQUAL(i, OCL_STATE_WORDS, state[i], sequence->model[i]);
}
