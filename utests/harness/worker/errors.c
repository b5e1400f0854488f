/* The names of OpenCL's errors, and the failures that show them. */
#include "constants.h"
#include "recent_calls.h"
#include "utests/api/extension_constants.h"
#include "utests/utest_helper.h"

const char *ocl_error_name(cl_int status)
{
    if (status <= 0 && constant_name(status))
        return constant_name(status);
#define NAMED(code)                                                                                \
    case code:                                                                                     \
        return #code
    switch (status) {
        NAMED(CL_PLATFORM_NOT_FOUND_KHR);
        NAMED(CL_INVALID_COMMAND_BUFFER_KHR);
        NAMED(CL_INVALID_SYNC_POINT_WAIT_LIST_KHR);
        NAMED(CL_INCOMPATIBLE_COMMAND_QUEUE_KHR);
        NAMED(CL_INVALID_MUTABLE_COMMAND_KHR);
        NAMED(CL_INVALID_SEMAPHORE_KHR);
    default:
        return "an unknown code";
    }
}

/* In a buffer of its own, since the failure that follows leaves no chance to free it. */
static const char *latest_call(const char *expression)
{
    static _Thread_local char line[2048];
    char *text = NULL;
    recent_calls_append_call(&text, expression);
    snprintf(line, sizeof line, "%s", text ? text : "");
    free(text);
    return line;
}

void ocl_fail_call(const char *call, cl_int status)
{
    ocl_give_status(call, status, CL_SUCCESS, CL_SUCCESS);
    ocl_fail("%s returned %s (%d)%s", call, ocl_error_name(status), status, latest_call(call));
}

void ocl_assert_error(const char *call, cl_int status, cl_int expected, const char *clause)
{
    OCL_ASSERTING();
    if (status == expected)
        return;
    ocl_give_status(call, status, expected, expected);
    ocl_fail("%s: expected %s, actual %s (%d)%s\nspecification: %s", call, ocl_error_name(expected),
             ocl_error_name(status), status, latest_call(call), clause);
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
