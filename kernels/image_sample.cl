/* Reads with samplers that the program declares. `choice` counts addressing modes in the order of
 * their values, and within each the two filters. A kernel may have as few as 8 samplers, the
 * driver's own included, so they are spread over four kernels. */
#include "image_probe.h"

#define SAMPLERS(name, flags)                                                                      \
    constant sampler_t name##_nearest = flags | CLK_FILTER_NEAREST;                                \
    constant sampler_t name##_linear = flags | CLK_FILTER_LINEAR;

SAMPLERS(none, CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE)
SAMPLERS(edge, CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE)
SAMPLERS(clamp, CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP)
SAMPLERS(normalized_none, CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_NONE)
SAMPLERS(normalized_edge, CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE)
SAMPLERS(normalized_clamp, CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP)
SAMPLERS(normalized_repeat, CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT)
SAMPLERS(normalized_mirror, CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT)

#define TRY(number, read, sampler, coordinates)                                                    \
    if (i < count && choice == number)                                                             \
        colors[i] = as_uint4(read(image, sampler, coordinates));

#define TRY_FILTERS(number, name, axes)                                                            \
    TRY(number, read_imagef, name##_nearest, as_float4(at[i]).axes)                                \
    TRY(number + 1, read_imagef, name##_linear, as_float4(at[i]).axes)

#define KERNELS(name, type, axes)                                                                  \
    kernel void integers_##name##_ui(read_only type image, PROBES, int choice)                     \
    {                                                                                              \
        const uint i = get_global_id(0);                                                           \
        TRY(0, read_imageui, none_nearest, at[i].axes)                                             \
        TRY(2, read_imageui, edge_nearest, at[i].axes)                                             \
        TRY(4, read_imageui, clamp_nearest, at[i].axes)                                            \
    }                                                                                              \
    kernel void floats_##name##_f(read_only type image, PROBES, int choice)                        \
    {                                                                                              \
        const uint i = get_global_id(0);                                                           \
        TRY_FILTERS(0, none, axes)                                                                 \
        TRY_FILTERS(2, edge, axes)                                                                 \
        TRY_FILTERS(4, clamp, axes)                                                                \
    }                                                                                              \
    kernel void normalized_##name##_f(read_only type image, PROBES, int choice)                    \
    {                                                                                              \
        const uint i = get_global_id(0);                                                           \
        TRY_FILTERS(0, normalized_none, axes)                                                      \
        TRY_FILTERS(2, normalized_edge, axes)                                                      \
        TRY_FILTERS(4, normalized_clamp, axes)                                                     \
    }                                                                                              \
    kernel void repeating_##name##_f(read_only type image, PROBES, int choice)                     \
    {                                                                                              \
        const uint i = get_global_id(0);                                                           \
        TRY_FILTERS(6, normalized_repeat, axes)                                                    \
        TRY_FILTERS(8, normalized_mirror, axes)                                                    \
    }

SAMPLED_TYPES(KERNELS)
