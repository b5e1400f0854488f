/* clEnqueueCopyImage copies a box to another image, and changes nothing else in either. */
#include "utests/lib/memory_checks.h"

static bool is_1d_array(const struct ocl_memory_kind *kind)
{
    return kind->type->id == CL_MEM_OBJECT_IMAGE1D_ARRAY;
}

static bool source_can_have(const struct ocl_pixel_format *format)
{
    return !ocl_why_unsupported(
        &(struct ocl_memory){ocl_axis_row("from"), CL_MEM_READ_ONLY, .format = format});
}

static void image_copy(void)
{
    const struct ocl_memory_kind *from = ocl_axis_row("from"), *to = ocl_axis_row("to");

    OCL_CHECK_EACH_BOX(target, box, .kind = to, .accepts = source_can_have) {
        struct ocl_tracked_command copy = {CL_COMMAND_COPY_IMAGE, .to = OCL_BOX_IN(target, box),
                                           .region = {1, 1, 1}};
        size_t size[3] = {0};

        /* Takes as much of the box as the source's type can hold. Whether a 1D array's layers may
         * stand for another image's rows is left unsaid. */
        for (int axis = 0; axis < from->type->axes; axis++) {
            if (axis != 1 || is_1d_array(from) == is_1d_array(to))
                copy.region[axis] = box->region[axis];
            copy.from.origin[axis] = (box->turn + axis + 1) % 3;
            size[axis] = copy.region[axis] + 2 * copy.from.origin[axis];
        }
        copy.from.memory = ocl_track_image(from, CL_MEM_READ_ONLY, target->format, size);
        ocl_send_tracked(box->way, copy);
    }
}

OCL_CASE(image_copy, "Copies boxes in every format between each pair of image types.")
{
    OCL_AXIS(from, ocl_image_kinds)
        OCL_AXIS(to, ocl_image_kinds) {
            if (from == to || (from == from->type->plain && to == to->type->plain))
                OCL_UTEST("{from}_to_{to}", .covers = to->covers);
            if (from == to && to == to->type->plain)
                OCL_RECORDED_UTEST("{from}_to_{to}");
        }
}

OCL_CLAUSE("Reading, Writing and Copying Image Objects")
