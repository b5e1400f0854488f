/* clEnqueueCopyImage within one image: boxes that share a pixel give CL_MEM_COPY_OVERLAP and change
 * nothing, and all others are copied. */
#include "utests/lib/overlap.h"

static void image_overlap(void)
{
    const struct ocl_image_type *type = ocl_axis_row("type");
    const struct ocl_memory *image = OCL_TRACK(
        type->plain, .format = ocl_pixel_format(CL_RGBA, CL_UNSIGNED_INT8), .size = {11, 6, 5});
    struct ocl_tracked_command copy = {CL_COMMAND_COPY_IMAGE, .from.memory = image,
                                       .region = {1, 1, 1}};

    for (int axis = 0; axis < type->axes; axis++)
        copy.from.origin[axis] = copy.region[axis] = 2;
    copy.to = copy.from;
    ocl_check_overlaps(ocl_axis_value("refused"), copy, image->size);
}

OCL_CASE(image_overlap, "Copies within one image fail exactly where they overlap.")
{
    OCL_AXIS(type, ocl_image_types)
        OCL_AXIS_NAMES(refused, ocl_overlaps) {
            OCL_UTEST("{type}_{refused}");
            if (type == &ocl_image_types[OCL_IMAGE_2D])
                OCL_RECORDED_UTEST("{type}_{refused}");
        }
}

OCL_CLAUSE("Reading, Writing and Copying Image Objects")
