#include "utests/lib/semaphores.h"

#include "utests/lib/query.h"

cl_semaphore_khr ocl_create_semaphore(cl_context context, const cl_properties *properties,
                                      cl_int *status)
{
    cl_semaphore_khr created =
        OCL_EXT(clCreateSemaphoreWithPropertiesKHR)(context, properties, status);

    return created ? OCL_OWN(created, OCL_EXT(clReleaseSemaphoreKHR)) : NULL;
}

cl_semaphore_khr(ocl_new_semaphore)(cl_context context)
{
    cl_semaphore_khr created;

    OCL_CALL2(ocl_create_semaphore, created, context, (cl_properties[]){OCL_BINARY_SEMAPHORE, 0});
    return created;
}

static cl_event send(const char *name, ocl_clEnqueueWaitSemaphoresKHR_fn enqueue,
                     cl_command_queue on, cl_semaphore_khr semaphore, cl_event after)
{
    cl_event *done = ocl_event();
    const cl_int status =
        enqueue(on, 1, &semaphore, NULL, after ? 1 : 0, after ? &after : NULL, done);

    if (status != CL_SUCCESS)
        ocl_fail_call(name, status);
    OCL_CALL(clFlush, on);
    return *done;
}
#define SEND(function, ...) send(#function, OCL_EXT(function), __VA_ARGS__)

cl_event(ocl_signal)(cl_command_queue on, cl_semaphore_khr semaphore, cl_event after)
{
    return SEND(clEnqueueSignalSemaphoresKHR, on, semaphore, after);
}

cl_event(ocl_wait_for_signal)(cl_command_queue on, cl_semaphore_khr semaphore, cl_event after)
{
    return SEND(clEnqueueWaitSemaphoresKHR, on, semaphore, after);
}

void(ocl_assert_signal_awaited)(cl_command_queue signalling, cl_semaphore_khr signalled,
                                cl_command_queue waiting, cl_semaphore_khr awaited)
{
    cl_context context;

    OCL_CALL(clGetCommandQueueInfo, signalling, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);

    cl_event gate = ocl_new_gate(context);
    const double earliest = ocl_set_gate_later(gate, CL_COMPLETE);
    cl_event signal = ocl_signal(signalling, signalled, gate);
    OCL_WAIT_FOR(ocl_wait_for_signal(waiting, awaited, NULL));
    ocl_assert_waited(earliest, "the wait");
    OCL_WAIT_FOR(signal);
}

bool ocl_lists_semaphore_type(cl_device_info query, cl_uint type)
{
    size_t size;
    const cl_uint *types = ocl_answer(OCL_OF(DEVICE, device), query, &size);

    for (size_t i = 0; i < size / sizeof *types; i++)
        if (types[i] == type)
            return true;
    return false;
}
