/* The specification's section "Kernel Clock Functions". */
#include "utests/lib/query.h"

#ifndef CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR
#define CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR 0x1076
#endif

enum { SAMPLES = 3, STEPS = 100000, LAUNCHES = 5 };

/* In the order of their bits in the device's capabilities. */
static const char *const scopes[] = {"device", "work_group", "sub_group"};

static bool has_scope(int scope)
{
    ocl_require_extension("cl_khr_kernel_clock");
    return ocl_answer_number(OCL_OF(DEVICE, device), CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR,
                             sizeof(cl_bitfield)) >>
               scope &
           1;
}

static const char *feature_of(int scope)
{
    return ocl_format("__opencl_c_kernel_clock_scope_%s", scopes[scope]);
}

/* A clock may wrap around, at a width that the device does not tell. It does not do so in every
 * one of several short launches. */
static void builtin_kernel_clock(void)
{
    const int scope = ocl_axis_value("scope");
    const cl_ulong *samples = NULL;

    if (!has_scope(scope))
        ocl_skip("the device has no clock of %s scope", scopes[scope]);
    ocl_require_int64();
    OCL_CREATE_KERNEL_WITH("builtin_kernel_clock", "-DSCOPE=%s %s", scopes[scope],
                           ocl_has_version(2, 0) ? ocl_require_language_2() : "");
    bool advances = false;
    for (int i = 0; i < LAUNCHES && !advances; i++) {
        buf[0] = ocl_output_buffer(SAMPLES * sizeof *samples);
        buf[1] = ocl_input_buffer(&(cl_uint){0}, sizeof(cl_uint));
        OCL_ARGS(buf[0], buf[1], (cl_uint){STEPS});
        globals[0] = locals[0] = 1;
        OCL_NDRANGE(1);
        samples = ocl_read(buf[0]);
        advances = samples[0] <= samples[1] && samples[1] <= samples[2] && samples[0] < samples[2];
    }
    OCL_ASSERTM(advances,
                ocl_format("the clock read %#jx, then %#jx in two halves, then %#jx",
                           (uintmax_t)samples[0], (uintmax_t)samples[1], (uintmax_t)samples[2]));
}

/* A program may call a clock's functions only where it has that feature. */
static void features(void)
{
    ocl_require_version(3, 0);
    for (int scope = 0; scope < (int)OCL_COUNT(scopes); scope++) {
        const bool capable = has_scope(scope);
        OCL_CHECK("%s", scopes[scope])
            OCL_ASSERT_EQUAL(ocl_has_feature(feature_of(scope)), capable);
    }
}

OCL_CASE(builtin_kernel_clock, "Each clock that a kernel can read advances, in both of its forms.")
{
    OCL_AXIS_NAMES(scope, scopes)
        OCL_UTEST("{scope}", .covers = feature_of(scope));
    OCL_UTEST("features", .run = features);
}

OCL_CLAUSE("OpenCL C, Kernel Clock Functions")
OCL_COVERS("cl_khr_kernel_clock")
