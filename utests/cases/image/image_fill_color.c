/* clEnqueueFillImage stores each component as one of the two nearest values that its channel can
 * hold. Where an integer or normalized channel has no such value, only the others are compared. */
#include "utests/lib/color_range.h"

enum { COLORS = 32 };

static void image_fill_color(void)
{
    const struct ocl_channel_type *type = ocl_axis_row("type");

    /* The specification bounds the conversion to sRGB only for write_imagef. */
    OCL_CHECK_EACH_IMAGE(image, .kind = &ocl_image_kinds[OCL_IMAGE_2D], .type = type->id,
                         .accepts = ocl_is_not_srgb, .size = {COLORS, 1}) {
        const cl_uint4 *colors = ocl_colors_in(ocl_axis_row("range"), image);

        for (size_t x = 0; x < COLORS; x++) {
            const size_t origin[3] = {x, 0, 0}, region[3] = {1, 1, 1};

            OCL_CALL(clEnqueueFillImage, queue, image->object, &colors[x], origin, region, 0, NULL,
                     NULL);
        }
        ocl_check_stored(image, colors, ocl_is_valid_fill);
    }
}

OCL_CASE(image_fill_color, "Fills convert a colour to each format, whatever lies beside it.")
{
    OCL_AXIS(type, ocl_channel_types)
        OCL_AXIS(range, ocl_color_ranges)
            if (ocl_type_has_range(type, range))
                OCL_UTEST("{type}{range}");
}

OCL_CLAUSE("Filling Image Objects")
