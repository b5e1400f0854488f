/* Beignet's registration and capability checks. */
#include "utests/utest_helper.h"

void ocl_add_bare_variant(enum ocl_runner runner, bool known_issue)
{
    OCL_ADD_VARIANT(runner, NULL, .known_issue = known_issue);
}

static bool check(bool present, const char *capability)
{
    if (!present)
        ocl_skip_on_return("the device lacks %s", capability);
    return present;
}

static bool check_extension(const char *name)
{
    return check(ocl_has_extension(name), name);
}

int cl_check_double(void)
{
    return check_extension("cl_khr_fp64");
}

int cl_check_half(void)
{
    return check_extension("cl_khr_fp16");
}

int cl_check_subgroups(void)
{
    return check_extension("cl_intel_subgroups");
}

int cl_check_subgroups_short(void)
{
    return cl_check_subgroups() && check_extension("cl_intel_subgroups_short");
}

int cl_check_reqd_subgroup(void)
{
    return cl_check_subgroups() && check_extension("cl_intel_required_subgroup_size");
}

int cl_check_media_block_io(void)
{
    return cl_check_subgroups() && check_extension("cl_intel_media_block_io");
}

int cl_check_motion_estimation(void)
{
    return check_extension("cl_intel_motion_estimation");
}

int cl_check_device_side_avc_motion_estimation(void)
{
    return check_extension("cl_intel_device_side_avc_motion_estimation");
}

/* An OpenCL 3.0 device reports OpenCL C 1.2 here unless it has all of OpenCL C 2.0. */
int(cl_check_ocl20)(bool or_beignet)
{
    const char *version = ocl_device_text(CL_DEVICE_OPENCL_C_VERSION);
    const long major = strtol(version + strcspn(version, "0123456789"), NULL, 10);
    return check(major >= 2 || (or_beignet && cl_check_beignet()), "OpenCL C 2.0");
}

int cl_check_beignet(void)
{
    return strstr(ocl_device_text(CL_DEVICE_VERSION), "beignet") != NULL;
}
