/* read_imageh and write_imageh on the image type that IMAGE and AXES name. The host sees each half
 * as the float of the same value. */
#include "image_probe.h"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#if defined WRITES
#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif
kernel void builtin_half_image(write_only IMAGE image, PROBES)
{
    const uint i = get_global_id(0);
    if (i < count)
        write_imageh(image, at[i].AXES, convert_half4(as_float4(colors[i])));
}
#else
/* `form` is 0 for no sampler, 1 for a sampler at int coordinates, and 2 for one at floats. */
kernel void builtin_half_image(read_only IMAGE image, PROBES, sampler_t sampler, int form)
{
    const uint i = get_global_id(0);
    if (i >= count)
        return;
    half4 color = read_imageh(image, at[i].AXES);
#ifdef SAMPLED
    if (form == 1)
        color = read_imageh(image, sampler, at[i].AXES);
    if (form == 2)
        color = read_imageh(image, sampler, (convert_float4(at[i]) + 0.25f).AXES);
#endif
    colors[i] = as_uint4(convert_float4(color));
}
#endif
