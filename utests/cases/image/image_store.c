/* Which pixels a kernel's writes reach. image_store_color checks the rounding. */
#include "utests/lib/image_probe.h"

static void image_store(void)
{
    const struct ocl_memory_kind *kind = ocl_axis_row("kind");

    ocl_require_image_writes(kind->type);
    OCL_CHECK_EACH_IMAGE(image, .kind = kind, .access = CL_MEM_WRITE_ONLY, .order = CL_RGBA) {
        ocl_store_scattered(image);
        OCL_CHECK("pixels")
            ocl_assert_memory(image);
    }
}

OCL_CASE(image_store, "Kernels write scattered pixels of each kind of image, and no others.")
{
    OCL_AXIS(kind, ocl_image_kinds)
        OCL_UTEST("{kind}", .covers = kind->type->dimensions == 3
                                          ? "cl_khr_3d_image_writes __opencl_c_3d_image_writes"
                                          : kind->covers);
}

OCL_CLAUSE("OpenCL C, Built-in Image Write Functions")
OCL_COVERS("OpenCL_1.2 __opencl_c_images")
