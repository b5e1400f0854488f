/* Twins are kernels in the language that C and OpenCL C share. A case includes their file, so the
 * host's compiler supplies the model, and the device must give the same output. */
#ifndef CLAFOUTIS_COMPILER_TWIN_H
#define CLAFOUTIS_COMPILER_TWIN_H

#include "utests/utest_helper.h"

/* kernels/compiler_twin.h says what the arguments hold. */
struct twin {
    const char *name;
    void (*on_host)(cl_uint *out, const cl_uint *in);
    /* Of a group; unused dimensions are 0. A row of over 32 is cut to 32 for a device that cannot
     * run it, so the kernel must suit that size too. */
    size_t shape[3];
    bool unoptimized;
};
#define TWIN(function) .name = #function, .on_host = function

/* Declares a variant for each twin. One that repeats a kernel is named after its shape or options.
 */
void twin_declare(const struct twin *twins, size_t count);
/* Runs the variant's twin on the host and, from `file`, on the device. */
void twin_check(const char *file);

/* OpenCL C's words, for the host. Twins spell a pointer's address space `__local`, and that of an
 * array which the group shares `local`. They avoid plain `char`, whose sign varies among hosts. */
#define __kernel static
#define __global
#define __local
#define __constant const
#define local static

typedef cl_uchar uchar;
enum { CLK_LOCAL_MEM_FENCE = 1, CLK_GLOBAL_MEM_FENCE = 2 };

size_t twin_local_id(int dimension);
size_t twin_local_size(int dimension);
size_t twin_group_id(int dimension);
void twin_barrier(int fences);
#define get_local_id twin_local_id
#define get_local_size twin_local_size
#define get_group_id twin_group_id
#define barrier twin_barrier
#define atomic_add(target, value) __atomic_fetch_add(target, value, __ATOMIC_RELAXED)

/* All twins take the same arguments, needed or not. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

#endif
