/* The names that cases written for Beignet use, beyond those that the other headers share with it.
 * docs/beignet.md lists the differences. */
#ifndef CLAFOUTIS_API_BEIGNET_H
#define CLAFOUTIS_API_BEIGNET_H

#include "beignet_files.h"
#include "measure.h"
#include "memory.h"
#include "program.h"

#include <sys/time.h>

void ocl_add_bare_variant(enum ocl_runner runner, bool known_issue);

#define OCL_BEIGNET_CASE(function, statement, runner, known_issue)                                 \
    static void ocl_run_##function(void)                                                           \
    {                                                                                              \
        statement;                                                                                 \
    }                                                                                              \
    OCL_NAMED_CASE(function, #function, ocl_run_##function, "Defined in " __FILE__ ".")            \
    {                                                                                              \
        ocl_add_bare_variant(runner, known_issue);                                                 \
    }

#define MAKE_UTEST_FROM_FUNCTION(function)                                                         \
    OCL_BEIGNET_CASE(function, function(), OCL_UTEST_RUN, false)
#define MAKE_UTEST_FROM_FUNCTION_WITH_ISSUE(function)                                              \
    OCL_BEIGNET_CASE(function, function(), OCL_UTEST_RUN, true)
/* The function times itself and returns its figure. */
#define MAKE_BENCHMARK_FROM_FUNCTION(function, unit)                                               \
    OCL_BEIGNET_CASE(function, ocl_report_figure(function(), unit), OCL_BENCHMARK_RUN, false)
/* A worker keeps every program that it has built, so `keep` changes nothing. */
#define MAKE_UTEST_FROM_FUNCTION_KEEP_PROGRAM(function, keep) MAKE_UTEST_FROM_FUNCTION(function)
#define MAKE_BENCHMARK_FROM_FUNCTION_KEEP_PROGRAM(function, keep, unit)                            \
    MAKE_BENCHMARK_FROM_FUNCTION(function, unit)

#define OCL_THROW_ERROR(function, status) OCL_AT(ocl_fail_call(#function, status))
#define OCL_MAP_BUFFER_GTT(index) OCL_MAP_BUFFER(index)
#define OCL_UNMAP_BUFFER_GTT(index) OCL_UNMAP_BUFFER(index)
#define OCL_DESTROY_KERNEL_KEEP_PROGRAM(keep) cl_kernel_destroy(!(keep))

/* An argument that is true if it is left out, in C as in C++. */
#define OCL_TRUE_BY_DEFAULT(...) (true __VA_OPT__(&&(__VA_ARGS__)))

enum { SOURCE };

/* These set `program`; a build that fails ends the case. Init and link also set `kernel`, and
 * return clCreateKernel's status. */
int cl_kernel_init(const char *file, const char *name, int format, const char *build_options);
int cl_kernel_compile(const char *file, const char *name, const char *compile_options);
int cl_kernel_link(const char *file, const char *name, const char *link_options);
void cl_kernel_destroy(bool with_program);
/* Unmaps and releases all of buf[]. */
void cl_buffer_destroy(void);
/* The path of a file in the kernel folders, for the caller to free. */
char *cl_do_kiss_path(const char *file, cl_device_id unused);

#define cl_kernel_init(...) OCL_AT(cl_kernel_init(__VA_ARGS__))
#define cl_kernel_compile(...) OCL_AT(cl_kernel_compile(__VA_ARGS__))
#define cl_kernel_link(...) OCL_AT(cl_kernel_link(__VA_ARGS__))
#define cl_kernel_destroy(...) OCL_AT(cl_kernel_destroy(OCL_TRUE_BY_DEFAULT(__VA_ARGS__)))
#define cl_do_kiss_path(...) OCL_AT(cl_do_kiss_path(__VA_ARGS__))

/* A case that returns early after a false one of these is a skip. */
int cl_check_double(void);
int cl_check_half(void);
int cl_check_subgroups(void);
int cl_check_subgroups_short(void);
int cl_check_reqd_subgroup(void);
int cl_check_media_block_io(void);
int cl_check_motion_estimation(void);
int cl_check_device_side_avc_motion_estimation(void);
int cl_check_ocl20(bool or_beignet);
#define cl_check_ocl20(...) cl_check_ocl20(OCL_TRUE_BY_DEFAULT(__VA_ARGS__))
/* This one also selects branches, so it causes no skip. */
int cl_check_beignet(void);

/* clGetKernelSubGroupInfo, or before OpenCL 2.1 the extension's form of it. */
cl_int utestclGetKernelSubGroupInfoKHR(cl_kernel of_kernel, cl_device_id on_device, cl_uint query,
                                       size_t input_size, const void *input, size_t size,
                                       void *value, size_t *size_returned);

/* In milliseconds, or -1 if `stop` is the earlier. `difference` may be NULL. */
double time_subtract(const struct timeval *stop, const struct timeval *start,
                     struct timeval *difference);
/* In GB/s. */
#define BANDWIDTH(bytes, milliseconds) ((double)(bytes) / (1e6 * (milliseconds)))

float as_float(uint32_t bits);
uint32_t as_uint(float value);
/* Both take and return bit patterns. The two flags may be left out. */
uint16_t __float_to_half(uint32_t bits);
uint32_t __half_to_float(uint16_t bits, bool *is_infinite, bool *is_positive_infinity);
#define OCL_HALF_TO_FLOAT(bits, infinite, positive, ...) (__half_to_float)(bits, infinite, positive)
#define __half_to_float(...) OCL_HALF_TO_FLOAT(__VA_ARGS__, NULL, NULL, )

/* The distance between neighbouring numbers near `value`; 0 for integers, which must be exact. */
float cl_FLT_ULP(float value);
int cl_INT_ULP(int value);
/* `relaxed` under OCL_STRICT_CONFORMANCE=0, else `strict`. */
float select_ulpsize(float relaxed, float strict);
/* The relaxed limit that Beignet's math cases pass to it. */
extern float ULPSIZE_FAST_MATH;

#endif
