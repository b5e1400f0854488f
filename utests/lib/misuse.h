/* A call is written once, in a legal form whose arguments name the ways to get them wrong:
 *
 *     OCL_CREATOR_VARIANT(clCreateBuffer, OCL_THE_CONTEXT, 0,
 *                         OCL_WRONG("size_0", CL_INVALID_BUFFER_SIZE, 64, 0), NULL);
 *
 * The call is made as it stands, in the check "legal", and then once for each name, in a check of
 * that name. A refused call must give its error and no object, and leave its targets as
 * they were. A call that takes errcode_ret is made again without it. */
#ifndef CLAFOUTIS_LIB_MISUSE_H
#define CLAFOUTIS_LIB_MISUSE_H

#include "utests/lib/variant_list.h"

/* Variants of a list case, named after the function. */
#define OCL_CALL_VARIANT(function, ...)                                                            \
    if (ocl_is_variant(#function))                                                                 \
    OCL_EACH_MISUSE() OCL_TRY_NAMED(#function, function, __VA_ARGS__)
#define OCL_CREATOR_VARIANT(function, ...)                                                         \
    if (ocl_is_variant(#function))                                                                 \
    OCL_EACH_MISUSE() OCL_TRY_CREATOR(function, __VA_ARGS__)

/* The same in parts, for a call that needs statements around it. The block runs once to collect the
 * names, without the call, and then for each check. It holds one try, of the function that the
 * variant's name starts with. A try gives true, or the object, if the call was rightly accepted. */
#define OCL_EACH_MISUSE() for (ocl_begin_misuses(); OCL_AT(ocl_next_misuse());)
#define OCL_TRY(function, ...) OCL_TRY_NAMED(#function, function, __VA_ARGS__)
#define OCL_TRY_CREATOR(function, ...)                                                             \
    OCL_AT(ocl_is_collecting()                                                                     \
               ? ocl_pass_over(#function, __VA_ARGS__)                                             \
               : ocl_judge_object(#function, function(__VA_ARGS__, ocl_status_place())))

/* True in the check of that name, where that error is then due. Several arguments may share a name.
 * If they give different errors, any of them will do. */
bool ocl_misuse(const char *name, cl_int error);
#define OCL_WRONG(name, error, right, wrong) (ocl_misuse(name, error) ? (wrong) : (right))
/* Another legal value. */
#define OCL_ALSO(name, usual, other) OCL_WRONG(name, CL_SUCCESS, usual, other)
/* A pointer or object that must not be NULL. The check is "null_" and the name. */
#define OCL_NEEDED(name, error, right) OCL_WRONG("null_" name, error, right, NULL)
#define OCL_NEEDED_VALUE(name, right) OCL_NEEDED(name, CL_INVALID_VALUE, right)

/* OCL_WRONG for a number with several wrong values: OCL_NUMBER(error, 4, {"none", 0}, {"odd", 3}).
 */
struct ocl_wrong_number {
    const char *name;
    uint64_t value;
};
uint64_t ocl_wrong_number(cl_int error, uint64_t right, const struct ocl_wrong_number *wrong);
#define OCL_NUMBER(error, right, ...)                                                              \
    ocl_wrong_number(error, right, (const struct ocl_wrong_number[]){__VA_ARGS__, {NULL, 0}})
/* Also with a bit that nothing defines, in the low half and in the high. */
cl_bitfield ocl_flags(cl_int error, cl_bitfield right);

/* The error is due in this try whatever its arguments, as for a feature that the device lacks. */
void ocl_due(cl_int error);
/* Makes CL_INVALID_OPERATION due, and returns true, if the device answers this query with 0. */
bool ocl_due_without(cl_device_info query);
/* The specification allows the driver this error in this try, but does not ask for it. */
void ocl_tolerate(cl_int error);
/* Whether this check is of a name that calls for an error. */
bool ocl_is_misuse(void);

/* These hold OCL_STATE_BYTES bytes of OCL_STALE, or `bytes`. A refused call must leave them so, and
 * an accepted one must write OCL_FRESH to them. */
cl_mem ocl_watch_object(cl_mem object);
void *ocl_watch_host(void *memory, size_t bytes);
/* For a command's event, which an accepted call must give. A refused one may store anything. */
cl_event *ocl_watched_event(void);
/* A second context, made once for all tries. */
cl_context ocl_foreign_context(void);

/* For the macros above. The name is taken early, as the function may be a macro. */
#define OCL_TRY_NAMED(name, function, ...)                                                         \
    OCL_AT(ocl_is_collecting() ? ocl_pass_over(name, __VA_ARGS__) != NULL                          \
                               : ocl_judge_status(name, function(__VA_ARGS__)))
void ocl_begin_misuses(void);
bool ocl_next_misuse(void);
bool ocl_is_collecting(void);
void *ocl_pass_over(const char *function, ...);
cl_int *ocl_status_place(void);
bool ocl_judge_status(const char *function, cl_int status);
void *ocl_judge_object(const char *function, void *object);

#endif
