/* Adds (1, 2, 3, 4) to a pixel, then reads the pixel back. */
#include "image_probe.h"

#define ADD(name, type, axes)                                                                      \
    kernel void add_##name(read_write type image, PROBES)                                          \
    {                                                                                              \
        const uint i = get_global_id(0);                                                           \
        if (i >= count)                                                                            \
            return;                                                                                \
        write_imageui(image, at[i].axes, read_imageui(image, at[i].axes) + (uint4)(1, 2, 3, 4));   \
        atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item); \
        colors[i] = read_imageui(image, at[i].axes);                                               \
    }

ADD(1d, image1d_t, x)
ADD(1d_buffer, image1d_buffer_t, x)
ADD(1d_array, image1d_array_t, xy)
ADD(2d, image2d_t, xy)
ADD(2d_array, image2d_array_t, xyzw)
#ifdef cl_khr_3d_image_writes
ADD(3d, image3d_t, xyzw)
#endif
