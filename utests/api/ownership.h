/* Whatever a case creates or retains through the plain OpenCL calls is released when it ends,
 * unless the case has released it. These macros keep the count. (clRetainEvent)(e) takes a
 * reference outside it, for ocl_release_uncounted_event to give back. */
#ifndef CLAFOUTIS_API_OWNERSHIP_H
#define CLAFOUTIS_API_OWNERSHIP_H

#include "opencl_headers.h"

#define OCL_OWNED_TYPES(X)                                                                         \
    X(device_id, Device)                                                                           \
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

/* Makes the case the owner of any other object, such as an extension's. `release` is a function
 * like clReleaseMemObject. Both return the object. */
void *ocl_own(void *object, cl_int (*release)(void *object));
#define OCL_OWN(object, release)                                                                   \
    ((__typeof__(object))ocl_own(object, (cl_int(*)(void *))(void (*)(void))(release)))
/* The same for memory that is freed through its context, as by clSVMFree. */
void *ocl_own_allocation(cl_context context, void *memory,
                         void (*release)(cl_context context, void *memory));
/* The case releases the object by itself. */
void ocl_disown(const void *object);

/* A place for a command's event, which is then released with the rest. */
cl_event *ocl_event(void) __attribute__((returns_nonnull));

/* These stand in for the calls below that make or free several objects. */
cl_int ocl_create_kernels(cl_program built, cl_uint capacity, cl_kernel *kernels, cl_uint *count);
cl_int ocl_create_sub_devices(cl_device_id parent, const cl_device_partition_property *properties,
                              cl_uint capacity, cl_device_id *devices, cl_uint *count);
void *ocl_svm_alloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment);
void ocl_svm_free(cl_context context, void *memory);
cl_int ocl_enqueue_svm_free(cl_command_queue to, cl_uint count, void **memories,
                            void(CL_CALLBACK *free_them)(cl_command_queue, cl_uint, void **,
                                                         void *),
                            void *user, cl_uint waits, const cl_event *wait_list, cl_event *event);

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
#define clCreateBufferWithProperties(...) ocl_own_mem(clCreateBufferWithProperties(__VA_ARGS__))
#define clCreateImageWithProperties(...) ocl_own_mem(clCreateImageWithProperties(__VA_ARGS__))
#define clCreatePipe(...) ocl_own_mem(clCreatePipe(__VA_ARGS__))
#define clCreateProgramWithIL(...) ocl_own_program(clCreateProgramWithIL(__VA_ARGS__))
#define clCreateProgramWithBuiltInKernels(...)                                                     \
    ocl_own_program(clCreateProgramWithBuiltInKernels(__VA_ARGS__))
#define clCloneKernel(...) ocl_own_kernel(clCloneKernel(__VA_ARGS__))
#define clCreateKernelsInProgram(...) ocl_create_kernels(__VA_ARGS__)
#define clCreateSubDevices(...) ocl_create_sub_devices(__VA_ARGS__)
#define clSVMAlloc(...) ocl_svm_alloc(__VA_ARGS__)
#define clEnqueueSVMFree(...) ocl_enqueue_svm_free(__VA_ARGS__)

#define clRetainDevice(object) ocl_retain_device_id(object)
#define clRetainContext(object) ocl_retain_context(object)
#define clRetainCommandQueue(object) ocl_retain_command_queue(object)
#define clRetainMemObject(object) ocl_retain_mem(object)
#define clRetainSampler(object) ocl_retain_sampler(object)
#define clRetainProgram(object) ocl_retain_program(object)
#define clRetainKernel(object) ocl_retain_kernel(object)
#define clRetainEvent(object) ocl_retain_event(object)

/* Without arguments, so that they also serve as deleters. */
#ifndef OCL_IMPLEMENTING_OWNERSHIP
#define clSVMFree ocl_svm_free
#define clReleaseDevice ocl_release_device_id
#define clReleaseContext ocl_release_context
#define clReleaseCommandQueue ocl_release_command_queue
#define clReleaseMemObject ocl_release_mem
#define clReleaseSampler ocl_release_sampler
#define clReleaseProgram ocl_release_program
#define clReleaseKernel ocl_release_kernel
#define clReleaseEvent ocl_release_event
#endif

#endif
