/* The host's widest vectors, found at run time, for the native references. A function is compiled
 * once for each size, under HOST_TARGET_<bytes>, and host_vector_bytes() says which to call. */
#ifndef CLAFOUTIS_HOST_VECTORS_H
#define CLAFOUTIS_HOST_VECTORS_H

#ifdef __x86_64__
#define HOST_TARGET_64 __attribute__((target("avx512f")))
#define HOST_TARGET_32 __attribute__((target("avx2,fma")))
#else
#define HOST_TARGET_64
#define HOST_TARGET_32
#endif
#define HOST_TARGET_16

/* Unrolls the loop that follows, so that the arrays it indexes can live in registers. */
#define HOST_UNROLL() _Pragma("GCC unroll 32")

static inline int host_vector_bytes(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        return 64;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return 32;
#endif
    return 16;
}

/* The one of name_64, name_32 and name_16 that suits this CPU. */
#define HOST_WIDEST(name)                                                                          \
    (host_vector_bytes() == 64 ? name##_64 : host_vector_bytes() == 32 ? name##_32 : name##_16)

#endif
