/* Cases that ask for what no device has. */
#include "utests/utest_helper.h"

enum requirement { VERSION, EXTENSION, FORMAT, IMAGE_SIZE, MEMORY, LOCAL_MEMORY, GROUP_SIZE };

static void skipping(void)
{
    switch (ocl_axis(0)) {
    case VERSION:
        ocl_require_version(9, 9);
        break;
    case EXTENSION:
        ocl_require_extension("cl_no_such_extension");
        break;
    case FORMAT:
        ocl_require_format(CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D,
                           (cl_image_format){CL_RGBA, CL_UNORM_SHORT_565});
        break;
    case IMAGE_SIZE:
        ocl_require_image_size(1 << 30, 1, 0);
        break;
    case MEMORY:
        ocl_require_memory(1e18, 1e18);
        break;
    case LOCAL_MEMORY:
        ocl_require_local_memory(SIZE_MAX);
        break;
    case GROUP_SIZE:
        ocl_require_group_size(1 << 30);
        break;
    }
    OCL_FAIL("the requirement was met");
}

OCL_CASE(skipping, "Is skipped for each kind of requirement.")
{
    OCL_UTEST("version", .axes = {VERSION});
    OCL_UTEST("extension", .axes = {EXTENSION});
    OCL_UTEST("format", .axes = {FORMAT});
    OCL_UTEST("image_size", .axes = {IMAGE_SIZE});
    OCL_UTEST("memory", .axes = {MEMORY});
    OCL_UTEST("local_memory", .axes = {LOCAL_MEMORY});
    OCL_UTEST("group_size", .axes = {GROUP_SIZE});
}
