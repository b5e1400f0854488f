/* Which channel each component of a kernel's write reaches, in each type of image. */
#include "utests/lib/image_probe.h"

static void image_store_format(void)
{
    const struct ocl_channel_order *order = ocl_axis_row("order");
    const struct ocl_encoding *encoding = ocl_axis_row("encoding");

    OCL_CHECK_EACH_IMAGE(image, .kind = ocl_image_kinds, .kind_count = OCL_IMAGE_TYPES,
                         .access = CL_MEM_WRITE_ONLY, .order = order->id,
                         .encodings = encoding->bit) {
        ocl_store_scattered(image);
        OCL_CHECK("pixels")
            ocl_assert_memory(image);
    }
}

OCL_CASE(image_store_format, "Kernels write each component to its channel, in every format.")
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
