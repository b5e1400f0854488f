/* The device under test: checked calls and queries. */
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

/* OCL_AT for a statement, so that a crash in it has a line. Timed code is spared the cost. */
extern bool ocl_is_timed;
#ifdef OCL_HELPER_FILE
#define OCL_AT_UNTIMED(...) __VA_ARGS__
#else
#define OCL_AT_UNTIMED(...)                                                                        \
    struct ocl_site ocl_caller = {NULL, 0, false};                                                 \
    const bool ocl_is_marked = !__atomic_load_n(&ocl_is_timed, __ATOMIC_RELAXED);                  \
    if (ocl_is_marked)                                                                             \
        ocl_caller = ocl_enter_site(__FILE__, __LINE__);                                           \
    __VA_ARGS__;                                                                                   \
    if (ocl_is_marked)                                                                             \
    ocl_leave_site(&ocl_caller)
#endif

#define OCL_CALL(function, ...)                                                                    \
    do {                                                                                           \
        OCL_AT_UNTIMED(const cl_int ocl_status = function(__VA_ARGS__));                           \
        if (ocl_status != CL_SUCCESS)                                                              \
            OCL_AT(ocl_fail_call(#function, ocl_status));                                          \
    } while (0)

/* For calls that return an object and take the status last. */
#define OCL_CALL2(function, result, ...)                                                           \
    do {                                                                                           \
        cl_int ocl_status = CL_SUCCESS;                                                            \
        OCL_AT_UNTIMED(result = function(__VA_ARGS__, &ocl_status));                               \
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

/* The answer to any integer, boolean or bit-field query, which the driver must write in full:
 * OCL_QUERY(clGetMemObjectInfo, buf[0], CL_MEM_SIZE). */
#define OCL_QUERY(function, ...)                                                                   \
    __extension__({                                                                                \
        struct ocl_number_answer ocl_got = {{OCL_UNWRITTEN, OCL_UNWRITTEN}, 0};                    \
        OCL_CALL(function, __VA_ARGS__, sizeof ocl_got.words, ocl_got.words, &ocl_got.size);       \
        OCL_AT(ocl_answered_number(#function "(" #__VA_ARGS__ ")", &ocl_got));                     \
    })
#define OCL_UNWRITTEN 0xa5c3a5c3u
struct ocl_number_answer {
    __attribute__((aligned(8))) uint32_t words[2];
    size_t size;
};
uint64_t ocl_answered_number(const char *query, const struct ocl_number_answer *answer);

#endif
