/* A kernel reads every pixel without a sampler, and gets what the image was created with. */
#include "utests/lib/sampler.h"

static void image_load(void)
{
    OCL_CHECK_EACH_IMAGE(image, .kind = ocl_axis_row("kind"), .order = CL_RGBA)
        ocl_check_loads("load", image, ocl_every_pixel(image));
}

OCL_CASE(image_load, "Kernels read each kind of image, whatever memory lies under it.")
{
    OCL_AXIS(kind, ocl_image_kinds)
        OCL_UTEST("{kind}", .covers = kind->covers);
}

OCL_CLAUSE("OpenCL C, Built-in Image Read Functions")
OCL_COVERS("OpenCL_1.2 __opencl_c_images")
