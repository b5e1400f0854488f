/* The OpenCL calls that need more than a macro to keep the case's count of its objects. */
#define OCL_IMPLEMENTING_OWNERSHIP
#include "utests/utest_helper.h"

cl_int ocl_create_kernels(cl_program built, cl_uint capacity, cl_kernel *kernels, cl_uint *count)
{
    cl_uint uncounted = 0, *made = count ? count : &uncounted;
    const cl_int status = (clCreateKernelsInProgram)(built, capacity, kernels, made);
    for (cl_uint i = 0; status == CL_SUCCESS && kernels && i < ocl_min(*made, capacity); i++)
        ocl_own_kernel(kernels[i]);
    return status;
}

cl_int ocl_create_sub_devices(cl_device_id parent, const cl_device_partition_property *properties,
                              cl_uint capacity, cl_device_id *devices, cl_uint *count)
{
    cl_uint uncounted = 0, *made = count ? count : &uncounted;
    const cl_int status = (clCreateSubDevices)(parent, properties, capacity, devices, made);
    for (cl_uint i = 0; status == CL_SUCCESS && devices && i < ocl_min(*made, capacity); i++)
        ocl_own_device_id(devices[i]);
    return status;
}

void *ocl_svm_alloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment)
{
    return ocl_own_allocation(context, (clSVMAlloc)(context, flags, size, alignment), clSVMFree);
}

void ocl_svm_free(cl_context context, void *memory)
{
    /* The count may hold the context's last reference. */
    const bool retained = memory && (clRetainContext)(context) == CL_SUCCESS;
    ocl_disown(memory);
    clSVMFree(context, memory);
    if (retained)
        clReleaseContext(context);
}

cl_int ocl_enqueue_svm_free(cl_command_queue to, cl_uint count, void **memories,
                            void(CL_CALLBACK *free_them)(cl_command_queue, cl_uint, void **,
                                                         void *),
                            void *user, cl_uint waits, const cl_event *wait_list, cl_event *event)
{
    const cl_int status =
        (clEnqueueSVMFree)(to, count, memories, free_them, user, waits, wait_list, event);
    for (cl_uint i = 0; status == CL_SUCCESS && memories && i < count; i++)
        ocl_disown(memories[i]);
    return status;
}
