/* clEnqueueMapImage and clEnqueueUnmapMemObject. */
#include "../buffer/mapping.h"
#include "boxes.h"

static struct pitched map_box(const struct tracked_image *image, const struct box *box,
                              cl_map_flags flags)
{
    struct pitched mapped = {NULL, 0, 0};

    OCL_CALL2(clEnqueueMapImage, mapped.start, queue, image->object, box->submission.blocking,
              flags, box->origin, box->region, &mapped.row_pitch, &mapped.slice_pitch,
              SUBMISSION_EVENTS(box->submission));
    await_submission(box->submission);

    /* The layers of a 1D array count as rows in a region, yet lie a slice pitch apart. */
    if (image->kind->type == &image_types[IMAGE_1D_ARRAY])
        mapped.row_pitch = mapped.slice_pitch;
    if (box->region[1] > 1)
        OCL_ASSERT(mapped.row_pitch >= box->extent[0]);
    if (box->region[2] > 1)
        OCL_ASSERT(mapped.slice_pitch >= mapped.row_pitch * box->region[1]);
    return mapped;
}

static void assert_in_host_memory(const struct tracked_image *image, const struct box *box,
                                  struct pitched mapped)
{
    const size_t origin[3] = {box->origin[0] * image->format.bytes, box->origin[1], box->origin[2]};

    OCL_ASSERTM(mapped.start == pitched_from(image->host, origin).start,
                "the mapping is not at the box's place in the host memory");
    if (box->region[1] > 1)
        OCL_ASSERT_EQUAL(mapped.row_pitch, image->host.row_pitch);
    if (box->region[2] > 1)
        OCL_ASSERT_EQUAL(mapped.slice_pitch, image->host.slice_pitch);
}

static void use_box(const struct tracked_image *image, const struct box *box)
{
    const cl_map_flags flags = map_modes[box->turn % MAP_MODES].flags;
    const struct pitched mapped = map_box(image, box, flags);

    if (image->host.start)
        assert_in_host_memory(image, box, mapped);
    use_mapping(flags, mapped, expected_at(image, box->origin), box->extent,
                random_pixels(&image->format, pixel_count(box->region)));
    unmap_in_turn(image->object, mapped.start, box->turn / SUBMISSION_WAYS);
}

static void image_map(void)
{
    for_each_box(ocl_data(), use_box);
}

OCL_CASE(image_map, "Maps boxes in every format with each flag, and follows the pitches returned.")
{
    declare_image_kinds(IMAGE_KINDS);
}

static void image_map_slice_pitch(void)
{
    const struct format format = describe_format(CL_RGBA, CL_UNORM_INT8);
    const size_t origin[3] = {0}, size[3] = {7, 5, 1};
    size_t row_pitch = 0, slice_pitch = SIZE_MAX;
    void *mapped;

    ocl_require_images();
    const struct tracked_image image = track_image(ocl_data(), 0, &format, size, NULL);
    OCL_CALL2(clEnqueueMapImage, mapped, queue, image.object, CL_TRUE, CL_MAP_READ, origin,
              image.size, &row_pitch, &slice_pitch, 0, NULL, NULL);
    unmap_in_turn(image.object, mapped, 0);
    OCL_ASSERT_EQUAL(slice_pitch, 0);
}

OCL_CASE(image_map_slice_pitch, "Mapping a 1D or 2D image returns a slice pitch of 0.")
{
    OCL_UTEST("1d", .data = &image_kinds[IMAGE_1D]);
    OCL_UTEST("2d", .data = &image_kinds[IMAGE_2D]);
}
