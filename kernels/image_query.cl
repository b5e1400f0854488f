/* The query built-ins, on an image that is read and on one that is written. Each image gives its
 * channel order, channel type, size by the single queries (3), and size by get_image_dim (4). */
#include "image_probe.h"

#define SIZE_1d(image) get_image_width(image), 0, 0, 0, 0, 0, 0
#define SIZE_1d_buffer(image) SIZE_1d(image)
#define SIZE_1d_array(image) get_image_width(image), get_image_array_size(image), 0, 0, 0, 0, 0
#define SIZE_2d(image)                                                                             \
    get_image_width(image), get_image_height(image), 0, get_image_dim(image).x,                    \
        get_image_dim(image).y, 0, 0
#define SIZE_2d_array(image)                                                                       \
    get_image_width(image), get_image_height(image), get_image_array_size(image),                  \
        get_image_dim(image).x, get_image_dim(image).y, 0, 0
#define SIZE_3d(image)                                                                             \
    get_image_width(image), get_image_height(image), get_image_depth(image),                       \
        get_image_dim(image).x, get_image_dim(image).y, get_image_dim(image).z,                    \
        get_image_dim(image).w

#define ANSWERS(name, image)                                                                       \
    get_image_channel_order(image), get_image_channel_data_type(image), SIZE_##name(image)

#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#define SECOND_3D write_only
#else
#define SECOND_3D read_only
#endif

#define QUERY(kernel_name, name, type, second_access)                                              \
    kernel void kernel_name(read_only type first, second_access type second, global int *out)      \
    {                                                                                              \
        const int answers[] = {ANSWERS(name, first), ANSWERS(name, second)};                       \
        for (size_t i = 0; i < sizeof answers / sizeof *answers; i++)                              \
            out[i] = answers[i];                                                                   \
    }

#define DEPTH_QUERY(name, type, axes) QUERY(query_##name##_depth, name, type, write_only)

QUERY(query_1d, 1d, image1d_t, write_only)
QUERY(query_1d_buffer, 1d_buffer, image1d_buffer_t, write_only)
QUERY(query_1d_array, 1d_array, image1d_array_t, write_only)
QUERY(query_2d, 2d, image2d_t, write_only)
#ifdef NO_2D_ARRAY_WRITES
QUERY(query_2d_array, 2d_array, image2d_array_t, read_only)
#else
QUERY(query_2d_array, 2d_array, image2d_array_t, write_only)
#endif
WITH_3D_IMAGES(QUERY(query_3d, 3d, image3d_t, SECOND_3D))
DEPTH_TYPES(DEPTH_QUERY)
