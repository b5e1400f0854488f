/* Images as long on one axis as the device says they may be. */
#include "probes.h"

/* A buffer image may span gigabytes; this much already passes every other type's limit. */
enum { LONGEST_TRIED = (1 << 18) + 3, ENDS = 4 };

static const cl_device_info limits[IMAGE_TYPES][3] = {
    [IMAGE_1D] = {CL_DEVICE_IMAGE2D_MAX_WIDTH},
    [IMAGE_1D_ARRAY] = {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE},
    [IMAGE_2D] = {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT},
    [IMAGE_2D_ARRAY] = {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT,
                        CL_DEVICE_IMAGE_MAX_ARRAY_SIZE},
    [IMAGE_3D] = {CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT,
                  CL_DEVICE_IMAGE3D_MAX_DEPTH},
    [IMAGE_1D_BUFFER] = {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE},
};

static void image_largest(void)
{
    const int type = ocl_axis(0), axis = ocl_axis(1);
    const struct format format = describe_format(CL_RGBA, CL_UNSIGNED_INT8);
    size_t size[3] = {2, 2, 2};

    ocl_require_format(CL_MEM_READ_ONLY, image_types[type].id, format.id);
    size[axis] = ocl_min(ocl_device_number(limits[type][axis]), LONGEST_TRIED);

    const struct tracked_image image =
        track_image(&image_kinds[type], CL_MEM_READ_ONLY, &format, size, NULL);
    const size_t along[ENDS] = {0, size[axis] / 2, size[axis] - 2, size[axis] - 1};
    struct point points[ENDS] = {0};

    for (size_t i = 0; i < ENDS; i++)
        points[i].at[axis] = along[i];
    assert_image(&image);
    assert_loads(&image, (struct points){ENDS, points, true});
}

OCL_CASE(image_largest, "An image at the device's limit on each axis can be read to its end.")
{
    for (int type = 0; type < IMAGE_TYPES; type++)
        for (int axis = 0; axis < image_axes(&image_types[type]); axis++)
            OCL_UTEST(ocl_format("%s_%c", image_types[type].name, "xyz"[axis]),
                      .axes = {type, axis});
}
