/* The kernel that copies rows of unsigned integer pixels from buf[0] into the image buf[1]. */
#ifndef CLAFOUTIS_LIB_COPY_BUFFER_TO_IMAGE_H
#define CLAFOUTIS_LIB_COPY_BUFFER_TO_IMAGE_H

#include "groups.h"

/* Makes it ready for OCL_NDRANGE(2). `types` defines the kernel's pixel types, and `pitch` is in
 * pixels. A GPU starts groups more slowly than it writes 256 pixels, so each of its work-items
 * takes four; a CPU prefers long rows. */
static inline void ocl_prepare_image_copy(const char *types, int width, int height, int pitch)
{
    const size_t per_item = ocl_is_cpu() ? 1 : 4, group_width = ocl_is_cpu() ? 128 : 16;

    OCL_CREATE_KERNEL_WITH("copy_buffer_to_image", "%s -DPIXELS=%zu", types, per_item);
    OCL_ARGS(buf[0], buf[1], width, height, pitch);
    ocl_cover(ocl_divide_up(width, per_item), height, group_width, 256 / group_width);
}

#endif
