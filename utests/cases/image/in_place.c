/* OpenCL C 2.0's read_write images. */
#include "probes.h"

static void require_read_write_images(void)
{
    if (!ocl_has_images() || !ocl_has_version(2, 0) ||
        ocl_device_number(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS) == 0)
        ocl_skip("the device has no read_write images");
}

static void image_in_place(void)
{
    static const size_t size[3] = {11, 6, 5};
    const struct image_kind *kind = ocl_data();
    const struct format format = describe_format(CL_RGBA, CL_UNSIGNED_INT32);

    require_read_write_images();
    require_kernel_writes(kind->type);
    ocl_require_format(CL_MEM_KERNEL_READ_AND_WRITE, kind->type->id, format.id);
    ocl_kernel_from_file("image_in_place.cl", ocl_format("add_%s_ui", kind->type->name),
                         language_2_option());

    const struct tracked_image image = track_image(kind, CL_MEM_READ_WRITE, &format, size, NULL);
    const struct points points = every_pixel(&image);
    const cl_uint4 *read_back = read_at_points(&image, points);
    cl_uint4 *expected = (cl_uint4 *)image.expected.start;

    for (size_t i = 0; i < points.count; i++)
        for (int component = 0; component < COMPONENTS; component++)
            expected[i].s[component] += component + 1;
    assert_image(&image);
    OCL_ASSERT_BYTES(read_back, expected, points.count * sizeof *expected);
}

OCL_CASE(image_in_place, "A kernel reads a pixel, changes it and, after a fence, sees the change.")
{
    declare_image_kinds(IMAGE_TYPES);
}
