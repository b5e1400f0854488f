/* clEnqueueCopyImageToBuffer packs the box's pixels at the offset, and changes nothing else. */
#include "utests/lib/memory_checks.h"

static void image_to_buffer(void)
{
    OCL_CHECK_EACH_BOX(image, box, .kind = ocl_axis_row("image")) {
        const size_t pixel = image->format->bytes;
        const size_t offset = box->turn % 3 * pixel + ocl_axis_value("odd");
        const struct ocl_memory *buffer =
            ocl_track_buffer(ocl_axis_row("buffer"), ocl_volume(box->region) * pixel + 2 * offset);

        OCL_SEND_TRACKED(box->way, CL_COMMAND_COPY_IMAGE_TO_BUFFER, .from = OCL_BOX_IN(image, box),
                         .to = {buffer, .origin = {offset}}, .region = OCL_XYZ(box->region));
    }
}

OCL_CASE(image_to_buffer, "Copies boxes in every format to offsets in buffers and sub-buffers.")
{
    ocl_declare_images_with_buffers();
}

OCL_CLAUSE("Copying Between Image and Buffer Objects")
