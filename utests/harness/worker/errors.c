/* The names of OpenCL's errors, and the failures that show them. */
#include "utests/utest_helper.h"

#define NAMED(code) [-(code)] = #code

const char *ocl_error_name(cl_int status)
{
    static const char *const names[] = {
        NAMED(CL_SUCCESS),
        NAMED(CL_DEVICE_NOT_FOUND),
        NAMED(CL_DEVICE_NOT_AVAILABLE),
        NAMED(CL_COMPILER_NOT_AVAILABLE),
        NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
        NAMED(CL_OUT_OF_RESOURCES),
        NAMED(CL_OUT_OF_HOST_MEMORY),
        NAMED(CL_PROFILING_INFO_NOT_AVAILABLE),
        NAMED(CL_MEM_COPY_OVERLAP),
        NAMED(CL_IMAGE_FORMAT_MISMATCH),
        NAMED(CL_IMAGE_FORMAT_NOT_SUPPORTED),
        NAMED(CL_BUILD_PROGRAM_FAILURE),
        NAMED(CL_MAP_FAILURE),
        NAMED(CL_MISALIGNED_SUB_BUFFER_OFFSET),
        NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
        NAMED(CL_COMPILE_PROGRAM_FAILURE),
        NAMED(CL_LINKER_NOT_AVAILABLE),
        NAMED(CL_LINK_PROGRAM_FAILURE),
        NAMED(CL_DEVICE_PARTITION_FAILED),
        NAMED(CL_KERNEL_ARG_INFO_NOT_AVAILABLE),
        NAMED(CL_INVALID_VALUE),
        NAMED(CL_INVALID_DEVICE_TYPE),
        NAMED(CL_INVALID_PLATFORM),
        NAMED(CL_INVALID_DEVICE),
        NAMED(CL_INVALID_CONTEXT),
        NAMED(CL_INVALID_QUEUE_PROPERTIES),
        NAMED(CL_INVALID_COMMAND_QUEUE),
        NAMED(CL_INVALID_HOST_PTR),
        NAMED(CL_INVALID_MEM_OBJECT),
        NAMED(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR),
        NAMED(CL_INVALID_IMAGE_SIZE),
        NAMED(CL_INVALID_SAMPLER),
        NAMED(CL_INVALID_BINARY),
        NAMED(CL_INVALID_BUILD_OPTIONS),
        NAMED(CL_INVALID_PROGRAM),
        NAMED(CL_INVALID_PROGRAM_EXECUTABLE),
        NAMED(CL_INVALID_KERNEL_NAME),
        NAMED(CL_INVALID_KERNEL_DEFINITION),
        NAMED(CL_INVALID_KERNEL),
        NAMED(CL_INVALID_ARG_INDEX),
        NAMED(CL_INVALID_ARG_VALUE),
        NAMED(CL_INVALID_ARG_SIZE),
        NAMED(CL_INVALID_KERNEL_ARGS),
        NAMED(CL_INVALID_WORK_DIMENSION),
        NAMED(CL_INVALID_WORK_GROUP_SIZE),
        NAMED(CL_INVALID_WORK_ITEM_SIZE),
        NAMED(CL_INVALID_GLOBAL_OFFSET),
        NAMED(CL_INVALID_EVENT_WAIT_LIST),
        NAMED(CL_INVALID_EVENT),
        NAMED(CL_INVALID_OPERATION),
        NAMED(CL_INVALID_GL_OBJECT),
        NAMED(CL_INVALID_BUFFER_SIZE),
        NAMED(CL_INVALID_MIP_LEVEL),
        NAMED(CL_INVALID_GLOBAL_WORK_SIZE),
        NAMED(CL_INVALID_PROPERTY),
        NAMED(CL_INVALID_IMAGE_DESCRIPTOR),
        NAMED(CL_INVALID_COMPILER_OPTIONS),
        NAMED(CL_INVALID_LINKER_OPTIONS),
        NAMED(CL_INVALID_DEVICE_PARTITION_COUNT),
        NAMED(CL_INVALID_PIPE_SIZE),
        NAMED(CL_INVALID_DEVICE_QUEUE),
        NAMED(CL_INVALID_SPEC_ID),
        NAMED(CL_MAX_SIZE_RESTRICTION_EXCEEDED),
    };
    if (status <= 0 && status > -(cl_int)OCL_COUNT(names) && names[-status])
        return names[-status];
    return status == CL_PLATFORM_NOT_FOUND_KHR ? "CL_PLATFORM_NOT_FOUND_KHR" : "an unknown code";
}

void ocl_fail_call(const char *call, cl_int status)
{
    ocl_fail("%s returned %s (%d)", call, ocl_error_name(status), status);
}

void ocl_assert_error(const char *call, cl_int status, cl_int expected, const char *clause)
{
    OCL_ASSERTING();
    if (status != expected)
        ocl_fail("%s: expected %s, actual %s (%d)\nspecification: %s", call,
                 ocl_error_name(expected), ocl_error_name(status), status, clause);
}

uint64_t ocl_answered_number(const char *query, const struct ocl_number_answer *answer)
{
    const bool wide = answer->size == sizeof(uint64_t);
    if (!wide && answer->size != sizeof(uint32_t))
        ocl_fail("%s gave the size of its answer as %zu bytes, not 4 or 8", query, answer->size);
    const size_t written = sizeof(uint32_t) * ((answer->words[0] != OCL_UNWRITTEN) +
                                               (wide && answer->words[1] != OCL_UNWRITTEN));
    if (written != answer->size)
        ocl_fail("%s wrote %zu of the %zu bytes of its answer", query, written, answer->size);
    uint64_t number = answer->words[0];
    if (wide)
        memcpy(&number, answer->words, sizeof number);
    return number;
}
