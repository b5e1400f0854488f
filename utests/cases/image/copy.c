/* clEnqueueCopyImage, between images of any two types and within one image. */
#include "boxes.h"

#define CLAUSE "Reading, Writing and Copying Image Objects"

static bool is_1d_array(const struct image_kind *kind)
{
    return kind->type == &image_types[IMAGE_1D_ARRAY];
}

/* Copies as much of the box as the other type of image can hold. */
static void copy_into_box(const struct tracked_image *to, const struct box *box)
{
    const struct image_kind *kind = &image_kinds[ocl_axis(0)];
    size_t region[3], from_origin[3], from_size[3];

    if (!ocl_has_format(CL_MEM_READ_ONLY, kind->type->id, to->format.id) ||
        (kind->over_buffer && to->format.order->id == CL_DEPTH))
        return;
    for (int axis = 0; axis < 3; axis++) {
        const bool present = axis < image_axes(kind->type);
        /* Whether a 1D array's layers may stand for another image's rows is left unsaid. */
        const bool alike = axis != 1 || is_1d_array(kind) == is_1d_array(to->kind);

        region[axis] = present && alike ? box->region[axis] : 1;
        from_origin[axis] = present ? (box->turn + axis + 1) % 3 : 0;
        from_size[axis] = region[axis] + 2 * from_origin[axis];
    }

    const struct tracked_image from =
        track_image(kind, CL_MEM_READ_ONLY, &to->format, from_size, NULL);
    const size_t extent[3] = {region[0] * to->format.bytes, region[1], region[2]};

    ocl_trying("%zux%zux%zu from (%zu, %zu, %zu) of %s to (%zu, %zu, %zu) of %s", region[0],
               region[1], region[2], from_origin[0], from_origin[1], from_origin[2],
               image_text(&from), box->origin[0], box->origin[1], box->origin[2], image_text(to));
    OCL_CALL(clEnqueueCopyImage, queue, from.object, to->object, from_origin, box->origin, region,
             SUBMISSION_EVENTS(box->submission));
    await_submission(box->submission);
    pitched_copy(expected_at(to, box->origin), expected_at(&from, from_origin), extent);
}

static void image_copy(void)
{
    for_each_box(&image_kinds[ocl_axis(1)], copy_into_box);
}

OCL_CASE(image_copy, "Copies boxes in every format between each pair of image types.")
{
    for (int from = 0; from < IMAGE_KINDS; from++)
        for (int to = 0; to < IMAGE_KINDS; to++)
            if (from == to || (from < IMAGE_TYPES && to < IMAGE_TYPES))
                OCL_UTEST(ocl_format("%s_to_%s", image_kinds[from].name, image_kinds[to].name),
                          .axes = {from, to});
}

static void copy_within(const struct tracked_image *image)
{
    const bool refused = ocl_axis(0);
    size_t from[3], region[3], places[3];

    for (int axis = 0; axis < 3; axis++) {
        region[axis] = ocl_min(2, image->size[axis]);
        from[axis] = image->size[axis] > 1 ? 2 : 0;
        places[axis] = image->size[axis] - region[axis] + 1;
    }
    const size_t extent[3] = {region[0] * image->format.bytes, region[1], region[2]};

    for (size_t i = 0; i < pixel_count(places); i++) {
        const size_t to[3] = {i % places[0], i / places[0] % places[1], i / places[0] / places[1]};

        if (regions_overlap(from, to, region) != refused)
            continue;
        ocl_trying("2 pixels each way, from 2 on each axis to (%zu, %zu, %zu) of %s", to[0], to[1],
                   to[2], image_text(image));
        OCL_ASSERT_ERROR(clEnqueueCopyImage(queue, image->object, image->object, from, to, region,
                                            0, NULL, NULL),
                         refused ? CL_MEM_COPY_OVERLAP : CL_SUCCESS, CLAUSE);
        if (!refused)
            pitched_copy(expected_at(image, to), expected_at(image, from), extent);
        assert_image(image);
    }
}

static void image_overlap(void)
{
    const struct format_filter rgba8 = {CL_RGBA, .type = CL_UNSIGNED_INT8};

    require_formats(for_each_format(ocl_data(), CL_MEM_READ_WRITE, rgba8, copy_within));
}

OCL_CASE(image_overlap, "Copies within one image fail exactly where they overlap.")
{
    for (int type = 0; type < IMAGE_TYPES; type++) {
        const struct image_kind *kind = &image_kinds[type];

        OCL_UTEST(ocl_format("%s_apart", kind->name), .data = kind, .axes = {false});
        OCL_UTEST(ocl_format("%s_refused", kind->name), .data = kind, .axes = {true});
    }
}
