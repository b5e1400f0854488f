/* What OpenCL 3.1 adds to the host's side. runtime_device_rules has its extensions and languages.
 */
#include "utests/utest_helper.h"

static void device_version(void)
{
    ocl_require_version(3, 1);
    OCL_CHECK("sub_groups")
        OCL_ASSERT(ocl_device_number(CL_DEVICE_MAX_NUM_SUB_GROUPS) > 0);
    for (int minor = 0; minor <= 4; minor++)
        OCL_CHECK("spirv_1_%d", minor)
            OCL_ASSERT(
                strstr(ocl_device_text(CL_DEVICE_IL_VERSION), ocl_format("SPIR-V_1.%d", minor)));
}

/* Since OpenCL 3.1, a kernel that does not use its local argument needs no memory for it. */
static void empty_local_argument(void)
{
    ocl_require_version(3, 1);
    OCL_CREATE_KERNEL("device_version");
    buf[0] = ocl_output_buffer(sizeof(cl_uint));
    OCL_ARG(0, buf[0]);
    OCL_SET_ARG(1, 0, NULL);
    OCL_SET_ARG(2, sizeof(cl_uint), NULL);
    OCL_ARG(3, (cl_uint){0});
    globals[0] = locals[0] = 1;
    OCL_NDRANGE(1);
    OCL_MAP_BUFFER(0);
    OCL_ASSERT_EQUAL(*(cl_uint *)buf_data[0], 7);
}

OCL_CASE(device_version,
         "An OpenCL 3.1 device has sub-groups and SPIR-V, and takes empty local arguments.")
{
    OCL_UTEST("mandatory_in_3_1");
    OCL_UTEST("empty_local_argument", .run = empty_local_argument);
}

OCL_CLAUSE("Querying Devices; Setting Kernel Arguments")
OCL_COVERS("OpenCL_3.1")
