/* An image as long on one axis as the device says it may be keeps all its pixels, and kernels reach
 * both of its ends. */
#include "utests/lib/sampler.h"

/* A buffer image may span gigabytes; this much already passes every other type's limit. */
enum { LONGEST_TRIED = (1 << 18) + 3, POINTS = 4 };

static void image_largest(void)
{
    const struct ocl_image_type *type = ocl_axis_row("type");
    const int axis = ocl_axis_value("axis");
    size_t size[3] = {2, 2, 2};

    ocl_require_images();
    size[axis] = ocl_min(ocl_device_number(type->limits[axis]), LONGEST_TRIED);

    const struct ocl_memory *image = ocl_track_image(
        type->plain, CL_MEM_READ_ONLY, ocl_pixel_format(CL_RGBA, CL_UNSIGNED_INT8), size);
    const size_t along[POINTS] = {0, size[axis] / 2, size[axis] - 2, size[axis] - 1};
    struct ocl_point points[POINTS] = {0};

    for (size_t i = 0; i < POINTS; i++)
        points[i].at[axis] = along[i];
    OCL_CHECK("read")
        ocl_assert_memory(image);
    OCL_CHECK("kernel")
        ocl_check_loads("load", image, (struct ocl_points){POINTS, points, true});
}

OCL_CASE(image_largest, "An image at the device's limit on each axis can be read to its end.")
{
    OCL_AXIS(type, ocl_image_types)
        OCL_AXIS_NUMBERS(axis, 0, 1, 2)
            if (axis < type->axes)
                OCL_UTEST(ocl_format("{type}_%c", "xyz"[axis]));
}

OCL_CLAUSE("Image Descriptor; Querying Devices")
