/* clEnqueueFillImage: which pixels it fills. image_fill_color checks the colour's conversion. */
#include "utests/lib/memory_checks.h"

static void image_fill(void)
{
    /* The specification bounds the conversion to sRGB only for write_imagef. */
    OCL_CHECK_EACH_BOX(image, box, .kind = ocl_axis_row("kind"), .accepts = ocl_is_not_srgb) {
        const struct ocl_pixel_format *format = image->format;
        uint8_t *pixel = ocl_random_pixels(format, 1);

        /* A fill may round either way, so normalized channels take only 0 and 1. */
        for (int i = 0; i < format->channel_count && ocl_is_encoded(format, OCL_AS_NORMALIZED); i++)
            ocl_set_channel(pixel, format->channels[i],
                            ocl_random_below(2) * ocl_channel_maximum(format, format->channels[i]));
        ocl_fill(image, box, pixel, format->bytes);
    }
}

OCL_CASE(image_fill, "Fills boxes in every format, and nothing around them.")
{
    OCL_AXIS(kind, ocl_image_kinds)
        OCL_UTEST("{kind}", .covers = kind->covers);
    OCL_AXIS_OF(kind, ocl_image_kinds, OCL_IMAGE_TYPES)
        OCL_RECORDED_UTEST("{kind}");
}

OCL_CLAUSE("Filling Image Objects")
