/* A mapping holds the box's pixels at the pitches that clEnqueueMapImage returns, and what is
 * stored in it reaches the image. */
#include "utests/lib/memory_checks.h"

static void image_map(void)
{
    OCL_CHECK_EACH_BOX(image, box, .kind = ocl_axis_row("kind")) {
        const struct ocl_map_mode *mode = &ocl_map_modes[box->turn % OCL_COUNT(ocl_map_modes)];
        void *mapping = ocl_use_mapping(image, box, mode->flags);

        OCL_UNMAP(ocl_way(box->turn / OCL_WAYS), image, mapping);
        ocl_assert_memory(image);
    }
}

OCL_CASE(image_map, "Maps boxes in every format with each flag, and follows the pitches returned.")
{
    OCL_AXIS(kind, ocl_image_kinds)
        OCL_UTEST("{kind}", .covers = kind->covers);
}

OCL_CLAUSE("Mapping Image Objects")
