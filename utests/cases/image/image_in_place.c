/* A kernel adds (1, 2, 3, 4) to each pixel of a read_write image, and reads the sum back. */
#include "utests/lib/image_probe.h"

static void image_in_place(void)
{
    const struct ocl_image_type *type = ocl_axis_row("type");
    const struct ocl_pixel_format *format = ocl_pixel_format(CL_RGBA, CL_UNSIGNED_INT32);

    if (!ocl_has_images() || !ocl_has_version(2, 0) ||
        ocl_device_number(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS) == 0)
        ocl_skip("the device has no read_write images");
    ocl_require_image_writes(type);
    ocl_require_format(CL_MEM_KERNEL_READ_AND_WRITE, type->id, format->id);
    ocl_kernel_from_file("image_in_place.cl", ocl_format("add_%s", type->name),
                         ocl_require_language_2());

    const struct ocl_memory *image = OCL_TRACK(type->plain, .format = format, .size = {11, 6, 5});
    const struct ocl_points points = ocl_every_pixel(image);
    const cl_uint4 *read_back = ocl_read_at(image, points);
    cl_uint *expected = (cl_uint *)image->expected.start;

    for (size_t i = 0; i < points.count * OCL_COMPONENTS; i++)
        expected[i] += i % OCL_COMPONENTS + 1;
    OCL_CHECK("image")
        ocl_assert_memory(image);
    OCL_CHECK("read_back")
        OCL_ASSERT_BYTES(read_back, expected, points.count * sizeof *read_back);
}

OCL_CASE(image_in_place, "A kernel reads a pixel, changes it and, after a fence, sees the change.")
{
    OCL_AXIS(type, ocl_image_types)
        OCL_UTEST("{type}");
}

OCL_CLAUSE("OpenCL C, Reading and Writing to the Same Image in a Kernel")
OCL_COVERS("OpenCL_2.0 __opencl_c_images __opencl_c_read_write_images")
