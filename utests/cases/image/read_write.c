/* clEnqueueReadImage and clEnqueueWriteImage. */
#include "boxes.h"

/* Host memory for a box, and the pitches to pass for it. */
struct host_side {
    struct tracked_host memory;
    size_t row_pitch, slice_pitch;
    struct pitched actual, expected;
};

static struct host_side host_side_for(const struct tracked_image *image, const struct box *box)
{
    struct host_side side = {0};

    if (box->turn % 2)
        side.row_pitch = box->extent[0] + 3 * image->format.bytes;
    if (box->turn % 4 > 1 && image_axes(image->kind->type) == 3)
        side.slice_pitch = ocl_max(side.row_pitch, box->extent[0]) * (box->region[1] + 1);

    side.actual = side.expected =
        pitched_memory(NULL, side.row_pitch, side.slice_pitch, box->extent);
    side.memory = track_host(side.actual.slice_pitch * (box->region[2] + 1));
    side.actual.start = side.memory.actual;
    side.expected.start = side.memory.expected;
    return side;
}

static void read_box(const struct tracked_image *image, const struct box *box)
{
    const struct host_side host = host_side_for(image, box);

    pitched_copy(host.expected, expected_at(image, box->origin), box->extent);
    OCL_CALL(clEnqueueReadImage, queue, image->object, box->submission.blocking, box->origin,
             box->region, host.row_pitch, host.slice_pitch, host.actual.start,
             SUBMISSION_EVENTS(box->submission));
    await_submission(box->submission);
    assert_host(&host.memory);
}

static void write_box(const struct tracked_image *image, const struct box *box)
{
    const struct host_side host = host_side_for(image, box);
    uint8_t *pixels = random_pixels(&image->format, pixel_count(box->region));

    pitched_copy(host.actual, pitched_memory(pixels, 0, 0, box->extent), box->extent);
    pitched_copy(expected_at(image, box->origin), host.actual, box->extent);
    OCL_CALL(clEnqueueWriteImage, queue, image->object, box->submission.blocking, box->origin,
             box->region, host.row_pitch, host.slice_pitch, host.actual.start,
             SUBMISSION_EVENTS(box->submission));
    await_submission(box->submission);
    memset(host.memory.actual, OCL_POISON, host.memory.size); /* it is the caller's again */
}

static void image_read(void)
{
    for_each_box(ocl_data(), read_box);
}

static void image_write(void)
{
    for_each_box(ocl_data(), write_box);
}

OCL_CASE(image_read, "Reads boxes in every format into host memory, with and without pitches.")
{
    declare_image_kinds(IMAGE_KINDS);
}

OCL_CASE(image_write, "Writes boxes in every format from host memory, with and without pitches.")
{
    declare_image_kinds(IMAGE_KINDS);
}
