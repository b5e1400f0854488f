/* clEnqueueCopyImageToBuffer and clEnqueueCopyBufferToImage. */
#include "boxes.h"

static size_t offset_for(const struct tracked_image *image, const struct box *box)
{
    const bool odd = ocl_axis(1);

    return box->turn % 3 * image->format.bytes + odd;
}

static void copy_to_buffer(const struct tracked_image *image, const struct box *box)
{
    const size_t offset = offset_for(image, box);
    const struct tracked_buffer buffer = track_buffer(ocl_axis(0), box->bytes + 2 * offset);

    OCL_CALL(clEnqueueCopyImageToBuffer, queue, image->object, buffer.object, box->origin,
             box->region, offset, SUBMISSION_EVENTS(box->submission));
    await_submission(box->submission);
    pitched_copy(pitched_memory(buffer.expected + offset, 0, 0, box->extent),
                 expected_at(image, box->origin), box->extent);
    assert_buffer(&buffer);
}

static void copy_from_buffer(const struct tracked_image *image, const struct box *box)
{
    const size_t offset = offset_for(image, box);
    const struct tracked_buffer buffer = track_buffer(ocl_axis(0), offset + box->bytes);
    uint8_t *pixels = buffer.expected + offset;

    memcpy(pixels, random_pixels(&image->format, pixel_count(box->region)), box->bytes);
    OCL_CALL(clEnqueueWriteBuffer, queue, buffer.object, CL_FALSE, offset, box->bytes, pixels, 0,
             NULL, NULL);
    OCL_CALL(clEnqueueCopyBufferToImage, queue, buffer.object, image->object, offset, box->origin,
             box->region, SUBMISSION_EVENTS(box->submission));
    await_submission(box->submission);
    pitched_copy(expected_at(image, box->origin), pitched_memory(pixels, 0, 0, box->extent),
                 box->extent);
}

static void image_to_buffer(void)
{
    for_each_box(ocl_data(), copy_to_buffer);
}

static void image_from_buffer(void)
{
    for_each_box(ocl_data(), copy_from_buffer);
}

/* Every kind of image with a plain buffer, and every kind of buffer with a 2D or 3D image. */
static void declare_images_and_buffers(void)
{
    declare_image_kinds(IMAGE_KINDS);
    for (int kind = BUFFER_PLAIN + 1; kind < BUFFER_KINDS; kind++) {
        const struct image_kind *image = &image_kinds[kind % 2 ? IMAGE_3D : IMAGE_2D];

        OCL_UTEST(ocl_format("%s_with_%s", image->name, buffer_kind_name(kind)), .data = image,
                  .axes = {kind});
    }
    OCL_UTEST("2d_odd_offset", .data = &image_kinds[IMAGE_2D], .axes = {BUFFER_PLAIN, true});
}

OCL_CASE(image_to_buffer, "Copies boxes in every format to offsets in buffers and sub-buffers.")
{
    declare_images_and_buffers();
}

OCL_CASE(image_from_buffer, "Copies boxes in every format from offsets in buffers and sub-buffers.")
{
    declare_images_and_buffers();
}
