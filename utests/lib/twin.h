/* Twins are kernels in the language that C and OpenCL C share. A case includes their file, so the
 * host's compiler supplies the model, and the device must give the same output. */
#ifndef CLAFOUTIS_LIB_TWIN_H
#define CLAFOUTIS_LIB_TWIN_H

#include "utests/utest_helper.h"

/* kernels/twin.h says what these mean, and what a twin's arguments hold. */
enum { OCL_TWIN_GROUPS = 3, OCL_TWIN_NUMBERS = 256 };

struct ocl_twin {
    const char *name;
    void (*on_host)(cl_uint *out, const cl_uint *in);
    size_t shape[3]; /* of a group; unused dimensions are 0 */
    bool unoptimized;
    void (*require)(void); /* skips on a device that cannot run this twin */
};
#define OCL_TWIN(function) .name = #function, .on_host = function

/* How far a case's groups may be narrowed for a device that cannot run them. */
enum { OCL_NARROWS_TO_1 = 1, OCL_NARROWS_TO_32 = 32 };

/* A case with a variant for each twin, whose kernels are in the file of the case's name. A repeated
 * kernel is named after its shape or its options. Each variant has the check "results". */
#define OCL_TWIN_CASE(name, twins, narrowest, description)                                         \
    static void name(void)                                                                         \
    {                                                                                              \
        OCL_AT(ocl_check_twin(#name ".cl", narrowest));                                            \
    }                                                                                              \
    OCL_CASE(name, description)                                                                    \
    {                                                                                              \
        ocl_declare_twins(twins, OCL_COUNT(twins));                                                \
    }
void ocl_check_twin(const char *file, size_t narrowest);
void ocl_declare_twins(const struct ocl_twin *twins, size_t count);

/* OpenCL C's words, for the host. Twins spell a pointer's address space `__local`, and that of an
 * array which the group shares `local`. They avoid plain `char`, whose sign varies among hosts. */
#define __kernel static
#define __global
#define __local
#define __constant const
#define local static

typedef cl_uchar uchar;
enum { CLK_LOCAL_MEM_FENCE = 1, CLK_GLOBAL_MEM_FENCE = 2 };

size_t ocl_twin_local_id(int dimension);
size_t ocl_twin_group_id(int dimension);
void ocl_twin_barrier(int fences);
#define get_local_id ocl_twin_local_id
#define get_local_size(dimension) locals[dimension]
#define get_group_id ocl_twin_group_id
#define barrier ocl_twin_barrier
#define atomic_add(target, value) __atomic_fetch_add(target, value, __ATOMIC_RELAXED)

/* All twins take the same arguments, needed or not. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

#endif
