/* Whatever a case creates or retains through the plain OpenCL calls is released when it ends,
 * unless the case has released it. These macros keep the count. (clRetainEvent)(e) takes a
 * reference outside it, for ocl_release_uncounted_event to give back. */
#ifndef CLAFOUTIS_API_OWNERSHIP_H
#define CLAFOUTIS_API_OWNERSHIP_H

#include "opencl_headers.h"

#define OCL_OWNED_TYPES(X)                                                                         \
    X(context, Context)                                                                            \
    X(command_queue, CommandQueue)                                                                 \
    X(mem, MemObject)                                                                              \
    X(sampler, Sampler)                                                                            \
    X(program, Program)                                                                            \
    X(kernel, Kernel)                                                                              \
    X(event, Event)

#define OCL_DECLARE_OWNERSHIP(type, Name)                                                          \
    cl_##type ocl_own_##type(cl_##type object);                                                    \
    cl_int ocl_retain_##type(cl_##type object);                                                    \
    cl_int ocl_release_##type(cl_##type object);                                                   \
    cl_int ocl_release_uncounted_##type(void *object);
OCL_OWNED_TYPES(OCL_DECLARE_OWNERSHIP)

/* A place for a command's event, which is then released with the rest. */
cl_event *ocl_event(void) __attribute__((returns_nonnull));

#define clCreateContext(...) ocl_own_context(clCreateContext(__VA_ARGS__))
#define clCreateContextFromType(...) ocl_own_context(clCreateContextFromType(__VA_ARGS__))
#define clCreateCommandQueue(...) ocl_own_command_queue(clCreateCommandQueue(__VA_ARGS__))
#define clCreateCommandQueueWithProperties(...)                                                    \
    ocl_own_command_queue(clCreateCommandQueueWithProperties(__VA_ARGS__))
#define clCreateBuffer(...) ocl_own_mem(clCreateBuffer(__VA_ARGS__))
#define clCreateSubBuffer(...) ocl_own_mem(clCreateSubBuffer(__VA_ARGS__))
#define clCreateImage(...) ocl_own_mem(clCreateImage(__VA_ARGS__))
#define clCreateImage2D(...) ocl_own_mem(clCreateImage2D(__VA_ARGS__))
#define clCreateImage3D(...) ocl_own_mem(clCreateImage3D(__VA_ARGS__))
#define clCreateSampler(...) ocl_own_sampler(clCreateSampler(__VA_ARGS__))
#define clCreateSamplerWithProperties(...)                                                         \
    ocl_own_sampler(clCreateSamplerWithProperties(__VA_ARGS__))
#define clCreateProgramWithSource(...) ocl_own_program(clCreateProgramWithSource(__VA_ARGS__))
#define clCreateProgramWithBinary(...) ocl_own_program(clCreateProgramWithBinary(__VA_ARGS__))
#define clLinkProgram(...) ocl_own_program(clLinkProgram(__VA_ARGS__))
#define clCreateKernel(...) ocl_own_kernel(clCreateKernel(__VA_ARGS__))
#define clCreateUserEvent(...) ocl_own_event(clCreateUserEvent(__VA_ARGS__))

#define clRetainContext(object) ocl_retain_context(object)
#define clRetainCommandQueue(object) ocl_retain_command_queue(object)
#define clRetainMemObject(object) ocl_retain_mem(object)
#define clRetainSampler(object) ocl_retain_sampler(object)
#define clRetainProgram(object) ocl_retain_program(object)
#define clRetainKernel(object) ocl_retain_kernel(object)
#define clRetainEvent(object) ocl_retain_event(object)

/* Without arguments, so that they also serve as deleters. */
#ifndef OCL_IMPLEMENTING_OWNERSHIP
#define clReleaseContext ocl_release_context
#define clReleaseCommandQueue ocl_release_command_queue
#define clReleaseMemObject ocl_release_mem
#define clReleaseSampler ocl_release_sampler
#define clReleaseProgram ocl_release_program
#define clReleaseKernel ocl_release_kernel
#define clReleaseEvent ocl_release_event
#endif

#endif
