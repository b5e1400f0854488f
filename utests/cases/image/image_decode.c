/* A kernel reads every bit pattern of a channel, to the precision of OpenCL C's "Conversion Rules".
 */
#include "utests/lib/sampler.h"

/* Every pattern of up to 16 bits. A wider channel has each of them on top, which covers every sign
 * and exponent, over a low half of zeros, ones or random bits. */
static uint32_t nth_pattern(size_t n, int bits)
{
    const uint32_t low_halves[] = {0, UINT16_MAX, ocl_random() & UINT16_MAX};

    return bits <= 16 ? n : n << 16 | low_halves[n % 128 % 3];
}

static void load_every_pattern(cl_channel_order order, cl_channel_type type)
{
    OCL_CHECK_EACH_IMAGE(image, .kind = &ocl_image_kinds[OCL_IMAGE_2D], .order = order,
                         .type = type, .size = {128, 128}) {
        const struct ocl_pixel_format *format = image->format;
        const struct ocl_points points = ocl_every_pixel(image);

        for (size_t i = 0; i < points.count; i++)
            for (int j = 0; j < format->channel_count; j++)
                ocl_set_channel(ocl_expected_pixel(image, points.list[i]), format->channels[j],
                                nth_pattern(i + j * points.count, format->channels[j].bits));
        ocl_write_model(image);
        ocl_check_loads("load", image, points);
    }
}

static void image_decode(void)
{
    const struct ocl_channel_type *type = ocl_axis_row("type");

    load_every_pattern(type->packed[OCL_RED] ? 0 : CL_RGBA, type->id);
}

static void decode_srgb(void)
{
    load_every_pattern(CL_sRGBA, CL_UNORM_INT8);
}

OCL_CASE(image_decode, "Kernels convert every value of each channel type within its limits.")
{
    OCL_AXIS(type, ocl_channel_types)
        OCL_UTEST("{type}");
    OCL_UTEST("srgb", .run = decode_srgb);
}

OCL_CLAUSE("OpenCL C, Conversion Rules")
OCL_COVERS("OpenCL_1.2 __opencl_c_images")
