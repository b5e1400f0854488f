/* The kernel that copies rows of unsigned integer pixels from a buffer into an image. */
#ifndef CLAFOUTIS_COPY_KERNEL_H
#define CLAFOUTIS_COPY_KERNEL_H

#include "groups.h"

/* Makes it ready for OCL_NDRANGE(2), from buf[0] to buf[1]. `types` defines the kernel's pixel
 * types, and `pitch` is in pixels. A GPU starts groups more slowly than it writes 256 pixels, so
 * each of its work-items takes four; a CPU prefers long rows. */
static inline void copy_kernel_prepare(const char *types, size_t width, size_t height, size_t pitch)
{
    const size_t per_item = ocl_is_cpu() ? 1 : 4, group_width = ocl_is_cpu() ? 128 : 16;

    ocl_kernel_from_file("copy_buffer_to_image.cl", "copy_buffer_to_image",
                         ocl_format("%s -DPIXELS=%zu", types, per_item));
    OCL_ARG(0, buf[0]);
    OCL_ARG(1, buf[1]);
    OCL_ARG(2, (cl_int){width});
    OCL_ARG(3, (cl_int){height});
    OCL_ARG(4, (cl_int){pitch});
    groups_cover(ocl_divide_up(width, per_item), height, group_width, 256 / group_width);
}

#endif
