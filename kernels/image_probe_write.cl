/* Writes each colour at its coordinates. */
#include "image_probe.h"

#define STORE(name, type, axes, write, color)                                                      \
    kernel void store_##name(write_only type image, PROBES)                                        \
    {                                                                                              \
        const uint i = get_global_id(0);                                                           \
        if (i < count)                                                                             \
            write(image, at[i].axes, color);                                                       \
    }

#define COLOR_STORES(name, type, axes)                                                             \
    STORE(name##_f, type, axes, write_imagef, as_float4(colors[i]))                                \
    STORE(name##_i, type, axes, write_imagei, as_int4(colors[i]))                                  \
    STORE(name##_ui, type, axes, write_imageui, colors[i])

#define DEPTH_STORE(name, type, axes)                                                              \
    STORE(name##_depth, type, axes, write_imagef, as_float(colors[i].x))

COLOR_STORES(1d, image1d_t, x)
COLOR_STORES(1d_buffer, image1d_buffer_t, x)
COLOR_STORES(1d_array, image1d_array_t, xy)
COLOR_STORES(2d, image2d_t, xy)
#ifndef NO_2D_ARRAY_WRITES
COLOR_STORES(2d_array, image2d_array_t, xyzw)
#endif
DEPTH_TYPES(DEPTH_STORE)

#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
COLOR_STORES(3d, image3d_t, xyzw)
#endif
