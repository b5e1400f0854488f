/* Variants that say what they cover, of which one skips. */
#include "utests/utest_helper.h"

static void covering(void)
{
    if (ocl_axis(0))
        ocl_skip("this one never runs");
    OCL_ASSERT(ocl_has_extension("cl_khr_byte_addressable_store"));
}

OCL_CASE(covering, "Covers a few features.")
{
    OCL_UTEST("plain");
    OCL_UTEST("more", .covers = "cl_khr_global_int32_base_atomics cl_khr_fp64_not_really");
    OCL_UTEST("skipped", .axes = {1}, .covers = "cl_khr_local_int32_base_atomics");
}

OCL_COVERS("cl_khr_byte_addressable_store")
