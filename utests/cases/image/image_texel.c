/* Kernels read each channel into its component, and the missing ones as 0, with an alpha of 1. */
#include "utests/lib/sampler.h"

static void image_texel(void)
{
    const struct ocl_sampling nearest = {CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, false};
    const struct ocl_sampling linear = {CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_LINEAR, false};
    const struct ocl_channel_order *order = ocl_axis_row("order");
    const struct ocl_encoding *encoding = ocl_axis_row("encoding");

    OCL_CHECK_EACH_IMAGE(image, .kind = ocl_image_kinds, .kind_count = OCL_IMAGE_TYPES,
                         .order = order->id, .encodings = encoding->bit) {
        ocl_check_loads("load", image, ocl_every_pixel(image));
        if (!image->kind->buffer)
            ocl_check_samples("nearest", image, nearest, ocl_pixel_centers(image, 0));
        if (!image->kind->buffer && ocl_can_filter(image->format))
            ocl_check_samples("linear", image, linear, ocl_pixel_centers(image, 0.25));
    }
}

OCL_CASE(image_texel, "All four components of each format: sampler-less, nearest and linear.")
{
    OCL_AXIS(order, ocl_channel_orders)
        OCL_AXIS(encoding, ocl_encodings)
            if (order->encodings & encoding->bit)
                OCL_UTEST("{order}_{encoding}",
                          .covers = order->id == CL_DEPTH ? "cl_khr_depth_images" : NULL);
}

OCL_CLAUSE("OpenCL C, Mapping Image Channels to Color Values Returned by read_image and Color "
           "Values Passed to write_image to Image Channels")
OCL_COVERS("OpenCL_1.2 __opencl_c_images")
