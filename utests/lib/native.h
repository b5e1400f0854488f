/* For host code that a device is compared with: its vectors, and the places of its threads. */
#ifndef CLAFOUTIS_LIB_NATIVE_H
#define CLAFOUTIS_LIB_NATIVE_H

#include "utests/utest_helper.h"

/* A function is compiled once for each size of vector, under OCL_TARGET_<bytes>. */
#ifdef __x86_64__
#define OCL_TARGET_64 __attribute__((target("avx512f")))
#define OCL_TARGET_32 __attribute__((target("avx2,fma")))
#else
#define OCL_TARGET_64
#define OCL_TARGET_32
#endif
#define OCL_TARGET_16

/* The size of this CPU's widest vectors, and the one of name_64, name_32 and name_16 for it. */
int ocl_vector_bytes(void);
#define OCL_WIDEST(name)                                                                           \
    (ocl_vector_bytes() == 64 ? name##_64 : ocl_vector_bytes() == 32 ? name##_32 : name##_16)

/* Unrolls the loop that follows, so that the arrays it indexes can live in registers. */
#define OCL_UNROLL() _Pragma("GCC unroll 32")

/* In a benchmark, gives each OpenMP thread a CPU of its own, unless OMP_PROC_BIND places them. Two
 * that share one spin at each other's barriers, which cuts a short loop's rate to a fifth.
 * It is a macro, so that only the cases that include <omp.h> and use it need OpenMP. */
#define OCL_PIN_THREADS()                                                                          \
    do {                                                                                           \
        if (ocl_begin_pinning(omp_get_max_threads(), omp_get_proc_bind()))                         \
            _Pragma("omp parallel") ocl_pin_thread(omp_get_thread_num());                          \
    } while (0)
bool ocl_begin_pinning(int threads, bool already_placed);
void ocl_pin_thread(int index);

#endif
