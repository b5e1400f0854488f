/* clEnqueueFillImage: which pixels it fills. image_fill_color checks the colour's conversion. */
#include "utests/lib/memory_checks.h"

static void image_fill(void)
{
    /* The specification bounds the conversion to sRGB only for write_imagef. */
    OCL_CHECK_EACH_BOX(image, box, .kind = ocl_axis_row("kind"), .accepts = ocl_is_not_srgb)
        ocl_fill(image, box, ocl_random_pixels(image->format, 1), image->format->bytes);
}

OCL_CASE(image_fill, "Fills boxes in every format, and nothing around them.")
{
    OCL_AXIS(kind, ocl_image_kinds)
        OCL_UTEST("{kind}");
}
