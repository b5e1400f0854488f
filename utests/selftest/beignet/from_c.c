/* Beignet's numbers and capability checks, from C. */
#include "utest_helper.hpp"

static void legacy_halves(void)
{
    OCL_ASSERT(__float_to_half(as_uint(1.5f)) == 0x3e00);
    OCL_ASSERT(__float_to_half(as_uint(-1e9f)) == 0xfc00);
    OCL_ASSERT(as_float(__half_to_float(0x0001)) == 0x1p-24f);
    bool infinite = false, positive = true;
    OCL_ASSERT(__half_to_float(0xfc00, &infinite, &positive) == 0xff800000);
    OCL_ASSERT(infinite && !positive);
    OCL_ASSERT(isnan(as_float(__half_to_float(0x7e00, &infinite))) && !infinite);
}
MAKE_UTEST_FROM_FUNCTION(legacy_halves)

static void legacy_ulps(void)
{
    OCL_ASSERT(cl_FLT_ULP(-1.75f) == FLT_EPSILON && cl_FLT_ULP(0) == 0x1p-149f);
    OCL_ASSERT(cl_FLT_ULP(FLT_MAX) == 0x1p104f && cl_INT_ULP(1000) == 0);
    printf("limit %g\n", select_ulpsize(ULPSIZE_FAST_MATH, 4));
}
MAKE_UTEST_FROM_FUNCTION(legacy_ulps)

static void legacy_times(void)
{
    struct timeval early = {10, 900000}, late = {12, 150000}, difference;
    OCL_ASSERT(time_subtract(&late, &early, &difference) == 1250);
    OCL_ASSERT(difference.tv_sec == 1 && difference.tv_usec == 250000);
    OCL_ASSERT(time_subtract(&early, &late, 0) == -1);
}
MAKE_UTEST_FROM_FUNCTION(legacy_times)

#define MAKE_CAPABILITY_CASE(name, check)                                                          \
    static void capability_##name(void)                                                            \
    {                                                                                              \
        if (!(check))                                                                              \
            return;                                                                                \
        puts("present");                                                                           \
    }                                                                                              \
    MAKE_UTEST_FROM_FUNCTION(capability_##name)
MAKE_CAPABILITY_CASE(double, cl_check_double())
MAKE_CAPABILITY_CASE(half, cl_check_half())
MAKE_CAPABILITY_CASE(subgroups, cl_check_subgroups())
MAKE_CAPABILITY_CASE(subgroups_short, cl_check_subgroups_short())
MAKE_CAPABILITY_CASE(reqd_subgroup, cl_check_reqd_subgroup())
MAKE_CAPABILITY_CASE(media_block_io, cl_check_media_block_io())
MAKE_CAPABILITY_CASE(motion_estimation, cl_check_motion_estimation())
MAKE_CAPABILITY_CASE(avc_motion_estimation, cl_check_device_side_avc_motion_estimation())
MAKE_CAPABILITY_CASE(ocl20, cl_check_ocl20())
MAKE_CAPABILITY_CASE(ocl20_alone, cl_check_ocl20(false))

static void print_extensions(void)
{
    puts(ocl_device_text(CL_DEVICE_EXTENSIONS));
}
MAKE_UTEST_FROM_FUNCTION(print_extensions)

/* The host's answer, against what the kernel sees. */
static void sub_group_query(void)
{
    if (!cl_check_subgroups())
        return;
    OCL_CREATE_KERNEL("legacy_sub_groups");
    globals[0] = locals[0] = 32;
    size_t size = 0;
    OCL_CALL(utestclGetKernelSubGroupInfoKHR, kernel, device,
             CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE_KHR, sizeof locals[0], locals, sizeof size,
             &size, NULL);
    OCL_CREATE_BUFFER(buf[0], 0, globals[0] * sizeof(cl_uint), NULL);
    OCL_SET_ARG(0, sizeof(cl_mem), &buf[0]);
    OCL_NDRANGE(1);
    OCL_MAP_BUFFER(0);
    OCL_ASSERT_EQUAL(size, *(cl_uint *)buf_data[0]);
}
MAKE_UTEST_FROM_FUNCTION(sub_group_query)

static void legacy_branches(void)
{
    OCL_ASSERT(!cl_check_beignet());
}
MAKE_UTEST_FROM_FUNCTION(legacy_branches)

static void legacy_goes_on(void)
{
    const size_t element = cl_check_motion_estimation() ? sizeof(short) : sizeof(int);
    OCL_CREATE_BUFFER(buf[0], 0, element, NULL);
}
MAKE_UTEST_FROM_FUNCTION(legacy_goes_on)

static double benchmark_capability(void)
{
    return cl_check_motion_estimation() ? 1 : 0;
}
MAKE_BENCHMARK_FROM_FUNCTION_KEEP_PROGRAM(benchmark_capability, true, "ms")
