/* Reads without a sampler, and with a sampler object at float or int coordinates. */
#include "image_probe.h"

uint4 depth_words(float depth)
{
    return as_uint4((float4)(depth, 0, 0, 1));
}

#define LOAD(name, type, axes, read, words)                                                        \
    kernel void load_##name(read_only type image, PROBES)                                          \
    {                                                                                              \
        const uint i = get_global_id(0);                                                           \
        if (i < count)                                                                             \
            colors[i] = words(read(image, at[i].axes));                                            \
    }

#define SAMPLE(name, type, axes, read, words)                                                      \
    kernel void sample_##name(read_only type image, PROBES, sampler_t sampler, int integers)       \
    {                                                                                              \
        const uint i = get_global_id(0);                                                           \
        if (i < count && integers)                                                                 \
            colors[i] = words(read(image, sampler, at[i].axes));                                   \
        else if (i < count)                                                                        \
            colors[i] = words(read(image, sampler, as_float4(at[i]).axes));                        \
    }

#define COLOR_LOADS(name, type, axes)                                                              \
    LOAD(name##_f, type, axes, read_imagef, as_uint4)                                              \
    LOAD(name##_i, type, axes, read_imagei, as_uint4)                                              \
    LOAD(name##_ui, type, axes, read_imageui, as_uint4)

#define COLOR_SAMPLES(name, type, axes)                                                            \
    SAMPLE(name##_f, type, axes, read_imagef, as_uint4)                                            \
    SAMPLE(name##_i, type, axes, read_imagei, as_uint4)                                            \
    SAMPLE(name##_ui, type, axes, read_imageui, as_uint4)

#define DEPTH_READS(name, type, axes)                                                              \
    LOAD(name##_depth, type, axes, read_imagef, depth_words)                                       \
    SAMPLE(name##_depth, type, axes, read_imagef, depth_words)

COLOR_LOADS(1d_buffer, image1d_buffer_t, x)
SAMPLED_TYPES(COLOR_LOADS)
SAMPLED_TYPES(COLOR_SAMPLES)
DEPTH_TYPES(DEPTH_READS)
