#include "utests/lib/variant_list.h"

static bool declaring;
static const char *clause;
static cl_int creation_status, other_error;
static struct version {
    int major, minor;
} next_version;

void ocl_declare_list(void (*list)(void))
{
    declaring = true;
    list();
    declaring = false;
}

bool ocl_is_variant(const char *name)
{
    const struct version since = next_version;
    next_version = (struct version){0};
    other_error = CL_SUCCESS;
    if (declaring)
        OCL_UTEST(name, .data = name,
                  .covers =
                      since.major ? ocl_format("OpenCL_%d.%d", since.major, since.minor) : NULL);
    if (declaring || strcmp(name, ocl_data()) != 0)
        return false;
    if (since.major)
        ocl_require_version(since.major, since.minor);
    return true;
}

void ocl_next_variant_since(int major, int minor)
{
    next_version = (struct version){major, minor};
}

void ocl_errors_of_clause(const char *title)
{
    clause = title;
}

cl_int ocl_either_error(cl_int error, cl_int other)
{
    other_error = other;
    return error;
}

void ocl_assert_status(const char *call, cl_int status, cl_int expected, cl_int other)
{
    if (status != expected && status != other)
        ocl_give_status(call, status, expected, other);
    ocl_assert_error(call, status, status == other ? other : expected, clause);
}

void ocl_check_refusal(const char *call, cl_int status, cl_int expected)
{
    OCL_CHECK("error")
        ocl_assert_status(call, status, expected, other_error ? other_error : expected);
}

cl_int *ocl_creation_status(void)
{
    creation_status = CL_SUCCESS;
    return &creation_status;
}

void ocl_check_not_created(const char *call, const void *object, cl_int expected)
{
    ocl_check_refusal(call, creation_status, expected);
    OCL_CHECK("null") {
        if (object && creation_status != CL_SUCCESS) {
            ocl_give_object(call, false);
            ocl_fail("%s gave an error, but did not return NULL", call);
        }
    }
}
