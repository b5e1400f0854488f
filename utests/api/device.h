/* The device under test: checked calls, queries and requirements. */
#ifndef CLAFOUTIS_API_DEVICE_H
#define CLAFOUTIS_API_DEVICE_H

#include "check.h"
#include "opencl_headers.h"

/* The queue is in order, without profiling. */
extern cl_platform_id platform;
extern cl_device_id device;
extern cl_context ctx;
extern cl_command_queue queue;

const char *ocl_error_name(cl_int status);
OCL_NORETURN void ocl_fail_call(const char *call, cl_int status);
void ocl_assert_error(const char *call, cl_int status, cl_int expected, const char *clause);

#define OCL_CALL(function, ...)                                                                    \
    do {                                                                                           \
        const cl_int ocl_status = function(__VA_ARGS__);                                           \
        if (ocl_status != CL_SUCCESS)                                                              \
            OCL_AT(ocl_fail_call(#function, ocl_status));                                          \
    } while (0)

/* For calls that return an object and take the status last. */
#define OCL_CALL2(function, result, ...)                                                           \
    do {                                                                                           \
        cl_int ocl_status = CL_SUCCESS;                                                            \
        result = function(__VA_ARGS__, &ocl_status);                                               \
        if (ocl_status != CL_SUCCESS)                                                              \
            OCL_AT(ocl_fail_call(#function, ocl_status));                                          \
    } while (0)

/* `clause` is where the specification requires the error. */
#define OCL_ASSERT_ERROR(status, expected, clause)                                                 \
    OCL_AT(ocl_assert_error(#status, status, expected, clause))

#define OCL_FLUSH() OCL_CALL(clFlush, queue)
#define OCL_FINISH() OCL_CALL(clFinish, queue)
#define OCL_CREATE_USER_EVENT(event) OCL_CALL2(clCreateUserEvent, event, ctx)
#define OCL_SET_USER_EVENT_STATUS(event, status) OCL_CALL(clSetUserEventStatus, event, status)

/* Any integer, boolean or bit-field query; any string query. */
uint64_t ocl_device_number(cl_device_info query);
const char *ocl_device_text(cl_device_info query);
#define ocl_device_number(query) OCL_AT(ocl_device_number(query))
#define ocl_device_text(query) OCL_AT(ocl_device_text(query))

bool ocl_is_cpu(void);
bool ocl_has_version(int major, int minor);
bool ocl_has_extension(const char *name);
bool ocl_has_images(void);
bool ocl_has_fp64(void);
bool ocl_has_format(cl_mem_flags flags, cl_mem_object_type type, cl_image_format format);

/* Each skips the case, with the reason, on a device that lacks what it names. */
void ocl_require_version(int major, int minor);
void ocl_require_extension(const char *name);
void ocl_require_images(void);
void ocl_require_fp64(void);
void ocl_require_format(cl_mem_flags flags, cl_mem_object_type type, cl_image_format format);
/* A height or depth of 0 means that the image lacks that dimension. */
void ocl_require_image_size(size_t width, size_t height, size_t depth);
/* In bytes, as doubles so that a huge --param cannot wrap around. */
void ocl_require_memory(double largest_object, double total);
void ocl_require_local_memory(size_t bytes);
/* Also holds the size against the current kernel's own limit, if there is a current kernel. */
void ocl_require_group_size(size_t work_items);

/* True unless OCL_STRICT_CONFORMANCE=0 asks for relaxed accuracy limits. */
bool ocl_strict_conformance(void);

#endif
