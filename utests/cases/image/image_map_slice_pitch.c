/* clEnqueueMapImage stores 0 as the slice pitch of an image that has no slices. */
#include "utests/lib/tracked_command.h"

static void image_map_slice_pitch(void)
{
    const struct ocl_memory *image = OCL_TRACK(
        ocl_axis_row("kind"), .format = ocl_pixel_format(CL_RGBA, CL_UNORM_INT8), .size = {7, 5});
    const struct ocl_side mapping = OCL_SEND(
        ocl_way(0), CL_COMMAND_MAP_IMAGE, .from.object = image->object, .to.slice_pitch = SIZE_MAX,
        .region = OCL_XYZ(image->size), .map_flags = CL_MAP_READ);

    OCL_UNMAP(ocl_way(0), image, mapping.memory);
    OCL_CHECK("slice_pitch") {
        ocl_give_answer(NULL, mapping.slice_pitch, 0, 0);
        OCL_ASSERT_EQUAL(mapping.slice_pitch, 0);
    }
}

OCL_CASE(image_map_slice_pitch, "Mapping a 1D or 2D image returns a slice pitch of 0.")
{
    OCL_AXIS(kind, ocl_image_kinds)
        if (kind == &ocl_image_kinds[OCL_IMAGE_1D] || kind == &ocl_image_kinds[OCL_IMAGE_2D])
            OCL_UTEST("{kind}");
}

OCL_CLAUSE("Mapping Image Objects")
