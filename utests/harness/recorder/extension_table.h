/* The functions of extensions, and the host's own, in the terms of call_table.h. */
#ifndef CLAFOUTIS_RECORDER_EXTENSION_TABLE_H
#define CLAFOUTIS_RECORDER_EXTENSION_TABLE_H

#include "call_table.h"

/* clang-format off */

/* X(name, extension, first version, first version after): where a function has changed its
 * parameters, the revisions for which a row holds. Most rows have the one without a name. */
#define REVISIONS(X) \
    X(, NULL, 0, 0) \
    X(_BEFORE_0_9_5, "cl_khr_command_buffer", 0, OCL_REVISION_WITH_PROPERTIES) \
    X(_SINCE_0_9_5, "cl_khr_command_buffer", OCL_REVISION_WITH_PROPERTIES, CL_UINT_MAX) \
    X(_SINCE_0_9_2, "cl_khr_command_buffer_mutable_dispatch", CL_MAKE_VERSION(0, 9, 2), CL_UINT_MAX)

#define SYNCS UINT, POINTS, NEW_POINT, NEW_MUTABLE

/* The arguments after `revision` are the parameters that all of them start with. */
#define RECORDING_CALLS(X, revision, ...) \
    X(clCommandBarrierWithWaitListKHR, revision, SETS, STATUS, __VA_ARGS__, SYNCS) \
    X(clCommandCopyBufferKHR, revision, SETS, STATUS, __VA_ARGS__, MEM, MEM, SIZE, SIZE, SIZE, SYNCS) \
    X(clCommandCopyBufferRectKHR, revision, SETS, STATUS, __VA_ARGS__, MEM, MEM, XYZ, XYZ, XYZ, PITCHES, SYNCS) \
    X(clCommandCopyBufferToImageKHR, revision, SETS, STATUS, __VA_ARGS__, MEM, IMAGE, SIZE, XYZ, XYZ, SYNCS) \
    X(clCommandCopyImageKHR, revision, SETS, STATUS, __VA_ARGS__, IMAGE, IMAGE, XYZ, XYZ, XYZ, SYNCS) \
    X(clCommandCopyImageToBufferKHR, revision, SETS, STATUS, __VA_ARGS__, IMAGE, MEM, XYZ, XYZ, SIZE, SYNCS) \
    X(clCommandFillBufferKHR, revision, SETS, STATUS, __VA_ARGS__, MEM, PATTERN, SIZE, SIZE, SIZE, SYNCS) \
    X(clCommandFillImageKHR, revision, SETS, STATUS, __VA_ARGS__, IMAGE, COLOR, XYZ, XYZ, SYNCS) \
    X(clCommandSVMMemcpyKHR, revision, SETS, STATUS, __VA_ARGS__, COPY_OUT, COPY_IN, SIZE, SYNCS) \
    X(clCommandSVMMemFillKHR, revision, SETS, STATUS, __VA_ARGS__, SVM, PATTERN, SIZE, SIZE, SYNCS)

/* X(function, revision, effect, result, parameters...) */
#define EXTENSION_CALLS(X) \
    X(clCreateCommandBufferKHR, , CREATES, COMMANDS, UINT, QUEUES, LIST, STATUS_OUT) \
    X(clRemapCommandBufferKHR, , CREATES, COMMANDS, COMMANDS, BOOL, UINT, QUEUES, UINT, MUTABLES, NEW_MUTABLES, STATUS_OUT) \
    X(clRetainCommandBufferKHR, , COUNTS, STATUS, COMMANDS) \
    X(clReleaseCommandBufferKHR, , COUNTS, STATUS, COMMANDS) \
    X(clGetCommandBufferInfoKHR, , ASKS_ONLY, STATUS, COMMANDS, ASKS) \
    RECORDING_CALLS(X, _BEFORE_0_9_5, COMMANDS, QUEUE) \
    RECORDING_CALLS(X, _SINCE_0_9_5, COMMANDS, QUEUE, LIST) \
    X(clCommandNDRangeKernelKHR, , SETS, STATUS, COMMANDS, QUEUE, LIST, KERNEL, UINT, RANGE, RANGE, RANGE, SYNCS) \
    X(clFinalizeCommandBufferKHR, , SETS, STATUS, COMMANDS) \
    X(clEnqueueCommandBufferKHR, , RUNS, STATUS, UINT, QUEUES, COMMANDS, WAITS) \
    X(clUpdateMutableCommandsKHR, _SINCE_0_9_2, SETS, STATUS, COMMANDS, UINT, UPDATE_TYPES, UPDATES) \
    X(clGetMutableCommandInfoKHR, , ASKS_ONLY, STATUS, MUTABLE, ASKS) \
    X(clHostMemAllocINTEL, , CREATES, SVM, CONTEXT, LIST, SIZE, UINT, STATUS_OUT) \
    X(clDeviceMemAllocINTEL, , CREATES, SVM, CONTEXT, DEVICE, LIST, SIZE, UINT, STATUS_OUT) \
    X(clSharedMemAllocINTEL, , CREATES, SVM, CONTEXT, DEVICE, LIST, SIZE, UINT, STATUS_OUT) \
    X(clMemFreeINTEL, , COUNTS, STATUS, CONTEXT, SVM) \
    X(clMemBlockingFreeINTEL, , COUNTS, STATUS, CONTEXT, SVM) \
    X(clGetMemAllocInfoINTEL, , ASKS_ONLY, STATUS, CONTEXT, SVM_IN, ASKS) \
    X(clSetKernelArgMemPointerINTEL, , SETS, STATUS, KERNEL, UINT, SVM_IN) \
    X(clEnqueueMemsetINTEL, , WRITES, STATUS, QUEUE, SVM, UINT, SIZE, WAITS) \
    X(clEnqueueMemFillINTEL, , WRITES, STATUS, QUEUE, SVM, PATTERN, SIZE, SIZE, WAITS) \
    X(clEnqueueMemcpyINTEL, , WRITES, STATUS, QUEUE, BOOL, COPY_OUT, COPY_IN, SIZE, WAITS) \
    X(clEnqueueMigrateMemINTEL, , READS, STATUS, QUEUE, SVM_IN, SIZE, MOVE_FLAGS, WAITS) \
    X(clEnqueueMemAdviseINTEL, , READS, STATUS, QUEUE, SVM_IN, SIZE, UINT, WAITS) \
    X(clSetKernelArgDevicePointerEXT, , SETS, STATUS, KERNEL, UINT, DEVICE_ADDRESS) \
    X(clSetContentSizeBufferPoCL, , SETS, STATUS, MEM, MEM) \
    X(clCreateSemaphoreWithPropertiesKHR, , CREATES, SEMAPHORE, CONTEXT, LIST, STATUS_OUT) \
    X(clRetainSemaphoreKHR, , COUNTS, STATUS, SEMAPHORE) \
    X(clReleaseSemaphoreKHR, , COUNTS, STATUS, SEMAPHORE) \
    X(clGetSemaphoreInfoKHR, , ASKS_ONLY, STATUS, SEMAPHORE, ASKS) \
    X(clGetSemaphoreHandleForTypeKHR, , ASKS_ONLY, STATUS, SEMAPHORE, DEVICE, ASKS) \
    X(clEnqueueWaitSemaphoresKHR, , ORDERS, STATUS, QUEUE, UINT, SEMAPHORES, PAYLOADS, WAITS) \
    X(clEnqueueSignalSemaphoresKHR, , ORDERS, STATUS, QUEUE, UINT, SEMAPHORES, PAYLOADS, WAITS) \
    X(clCreateCommandQueueWithPropertiesKHR, , CREATES, QUEUE, CONTEXT, DEVICE, LIST, STATUS_OUT) \
    X(clCreateProgramWithILKHR, , CREATES, PROGRAM, CONTEXT, MODULE, SIZE, STATUS_OUT) \
    X(clGetKernelSubGroupInfoKHR, , ASKS_ONLY, STATUS, KERNEL, DEVICE, NAME, SIZE, VALUE, SIZE, ANSWER, SIZE_OUT) \
    X(clGetKernelSuggestedLocalWorkSizeKHR, , ASKS_ONLY, STATUS, QUEUE, KERNEL, UINT, RANGE, RANGE, RANGE_OUT)

/* What the host does to memory that it shares with a device is recorded as calls of these. */
#define HOST_CALLS(X) \
    X(aligned_alloc, CREATES, SVM, UINT, SIZE) \
    X(memcpy, SETS, NOTHING, SVM, COPY_IN, SIZE) \
    X(free, COUNTS, NOTHING, SVM)

/* clang-format on */

#endif
