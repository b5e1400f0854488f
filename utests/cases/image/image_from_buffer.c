/* clEnqueueCopyBufferToImage takes packed pixels from the offset, and changes only the box. */
#include "utests/lib/memory_checks.h"

static void image_from_buffer(void)
{
    OCL_CHECK_EACH_BOX(image, box, .kind = ocl_axis_row("image")) {
        const size_t pixel = image->format->bytes;
        const size_t offset = box->turn % 3 * pixel + ocl_axis_value("odd");
        const struct ocl_memory *buffer =
            ocl_track_buffer(ocl_axis_row("buffer"), offset + ocl_volume(box->region) * pixel);

        OCL_SEND_TRACKED(box->way, CL_COMMAND_COPY_BUFFER_TO_IMAGE,
                         .from = {buffer, .origin = {offset}}, .to = OCL_BOX_IN(image, box),
                         .region = OCL_XYZ(box->region));
    }
}

OCL_CASE(image_from_buffer, "Copies boxes in every format from offsets in buffers and sub-buffers.")
{
    ocl_declare_images_with_buffers();
}

OCL_CLAUSE("Copying Between Image and Buffer Objects")
