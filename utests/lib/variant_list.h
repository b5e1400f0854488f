/* A case whose function is a list of one-line variants. The function runs twice: once to declare
 * the variants, and once to run one of them. Objects are made by calls inside a line, so that only
 * that variant pays for them. */
#ifndef CLAFOUTIS_LIB_VARIANT_LIST_H
#define CLAFOUTIS_LIB_VARIANT_LIST_H

#include "utests/lib/guarded.h"

#define OCL_LIST_CASE(list, description)                                                           \
    OCL_CASE(list, description)                                                                    \
    {                                                                                              \
        ocl_declare_list(list);                                                                    \
    }
/* A variant that evaluates the expression. */
#define OCL_VARIANT(name, ...) (ocl_is_variant(name) ? (void)(__VA_ARGS__) : (void)0)

/* The next variant is of that version of OpenCL: it skips on an older device, and counts for that
 * version in --coverage. */
void ocl_next_variant_since(int major, int minor);
/* Names the section of the specification that requires the errors that follow. */
void ocl_errors_of_clause(const char *title);
/* Stands for the error where the conditions of two hold: the specification puts neither first. */
cl_int ocl_either_error(cl_int error, cl_int other);

/* A variant in which the call must give that error. The check "error" holds only the comparison,
 * so a known fault there hides nothing that goes wrong in making the arguments. */
#define OCL_REFUSED(name, error, function, ...)                                                    \
    OCL_VARIANT(name, OCL_AT(ocl_check_refusal(#function, function(__VA_ARGS__), error)))
/* The same for a call that takes the status last. The check "null" is of what it returns. */
#define OCL_NOT_CREATED(name, error, function, ...)                                                \
    OCL_VARIANT(name, OCL_AT(ocl_check_not_created(                                                \
                          #function, function(__VA_ARGS__, ocl_creation_status()), error)))

/* No query, property or mode has this value. */
enum { OCL_UNKNOWN_NAME = 0x0fff };

/* For the macros above. */
void ocl_declare_list(void (*list)(void));
bool ocl_is_variant(const char *name);
void ocl_assert_status(const char *call, cl_int status, cl_int expected, cl_int other);
void ocl_check_refusal(const char *call, cl_int status, cl_int expected);
cl_int *ocl_creation_status(void);
void ocl_check_not_created(const char *call, const void *object, cl_int expected);

#endif
