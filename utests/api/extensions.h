/* The functions of extensions, with types that do not depend on the age of the Khronos headers.
 * OCL_EXT(clMemFreeINTEL) of lib/features.h is the driver's function of that name. */
#ifndef CLAFOUTIS_API_EXTENSIONS_H
#define CLAFOUTIS_API_EXTENSIONS_H

#include "extension_constants.h"

/* clang-format off */

#define OCL_WAITS_AND_EVENT cl_uint, const cl_event *, cl_event *
#define OCL_ANSWER size_t, void *, size_t *
#define OCL_SYNC_POINTS cl_uint, const cl_sync_point_khr *, cl_sync_point_khr *, cl_mutable_command_khr *

/* X(extension, result, name, parameters...) */
#define OCL_EXTENSION_FUNCTIONS(X) \
    X(cl_khr_command_buffer, cl_command_buffer_khr, clCreateCommandBufferKHR, cl_uint, const cl_command_queue *, const cl_properties *, cl_int *) \
    X(cl_khr_command_buffer, cl_int, clFinalizeCommandBufferKHR, cl_command_buffer_khr) \
    X(cl_khr_command_buffer, cl_int, clRetainCommandBufferKHR, cl_command_buffer_khr) \
    X(cl_khr_command_buffer, cl_int, clReleaseCommandBufferKHR, cl_command_buffer_khr) \
    X(cl_khr_command_buffer, cl_int, clEnqueueCommandBufferKHR, cl_uint, cl_command_queue *, cl_command_buffer_khr, OCL_WAITS_AND_EVENT) \
    X(cl_khr_command_buffer, cl_int, clGetCommandBufferInfoKHR, cl_command_buffer_khr, cl_uint, OCL_ANSWER) \
    X(cl_khr_command_buffer, cl_int, clCommandNDRangeKernelKHR, cl_command_buffer_khr, cl_command_queue, const cl_properties *, cl_kernel, cl_uint, const size_t *, const size_t *, const size_t *, OCL_SYNC_POINTS) \
    X(cl_khr_command_buffer_multi_device, cl_command_buffer_khr, clRemapCommandBufferKHR, cl_command_buffer_khr, cl_bool, cl_uint, const cl_command_queue *, cl_uint, const cl_mutable_command_khr *, cl_mutable_command_khr *, cl_int *) \
    X(cl_khr_command_buffer_mutable_dispatch, cl_int, clUpdateMutableCommandsKHR, cl_command_buffer_khr, cl_uint, const cl_uint *, const void **) \
    X(cl_khr_command_buffer_mutable_dispatch, cl_int, clGetMutableCommandInfoKHR, cl_mutable_command_khr, cl_uint, OCL_ANSWER) \
    X(cl_intel_unified_shared_memory, void *, clHostMemAllocINTEL, cl_context, const cl_properties *, size_t, cl_uint, cl_int *) \
    X(cl_intel_unified_shared_memory, void *, clDeviceMemAllocINTEL, cl_context, cl_device_id, const cl_properties *, size_t, cl_uint, cl_int *) \
    X(cl_intel_unified_shared_memory, void *, clSharedMemAllocINTEL, cl_context, cl_device_id, const cl_properties *, size_t, cl_uint, cl_int *) \
    X(cl_intel_unified_shared_memory, cl_int, clMemFreeINTEL, cl_context, void *) \
    X(cl_intel_unified_shared_memory, cl_int, clMemBlockingFreeINTEL, cl_context, void *) \
    X(cl_intel_unified_shared_memory, cl_int, clGetMemAllocInfoINTEL, cl_context, const void *, cl_uint, OCL_ANSWER) \
    X(cl_intel_unified_shared_memory, cl_int, clSetKernelArgMemPointerINTEL, cl_kernel, cl_uint, const void *) \
    X(cl_intel_unified_shared_memory, cl_int, clEnqueueMemFillINTEL, cl_command_queue, void *, const void *, size_t, size_t, OCL_WAITS_AND_EVENT) \
    X(cl_intel_unified_shared_memory, cl_int, clEnqueueMemcpyINTEL, cl_command_queue, cl_bool, void *, const void *, size_t, OCL_WAITS_AND_EVENT) \
    X(cl_intel_unified_shared_memory, cl_int, clEnqueueMigrateMemINTEL, cl_command_queue, const void *, size_t, cl_mem_migration_flags, OCL_WAITS_AND_EVENT) \
    X(cl_intel_unified_shared_memory, cl_int, clEnqueueMemAdviseINTEL, cl_command_queue, const void *, size_t, cl_uint, OCL_WAITS_AND_EVENT) \
    X(cl_ext_buffer_device_address, cl_int, clSetKernelArgDevicePointerEXT, cl_kernel, cl_uint, cl_ulong) \
    X(cl_khr_semaphore, cl_semaphore_khr, clCreateSemaphoreWithPropertiesKHR, cl_context, const cl_properties *, cl_int *) \
    X(cl_khr_semaphore, cl_int, clEnqueueWaitSemaphoresKHR, cl_command_queue, cl_uint, const cl_semaphore_khr *, const cl_ulong *, OCL_WAITS_AND_EVENT) \
    X(cl_khr_semaphore, cl_int, clEnqueueSignalSemaphoresKHR, cl_command_queue, cl_uint, const cl_semaphore_khr *, const cl_ulong *, OCL_WAITS_AND_EVENT) \
    X(cl_khr_semaphore, cl_int, clGetSemaphoreInfoKHR, cl_semaphore_khr, cl_uint, OCL_ANSWER) \
    X(cl_khr_semaphore, cl_int, clRetainSemaphoreKHR, cl_semaphore_khr) \
    X(cl_khr_semaphore, cl_int, clReleaseSemaphoreKHR, cl_semaphore_khr) \
    X(cl_khr_external_semaphore, cl_int, clGetSemaphoreHandleForTypeKHR, cl_semaphore_khr, cl_device_id, cl_uint, OCL_ANSWER) \
    X(cl_khr_suggested_local_work_size, cl_int, clGetKernelSuggestedLocalWorkSizeKHR, cl_command_queue, cl_kernel, cl_uint, const size_t *, const size_t *, size_t *) \
    X(cl_khr_create_command_queue, cl_command_queue, clCreateCommandQueueWithPropertiesKHR, cl_context, cl_device_id, const cl_properties *, cl_int *)

/* X(name, parameters...): cl_khr_command_buffer's other recording functions. Each starts with the
 * command buffer and a queue, then since revision 0.9.5 has properties, and ends with sync points. */
#define OCL_RECORDING_FUNCTIONS(X) \
    X(clCommandBarrierWithWaitListKHR, OCL_SYNC_POINTS) \
    X(clCommandCopyBufferKHR, cl_mem, cl_mem, size_t, size_t, size_t, OCL_SYNC_POINTS) \
    X(clCommandCopyBufferRectKHR, cl_mem, cl_mem, const size_t *, const size_t *, const size_t *, size_t, size_t, size_t, size_t, OCL_SYNC_POINTS) \
    X(clCommandCopyBufferToImageKHR, cl_mem, cl_mem, size_t, const size_t *, const size_t *, OCL_SYNC_POINTS) \
    X(clCommandCopyImageKHR, cl_mem, cl_mem, const size_t *, const size_t *, const size_t *, OCL_SYNC_POINTS) \
    X(clCommandCopyImageToBufferKHR, cl_mem, cl_mem, const size_t *, const size_t *, size_t, OCL_SYNC_POINTS) \
    X(clCommandFillBufferKHR, cl_mem, const void *, size_t, size_t, size_t, OCL_SYNC_POINTS) \
    X(clCommandFillImageKHR, cl_mem, const void *, const size_t *, const size_t *, OCL_SYNC_POINTS) \
    X(clCommandSVMMemcpyKHR, void *, const void *, size_t, OCL_SYNC_POINTS) \
    X(clCommandSVMMemFillKHR, void *, const void *, size_t, size_t, OCL_SYNC_POINTS)

/* clang-format on */

#define OCL_REVISION_WITH_PROPERTIES CL_MAKE_VERSION(0, 9, 5)

/* For each function: its type, ocl_clMemFreeINTEL_fn, and its extension's name. */
#define OCL_DECLARE_EXTENSION_FUNCTION(extension, result, name, ...)                               \
    typedef result(CL_API_CALL *ocl_##name##_fn)(__VA_ARGS__);                                     \
    static const char ocl_extension_of_##name[] __attribute__((unused)) = #extension;
OCL_EXTENSION_FUNCTIONS(OCL_DECLARE_EXTENSION_FUNCTION)

#define OCL_DECLARE_RECORDING_FUNCTION(name, ...)                                                  \
    OCL_DECLARE_EXTENSION_FUNCTION(cl_khr_command_buffer, cl_int, name, cl_command_buffer_khr,     \
                                   cl_command_queue, const cl_properties *, __VA_ARGS__)           \
    typedef cl_int(CL_API_CALL *ocl_##name##_without_properties_fn)(                               \
        cl_command_buffer_khr, cl_command_queue, __VA_ARGS__);
OCL_RECORDING_FUNCTIONS(OCL_DECLARE_RECORDING_FUNCTION)

#endif
