/* Reads each of three images with each of two samplers, and stores the colour that `choice` names.
 * The arguments are interleaved, so an image's or a sampler's slot differs from its position. */
#include "image_probe.h"

kernel void image_several(read_only image2d_t first, PROBES, int choice, sampler_t one,
                          read_only image3d_t second, sampler_t other, read_only image2d_t third)
{
    const uint i = get_global_id(0);

    if (i >= count)
        return;

    const float4 point = as_float4(at[i]);
    const float4 read[] = {
        read_imagef(first, one, point.xy), read_imagef(first, other, point.xy),
        read_imagef(second, one, point),   read_imagef(second, other, point),
        read_imagef(third, one, point.xy), read_imagef(third, other, point.xy),
    };
    colors[i] = as_uint4(read[choice]);
}
