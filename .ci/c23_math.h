/* Functions that C23 adds to math.h, and glibc declares from 2.41 to 2.43. Several are also OpenCL
 * built-ins, so a host model may take such a name. With this file, that fails on any glibc. */
#ifndef CLAFOUTIS_CI_C23_MATH_H
#define CLAFOUTIS_CI_C23_MATH_H

#define C23_MATH(T, suffix)                                                                        \
    T acospi##suffix(T), asinpi##suffix(T), atanpi##suffix(T), atan2pi##suffix(T, T);              \
    T cospi##suffix(T), sinpi##suffix(T), tanpi##suffix(T);                                        \
    T exp2m1##suffix(T), exp10m1##suffix(T);                                                       \
    T logp1##suffix(T), log2p1##suffix(T), log10p1##suffix(T);                                     \
    T compoundn##suffix(T, long long), pown##suffix(T, long long), rootn##suffix(T, long long);    \
    T powr##suffix(T, T), rsqrt##suffix(T);

C23_MATH(float, f)
C23_MATH(double, )
C23_MATH(long double, l)
#undef C23_MATH

#endif
