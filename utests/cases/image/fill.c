/* clEnqueueFillImage: which pixels it fills. encode.c checks the colour's conversion. */
#include "boxes.h"

static void fill_box(const struct tracked_image *image, const struct box *box)
{
    const struct format *format = &image->format;

    if (format->order->srgb) /* its curve is a subject of its own, which would hide this one */
        return;

    const size_t count = pixel_count(box->region);
    uint8_t *pixel = random_pixels(format, 1), *pixels = ocl_alloc(box->bytes);
    const cl_uint4 color = pack_color(format, color_for(format, pixel));

    for (size_t i = 0; i < count; i++)
        memcpy(pixels + i * format->bytes, pixel, format->bytes);
    pitched_copy(expected_at(image, box->origin), pitched_memory(pixels, 0, 0, box->extent),
                 box->extent);

    OCL_CALL(clEnqueueFillImage, queue, image->object, &color, box->origin, box->region,
             SUBMISSION_EVENTS(box->submission));
    await_submission(box->submission);
}

static void image_fill(void)
{
    for_each_box(ocl_data(), fill_box);
}

OCL_CASE(image_fill, "Fills boxes in every format, and nothing around them.")
{
    declare_image_kinds(IMAGE_KINDS);
}
