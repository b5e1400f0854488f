/* OpenCL's entry points, and what each parameter holds. The compiler holds every row to the
 * prototype in the Khronos headers. */
#ifndef CLAFOUTIS_RECORDER_CALL_TABLE_H
#define CLAFOUTIS_RECORDER_CALL_TABLE_H

#include "utests/api/extensions.h"

typedef void(CL_CALLBACK *on_error)(const char *, const void *, size_t, void *);
typedef void(CL_CALLBACK *on_context)(cl_context, void *);
typedef void(CL_CALLBACK *on_mem)(cl_mem, void *);
typedef void(CL_CALLBACK *on_program)(cl_program, void *);
typedef void(CL_CALLBACK *on_event)(cl_event, cl_int, void *);
typedef void(CL_CALLBACK *on_free)(cl_command_queue, cl_uint, void **, void *);
typedef void(CL_CALLBACK *native_kernel)(void *);

/* clang-format off */

/* X(kind, C type, role, extent, bytes in an element, word). calls.h explains roles and extents.
 * The word names a variable of the kind, or starts the names of its flags. */
#define PARAMETER_KINDS(X) \
    X(NOTHING, void, NUMBER, NONE, 0, "") \
    X(STATUS, cl_int, STATUS, NONE, 0, "") \
    X(UINT, cl_uint, NUMBER, NONE, 0, "") \
    X(SIZE, size_t, NUMBER, NONE, 0, "") \
    X(BOOL, cl_bool, BOOLEAN, NONE, 0, "") \
    X(NAME, cl_uint, CONSTANT, NONE, 0, "") \
    X(STAGE, cl_int, STAGE, NONE, 0, "") \
    X(DEVICE_TYPE, cl_device_type, FLAGS, NONE, 0, "CL_DEVICE_TYPE_") \
    X(QUEUE_FLAGS, cl_command_queue_properties, FLAGS, NONE, 0, "CL_QUEUE_") \
    X(MEM_FLAGS, cl_mem_flags, FLAGS, NONE, 0, "CL_MEM_") \
    X(MAP_FLAGS, cl_map_flags, FLAGS, NONE, 0, "CL_MAP_") \
    X(MOVE_FLAGS, cl_mem_migration_flags, FLAGS, NONE, 0, "CL_MIGRATE_") \
    X(PLATFORM, cl_platform_id, OBJECT, NONE, 0, "platform") \
    X(DEVICE, cl_device_id, OBJECT, NONE, 0, "device") \
    X(CONTEXT, cl_context, OBJECT, NONE, 0, "context") \
    X(QUEUE, cl_command_queue, OBJECT, NONE, 0, "queue") \
    X(MEM, cl_mem, OBJECT, NONE, 0, "buffer") \
    X(IMAGE, cl_mem, OBJECT, NONE, 0, "image") \
    X(SAMPLER, cl_sampler, OBJECT, NONE, 0, "sampler") \
    X(PROGRAM, cl_program, OBJECT, NONE, 0, "program") \
    X(KERNEL, cl_kernel, OBJECT, NONE, 0, "kernel") \
    X(EVENT, cl_event, OBJECT, NONE, 0, "event") \
    X(COMMANDS, cl_command_buffer_khr, OBJECT, NONE, 0, "command_buffer") \
    X(MUTABLE, cl_mutable_command_khr, OBJECT, NONE, 0, "mutable") \
    X(POINT, cl_sync_point_khr, OBJECT, NONE, 0, "sync_point") \
    X(SEMAPHORE, cl_semaphore_khr, OBJECT, NONE, 0, "semaphore") \
    X(MAPPING, void *, ADDRESS, MAPPED, 1, "mapping") \
    X(SVM, void *, ADDRESS, NONE, 0, "svm") \
    X(SVM_IN, const void *, ADDRESS, NONE, 0, "svm") \
    X(DEVICE_ADDRESS, cl_ulong, ADDRESS, NONE, 0, "address") \
    X(QUEUES, const cl_command_queue *, OBJECTS, PREVIOUS, sizeof(void *), "queue") \
    X(MUTABLES, const cl_mutable_command_khr *, OBJECTS, PREVIOUS, sizeof(void *), "mutable") \
    X(POINTS, const cl_sync_point_khr *, OBJECTS, PREVIOUS, sizeof(cl_uint), "sync_point") \
    X(SEMAPHORES, const cl_semaphore_khr *, OBJECTS, PREVIOUS, sizeof(void *), "semaphore") \
    X(DEVICES, const cl_device_id *, OBJECTS, PREVIOUS, sizeof(void *), "device") \
    X(MEMS, const cl_mem *, OBJECTS, PREVIOUS, sizeof(void *), "buffer") \
    X(PROGRAMS, const cl_program *, OBJECTS, PREVIOUS, sizeof(void *), "program") \
    X(EVENTS, const cl_event *, OBJECTS, PREVIOUS, sizeof(void *), "event") \
    X(SVMS, void **, OBJECTS, PREVIOUS, sizeof(void *), "svm") \
    X(SVMS_IN, const void **, OBJECTS, PREVIOUS, sizeof(void *), "svm") \
    X(NEW_EVENT, cl_event *, NEW_OBJECTS, ONE, sizeof(void *), "event") \
    X(NEW_KERNELS, cl_kernel *, NEW_OBJECTS, PREVIOUS, sizeof(void *), "kernel") \
    X(NEW_DEVICES, cl_device_id *, NEW_OBJECTS, PREVIOUS, sizeof(void *), "device") \
    X(NEW_POINT, cl_sync_point_khr *, NEW_OBJECTS, ONE, sizeof(cl_uint), "sync_point") \
    X(NEW_MUTABLE, cl_mutable_command_khr *, NEW_OBJECTS, ONE, sizeof(void *), "mutable") \
    X(NEW_MUTABLES, cl_mutable_command_khr *, NEW_OBJECTS, COUNTED, sizeof(void *), "mutable") \
    X(XYZ, const size_t *, SIZES, ONE, 3 * sizeof(size_t), "") \
    X(RANGE, const size_t *, SIZES, DIMENSIONS, sizeof(size_t), "") \
    X(LENGTHS, const size_t *, SIZES, COUNTED, sizeof(size_t), "") \
    X(PART, const void *, SIZES, ONE, sizeof(cl_buffer_region), "") \
    X(TEXT, const char *, TEXT, TEXT, 1, "") \
    X(SOURCES, const char **, SOURCE, PIECES, 1, "source") \
    X(BINARIES, const unsigned char **, BINARY, PIECES, 1, "binary") \
    X(HEADER_NAMES, const char **, NAMES, PIECES, 1, "") \
    X(CONTEXT_LIST, const cl_context_properties *, PROPERTIES, PAIRS, sizeof(intptr_t), "") \
    X(PARTITION, const cl_device_partition_property *, PROPERTIES, PARTITION, sizeof(intptr_t), "") \
    X(PIPE_LIST, const cl_pipe_properties *, PROPERTIES, PAIRS, sizeof(intptr_t), "") \
    X(LIST, const cl_ulong *, PROPERTIES, PAIRS, sizeof(cl_ulong), "") \
    X(FORMAT, const cl_image_format *, FORMAT, ONE, sizeof(cl_image_format), "") \
    X(SHAPE, const cl_image_desc *, SHAPE, ONE, sizeof(cl_image_desc), "") \
    X(VALUE, const void *, VALUE, PREVIOUS, 1, "value") \
    X(PATTERN, const void *, VALUE, NEXT, 1, "pattern") \
    X(COLOR, const void *, VALUE, COLOR, 1, "color") \
    X(MODULE, const void *, INPUT, NEXT, 1, "module") \
    X(CONTENTS, void *, INPUT, PREVIOUS, 1, "contents") \
    X(PIXELS, void *, INPUT, NEW_IMAGE, 1, "pixels") \
    X(BLOCK, void *, INPUT, NEXT, 1, "block") \
    X(BYTES_IN, const void *, INPUT, PREVIOUS, 1, "input") \
    X(RECT_IN, const void *, INPUT, RECT, 1, "input") \
    X(REGION_IN, const void *, INPUT, REGION, 1, "input") \
    X(COPY_IN, const void *, INPUT, NEXT, 1, "input") \
    X(PAYLOADS, const cl_ulong *, INPUT, COUNTED, sizeof(cl_ulong), "payloads") \
    X(UPDATE_TYPES, const cl_uint *, INPUT, PREVIOUS, sizeof(cl_uint), "types") \
    X(UPDATES, const void **, UPDATES, NONE, 0, "configs") \
    X(RANGE_OUT, size_t *, OUTPUT, DIMENSIONS, sizeof(size_t), "sizes") \
    X(BYTES_OUT, void *, OUTPUT, PREVIOUS, 1, "output") \
    X(RECT_OUT, void *, OUTPUT, RECT, 1, "output") \
    X(REGION_OUT, void *, OUTPUT, REGION, 1, "output") \
    X(COPY_OUT, void *, OUTPUT, AFTER_NEXT, 1, "output") \
    X(ANSWER, void *, OUTPUT, PREVIOUS, 1, "answer") \
    X(PLATFORMS_OUT, cl_platform_id *, OUTPUT, PREVIOUS, sizeof(void *), "platforms") \
    X(DEVICES_OUT, cl_device_id *, OUTPUT, PREVIOUS, sizeof(void *), "devices") \
    X(FORMATS_OUT, cl_image_format *, OUTPUT, PREVIOUS, sizeof(cl_image_format), "formats") \
    X(STATUSES_OUT, cl_int *, OUTPUT, COUNTED, sizeof(cl_int), "statuses") \
    X(SIZE_OUT, size_t *, NUMBER_OUT, ONE, sizeof(size_t), "size") \
    X(PITCH_OUT, size_t *, NUMBER_OUT, ONE, sizeof(size_t), "pitch") \
    X(COUNT_OUT, cl_uint *, NUMBER_OUT, ONE, sizeof(cl_uint), "count") \
    X(TIME_OUT, cl_ulong *, NUMBER_OUT, ONE, sizeof(cl_ulong), "time") \
    X(STATUS_OUT, cl_int *, STATUS_OUT, NONE, 0, "status") \
    X(ON_ERROR, on_error, NOTIFIER, NONE, 0, "callback") \
    X(ON_BUILT, on_program, NOTIFIER, NONE, 0, "callback") \
    X(ON_FREE, on_free, NOTIFIER, NONE, 0, "callback") \
    X(ON_CONTEXT, on_context, CALLBACK, NONE, 0, "callback") \
    X(ON_MEM, on_mem, CALLBACK, NONE, 0, "callback") \
    X(ON_PROGRAM, on_program, CALLBACK, NONE, 0, "callback") \
    X(ON_EVENT, on_event, CALLBACK, NONE, 0, "callback") \
    X(NATIVE, native_kernel, CALLBACK, NONE, 0, "function") \
    X(USER, void *, USER_DATA, NONE, 0, "user_data") \
    X(PLACES, const void **, PLACES, COUNTED, sizeof(void *), "places")

#define WAITS UINT, EVENTS, NEW_EVENT
#define ASKS NAME, SIZE, ANSWER, SIZE_OUT
#define PITCHES SIZE, SIZE, SIZE, SIZE

/* X(function, effect, result, parameters...). calls.h explains the effects. */
#define OPENCL_CALLS(X) \
    X(clGetPlatformIDs, ASKS_ONLY, STATUS, UINT, PLATFORMS_OUT, COUNT_OUT) \
    X(clGetPlatformInfo, ASKS_ONLY, STATUS, PLATFORM, ASKS) \
    X(clGetDeviceIDs, ASKS_ONLY, STATUS, PLATFORM, DEVICE_TYPE, UINT, DEVICES_OUT, COUNT_OUT) \
    X(clGetDeviceInfo, ASKS_ONLY, STATUS, DEVICE, ASKS) \
    X(clGetDeviceAndHostTimer, ASKS_ONLY, STATUS, DEVICE, TIME_OUT, TIME_OUT) \
    X(clGetHostTimer, ASKS_ONLY, STATUS, DEVICE, TIME_OUT) \
    X(clCreateSubDevices, CREATES, STATUS, DEVICE, PARTITION, UINT, NEW_DEVICES, COUNT_OUT) \
    X(clRetainDevice, COUNTS, STATUS, DEVICE) \
    X(clReleaseDevice, COUNTS, STATUS, DEVICE) \
    X(clUnloadPlatformCompiler, SETS, STATUS, PLATFORM) \
    X(clCreateContext, CREATES, CONTEXT, CONTEXT_LIST, UINT, DEVICES, ON_ERROR, USER, STATUS_OUT) \
    X(clCreateContextFromType, CREATES, CONTEXT, CONTEXT_LIST, DEVICE_TYPE, ON_ERROR, USER, STATUS_OUT) \
    X(clRetainContext, COUNTS, STATUS, CONTEXT) \
    X(clReleaseContext, COUNTS, STATUS, CONTEXT) \
    X(clGetContextInfo, ASKS_ONLY, STATUS, CONTEXT, ASKS) \
    X(clSetContextDestructorCallback, WATCHES, STATUS, CONTEXT, ON_CONTEXT, USER) \
    X(clSetDefaultDeviceCommandQueue, SETS, STATUS, CONTEXT, DEVICE, QUEUE) \
    X(clCreateCommandQueue, CREATES, QUEUE, CONTEXT, DEVICE, QUEUE_FLAGS, STATUS_OUT) \
    X(clCreateCommandQueueWithProperties, CREATES, QUEUE, CONTEXT, DEVICE, LIST, STATUS_OUT) \
    X(clRetainCommandQueue, COUNTS, STATUS, QUEUE) \
    X(clReleaseCommandQueue, COUNTS, STATUS, QUEUE) \
    X(clGetCommandQueueInfo, ASKS_ONLY, STATUS, QUEUE, ASKS) \
    X(clCreateBuffer, CREATES, MEM, CONTEXT, MEM_FLAGS, SIZE, CONTENTS, STATUS_OUT) \
    X(clCreateBufferWithProperties, CREATES, MEM, CONTEXT, LIST, MEM_FLAGS, SIZE, CONTENTS, STATUS_OUT) \
    X(clCreateSubBuffer, CREATES, MEM, MEM, MEM_FLAGS, NAME, PART, STATUS_OUT) \
    X(clCreateImage, CREATES, IMAGE, CONTEXT, MEM_FLAGS, FORMAT, SHAPE, PIXELS, STATUS_OUT) \
    X(clCreateImageWithProperties, CREATES, IMAGE, CONTEXT, LIST, MEM_FLAGS, FORMAT, SHAPE, PIXELS, STATUS_OUT) \
    X(clCreateImage2D, CREATES, IMAGE, CONTEXT, MEM_FLAGS, FORMAT, SIZE, SIZE, SIZE, PIXELS, STATUS_OUT) \
    X(clCreateImage3D, CREATES, IMAGE, CONTEXT, MEM_FLAGS, FORMAT, SIZE, SIZE, SIZE, SIZE, SIZE, PIXELS, STATUS_OUT) \
    X(clCreatePipe, CREATES, MEM, CONTEXT, MEM_FLAGS, UINT, UINT, PIPE_LIST, STATUS_OUT) \
    X(clRetainMemObject, COUNTS, STATUS, MEM) \
    X(clReleaseMemObject, COUNTS, STATUS, MEM) \
    X(clGetSupportedImageFormats, ASKS_ONLY, STATUS, CONTEXT, MEM_FLAGS, NAME, UINT, FORMATS_OUT, COUNT_OUT) \
    X(clGetMemObjectInfo, ASKS_ONLY, STATUS, MEM, ASKS) \
    X(clGetImageInfo, ASKS_ONLY, STATUS, IMAGE, ASKS) \
    X(clGetPipeInfo, ASKS_ONLY, STATUS, MEM, ASKS) \
    X(clSetMemObjectDestructorCallback, WATCHES, STATUS, MEM, ON_MEM, USER) \
    X(clSVMAlloc, CREATES, SVM, CONTEXT, MEM_FLAGS, SIZE, UINT) \
    X(clSVMFree, COUNTS, NOTHING, CONTEXT, SVM) \
    X(clCreateSampler, CREATES, SAMPLER, CONTEXT, BOOL, NAME, NAME, STATUS_OUT) \
    X(clCreateSamplerWithProperties, CREATES, SAMPLER, CONTEXT, LIST, STATUS_OUT) \
    X(clRetainSampler, COUNTS, STATUS, SAMPLER) \
    X(clReleaseSampler, COUNTS, STATUS, SAMPLER) \
    X(clGetSamplerInfo, ASKS_ONLY, STATUS, SAMPLER, ASKS) \
    X(clCreateProgramWithSource, CREATES, PROGRAM, CONTEXT, UINT, SOURCES, LENGTHS, STATUS_OUT) \
    X(clCreateProgramWithBinary, CREATES, PROGRAM, CONTEXT, UINT, DEVICES, LENGTHS, BINARIES, STATUSES_OUT, STATUS_OUT) \
    X(clCreateProgramWithBuiltInKernels, CREATES, PROGRAM, CONTEXT, UINT, DEVICES, TEXT, STATUS_OUT) \
    X(clCreateProgramWithIL, CREATES, PROGRAM, CONTEXT, MODULE, SIZE, STATUS_OUT) \
    X(clRetainProgram, COUNTS, STATUS, PROGRAM) \
    X(clReleaseProgram, COUNTS, STATUS, PROGRAM) \
    X(clBuildProgram, SETS, STATUS, PROGRAM, UINT, DEVICES, TEXT, ON_BUILT, USER) \
    X(clCompileProgram, SETS, STATUS, PROGRAM, UINT, DEVICES, TEXT, UINT, PROGRAMS, HEADER_NAMES, ON_BUILT, USER) \
    X(clLinkProgram, CREATES, PROGRAM, CONTEXT, UINT, DEVICES, TEXT, UINT, PROGRAMS, ON_BUILT, USER, STATUS_OUT) \
    X(clSetProgramReleaseCallback, WATCHES, STATUS, PROGRAM, ON_PROGRAM, USER) \
    X(clSetProgramSpecializationConstant, SETS, STATUS, PROGRAM, UINT, SIZE, VALUE) \
    X(clGetProgramInfo, ASKS_ONLY, STATUS, PROGRAM, ASKS) \
    X(clGetProgramBuildInfo, ASKS_ONLY, STATUS, PROGRAM, DEVICE, ASKS) \
    X(clCreateKernel, CREATES, KERNEL, PROGRAM, TEXT, STATUS_OUT) \
    X(clCreateKernelsInProgram, CREATES, STATUS, PROGRAM, UINT, NEW_KERNELS, COUNT_OUT) \
    X(clCloneKernel, CREATES, KERNEL, KERNEL, STATUS_OUT) \
    X(clRetainKernel, COUNTS, STATUS, KERNEL) \
    X(clReleaseKernel, COUNTS, STATUS, KERNEL) \
    X(clSetKernelArg, SETS, STATUS, KERNEL, UINT, SIZE, VALUE) \
    X(clSetKernelArgSVMPointer, SETS, STATUS, KERNEL, UINT, SVM_IN) \
    X(clSetKernelExecInfo, SETS, STATUS, KERNEL, NAME, SIZE, VALUE) \
    X(clGetKernelInfo, ASKS_ONLY, STATUS, KERNEL, ASKS) \
    X(clGetKernelArgInfo, ASKS_ONLY, STATUS, KERNEL, UINT, ASKS) \
    X(clGetKernelWorkGroupInfo, ASKS_ONLY, STATUS, KERNEL, DEVICE, ASKS) \
    X(clGetKernelSubGroupInfo, ASKS_ONLY, STATUS, KERNEL, DEVICE, NAME, SIZE, VALUE, SIZE, ANSWER, SIZE_OUT) \
    X(clWaitForEvents, AWAITS, STATUS, UINT, EVENTS) \
    X(clGetEventInfo, ASKS_ONLY, STATUS, EVENT, ASKS) \
    X(clGetEventProfilingInfo, ASKS_ONLY, STATUS, EVENT, ASKS) \
    X(clCreateUserEvent, CREATES, EVENT, CONTEXT, STATUS_OUT) \
    X(clRetainEvent, COUNTS, STATUS, EVENT) \
    X(clReleaseEvent, COUNTS, STATUS, EVENT) \
    X(clSetUserEventStatus, SETS, STATUS, EVENT, STAGE) \
    X(clSetEventCallback, WATCHES, STATUS, EVENT, STAGE, ON_EVENT, USER) \
    X(clFlush, AWAITS, STATUS, QUEUE) \
    X(clFinish, AWAITS, STATUS, QUEUE) \
    X(clEnqueueReadBuffer, READS, STATUS, QUEUE, MEM, BOOL, SIZE, SIZE, BYTES_OUT, WAITS) \
    X(clEnqueueReadBufferRect, READS, STATUS, QUEUE, MEM, BOOL, XYZ, XYZ, XYZ, PITCHES, RECT_OUT, WAITS) \
    X(clEnqueueReadImage, READS, STATUS, QUEUE, IMAGE, BOOL, XYZ, XYZ, SIZE, SIZE, REGION_OUT, WAITS) \
    X(clEnqueueWriteBuffer, WRITES, STATUS, QUEUE, MEM, BOOL, SIZE, SIZE, BYTES_IN, WAITS) \
    X(clEnqueueWriteBufferRect, WRITES, STATUS, QUEUE, MEM, BOOL, XYZ, XYZ, XYZ, PITCHES, RECT_IN, WAITS) \
    X(clEnqueueWriteImage, WRITES, STATUS, QUEUE, IMAGE, BOOL, XYZ, XYZ, SIZE, SIZE, REGION_IN, WAITS) \
    X(clEnqueueFillBuffer, WRITES, STATUS, QUEUE, MEM, PATTERN, SIZE, SIZE, SIZE, WAITS) \
    X(clEnqueueFillImage, WRITES, STATUS, QUEUE, IMAGE, COLOR, XYZ, XYZ, WAITS) \
    X(clEnqueueCopyBuffer, COPIES, STATUS, QUEUE, MEM, MEM, SIZE, SIZE, SIZE, WAITS) \
    X(clEnqueueCopyBufferRect, COPIES, STATUS, QUEUE, MEM, MEM, XYZ, XYZ, XYZ, PITCHES, WAITS) \
    X(clEnqueueCopyImage, COPIES, STATUS, QUEUE, IMAGE, IMAGE, XYZ, XYZ, XYZ, WAITS) \
    X(clEnqueueCopyImageToBuffer, COPIES, STATUS, QUEUE, IMAGE, MEM, XYZ, XYZ, SIZE, WAITS) \
    X(clEnqueueCopyBufferToImage, COPIES, STATUS, QUEUE, MEM, IMAGE, SIZE, XYZ, XYZ, WAITS) \
    X(clEnqueueMapBuffer, MAPS, MAPPING, QUEUE, MEM, BOOL, MAP_FLAGS, SIZE, SIZE, WAITS, STATUS_OUT) \
    X(clEnqueueMapImage, MAPS, MAPPING, QUEUE, IMAGE, BOOL, MAP_FLAGS, XYZ, XYZ, PITCH_OUT, PITCH_OUT, WAITS, STATUS_OUT) \
    X(clEnqueueUnmapMemObject, UNMAPS, STATUS, QUEUE, MEM, MAPPING, WAITS) \
    X(clEnqueueMigrateMemObjects, READS, STATUS, QUEUE, UINT, MEMS, MOVE_FLAGS, WAITS) \
    X(clEnqueueNDRangeKernel, RUNS, STATUS, QUEUE, KERNEL, UINT, RANGE, RANGE, RANGE, WAITS) \
    X(clEnqueueTask, RUNS, STATUS, QUEUE, KERNEL, WAITS) \
    X(clEnqueueNativeKernel, RUNS, STATUS, QUEUE, NATIVE, BLOCK, SIZE, UINT, MEMS, PLACES, WAITS) \
    X(clEnqueueMarker, READS, STATUS, QUEUE, NEW_EVENT) \
    X(clEnqueueMarkerWithWaitList, READS, STATUS, QUEUE, WAITS) \
    X(clEnqueueBarrier, ORDERS, STATUS, QUEUE) \
    X(clEnqueueBarrierWithWaitList, ORDERS, STATUS, QUEUE, WAITS) \
    X(clEnqueueWaitForEvents, ORDERS, STATUS, QUEUE, UINT, EVENTS) \
    X(clEnqueueSVMFree, COUNTS, STATUS, QUEUE, UINT, SVMS, ON_FREE, USER, WAITS) \
    X(clEnqueueSVMMemcpy, WRITES, STATUS, QUEUE, BOOL, COPY_OUT, COPY_IN, SIZE, WAITS) \
    X(clEnqueueSVMMemFill, WRITES, STATUS, QUEUE, SVM, PATTERN, SIZE, SIZE, WAITS) \
    X(clEnqueueSVMMap, WRITES, STATUS, QUEUE, BOOL, MAP_FLAGS, SVM, SIZE, WAITS) \
    X(clEnqueueSVMUnmap, WRITES, STATUS, QUEUE, MAPPING, WAITS) \
    X(clEnqueueSVMMigrateMem, READS, STATUS, QUEUE, UINT, SVMS_IN, LENGTHS, MOVE_FLAGS, WAITS)

/* EACH(F, A, B, C) is F(A, 3), F(B, 2), F(C, 1). */
#define EACH(F, ...) \
    SEVENTEENTH(__VA_ARGS__, EACH16, EACH15, EACH14, EACH13, EACH12, EACH11, EACH10, EACH9, \
                EACH8, EACH7, EACH6, EACH5, EACH4, EACH3, EACH2, EACH1, )(F, __VA_ARGS__)
#define SEVENTEENTH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, seventeenth, ...) seventeenth
#define EACH1(F, kind) F(kind, 1)
#define EACH2(F, kind, ...) F(kind, 2), EACH1(F, __VA_ARGS__)
#define EACH3(F, kind, ...) F(kind, 3), EACH2(F, __VA_ARGS__)
#define EACH4(F, kind, ...) F(kind, 4), EACH3(F, __VA_ARGS__)
#define EACH5(F, kind, ...) F(kind, 5), EACH4(F, __VA_ARGS__)
#define EACH6(F, kind, ...) F(kind, 6), EACH5(F, __VA_ARGS__)
#define EACH7(F, kind, ...) F(kind, 7), EACH6(F, __VA_ARGS__)
#define EACH8(F, kind, ...) F(kind, 8), EACH7(F, __VA_ARGS__)
#define EACH9(F, kind, ...) F(kind, 9), EACH8(F, __VA_ARGS__)
#define EACH10(F, kind, ...) F(kind, 10), EACH9(F, __VA_ARGS__)
#define EACH11(F, kind, ...) F(kind, 11), EACH10(F, __VA_ARGS__)
#define EACH12(F, kind, ...) F(kind, 12), EACH11(F, __VA_ARGS__)
#define EACH13(F, kind, ...) F(kind, 13), EACH12(F, __VA_ARGS__)
#define EACH14(F, kind, ...) F(kind, 14), EACH13(F, __VA_ARGS__)
#define EACH15(F, kind, ...) F(kind, 15), EACH14(F, __VA_ARGS__)
#define EACH16(F, kind, ...) F(kind, 16), EACH15(F, __VA_ARGS__)

/* clang-format on */

#endif
