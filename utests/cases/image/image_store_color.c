/* write_image rounds and saturates each component by the "Conversion Rules" of OpenCL C. */
#include "utests/lib/color_range.h"
#include "utests/lib/image_probe.h"

enum { COLORS = 512 };

/* Drivers convert each of these on a path of its own. */
static bool is_srgb(const struct ocl_pixel_format *format)
{
    return format->order->srgb;
}

static bool is_single(const struct ocl_pixel_format *format)
{
    return format->channel_count == 1;
}

static bool is_vector(const struct ocl_pixel_format *format)
{
    return !is_srgb(format) && !is_single(format);
}

static const struct path {
    const char *name;
    bool (*accepts)(const struct ocl_pixel_format *);
} paths[] = {{"", is_vector}, {"single_", is_single}, {"srgb", is_srgb}};

static void image_store_color(void)
{
    const struct ocl_channel_type *type = ocl_axis_row("type");
    const struct path *path = ocl_axis_row("path");

    OCL_CHECK_EACH_IMAGE(image, .kind = &ocl_image_kinds[OCL_IMAGE_2D], .access = CL_MEM_WRITE_ONLY,
                         .type = type->id, .accepts = path->accepts, .size = {COLORS, 1}) {
        const cl_uint4 *colors = ocl_colors_in(ocl_axis_row("range"), image);

        ocl_write_at(image, ocl_every_pixel(image), colors);
        ocl_check_stored(image, colors, ocl_is_valid_write);
    }
}

OCL_CASE(image_store_color, "Kernel writes round, saturate and treat NaN as each format requires.")
{
    OCL_AXIS(type, ocl_channel_types)
        OCL_AXIS(path, paths)
            OCL_AXIS(range, ocl_color_ranges) {
                const bool srgb = path->accepts == is_srgb;
                const bool exists = srgb ? type->id == CL_UNORM_INT8
                                         : path->accepts == is_vector || !type->packed[OCL_RED];

                if (exists && ocl_type_has_range(type, range))
                    OCL_UTEST(srgb ? "{path}{range}" : "{path}{type}{range}");
            }
}

OCL_CLAUSE("OpenCL C, Conversion Rules")
OCL_COVERS("OpenCL_1.2 __opencl_c_images")
