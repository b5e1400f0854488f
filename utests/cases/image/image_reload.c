/* A kernel reads every pixel after each change, so a cached copy of the image shows. */
#include "utests/lib/sampler.h"

static void image_reload(void)
{
    const struct ocl_memory_kind *kind = ocl_axis_row("kind");

    ocl_require_image_writes(kind->type);
    OCL_CHECK_EACH_IMAGE(image, .kind = kind, .access = CL_MEM_READ_WRITE, .order = CL_RGBA,
                         .type = CL_UNSIGNED_INT8) {
        const struct ocl_points points = ocl_every_pixel(image);
        const size_t origin[3] = {0};
        uint8_t *pixels = ocl_random_pixels(image->format, points.count);

        ocl_check_loads("at_first", image, points);

        ocl_store_scattered(image);
        ocl_check_loads("after_kernel_write", image, points);

        ocl_copy_region(image->expected,
                        ocl_pitched(pixels, image->format->bytes, image->size, 0, 0), image->size);
        OCL_CALL(clEnqueueWriteImage, queue, image->object, CL_FALSE, origin, image->size, 0, 0,
                 pixels, 0, NULL, NULL);
        ocl_check_loads("after_host_write", image, points);
    }
}

OCL_CASE(image_reload, "A kernel sees what another kernel, or the host, wrote since it last read.")
{
    OCL_AXIS(kind, ocl_image_kinds)
        OCL_UTEST("{kind}", .covers = kind->type->dimensions == 3
                                          ? "cl_khr_3d_image_writes __opencl_c_3d_image_writes"
                                          : kind->covers);
}

OCL_CLAUSE("OpenCL C, Built-in Image Read Functions")
OCL_COVERS("OpenCL_1.2 __opencl_c_images")
