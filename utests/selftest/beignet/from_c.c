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
    printf("limit %g\n", select_ulpsize(8192, 4));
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
MAKE_CAPABILITY_CASE(ocl20, cl_check_ocl20())
MAKE_CAPABILITY_CASE(ocl20_alone, cl_check_ocl20(false))

static void legacy_branches(void)
{
    OCL_ASSERT(!cl_check_beignet());
}
MAKE_UTEST_FROM_FUNCTION(legacy_branches)

static void legacy_goes_on(void)
{
    const size_t element = cl_check_subgroups_short() ? sizeof(short) : sizeof(int);
    OCL_CREATE_BUFFER(buf[0], 0, element, NULL);
}
MAKE_UTEST_FROM_FUNCTION(legacy_goes_on)

static double benchmark_legacy_subgroups(void)
{
    return cl_check_subgroups_short() ? 1 : 0;
}
MAKE_BENCHMARK_FROM_FUNCTION_KEEP_PROGRAM(benchmark_legacy_subgroups, true, "ms")
