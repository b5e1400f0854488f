/* Copies a packed buffer into a whole image, by the driver's own command and by a kernel. */
#include "utests/lib/copy_buffer_to_image.h"
#include "utests/lib/pattern.h"

struct method {
    cl_image_format format;
    size_t pixel_bytes;
    bool by_kernel;
};

static const struct method r16 = {{CL_R, CL_UNSIGNED_INT16}, 2, false};
static const struct method r16_by_kernel = {{CL_R, CL_UNSIGNED_INT16}, 2, true};
static const struct method rgba8 = {{CL_RGBA, CL_UNORM_INT8}, 4, false};
static const struct method rgba_float = {{CL_RGBA, CL_FLOAT}, 16, false};

static void copy_buffer_to_image(void)
{
    const struct method *method = ocl_data();
    const size_t width = ocl_param("width"), height = ocl_param("height");
    const size_t origin[3] = {0}, region[3] = {width, height, 1};
    const size_t bytes = width * height * method->pixel_bytes;
    /* A driver need not keep the bits of a NaN. */
    const void *tile = method == &rgba_float ? ocl_random_floats(OCL_TILE_LENGTH)
                                             : ocl_random_bytes(OCL_TILE_BYTES);

    ocl_require_image_size(width, height, 0);
    ocl_require_memory(bytes, 2.0 * bytes);
    buf[1] = ocl_output(ocl_image_2d(CL_MEM_WRITE_ONLY, method->format, width, height, NULL));
    buf[0] = ocl_pattern_buffer(tile, bytes);
    if (method->by_kernel)
        ocl_prepare_image_copy("-DPIXEL=ushort -DFOUR_CHANNELS=ushort4", width, height, width);

    OCL_MEASURE(.bytes = bytes, .traffic = 2.0 * bytes,
                .counts = "the image's bytes, once; they may stay in a cache") {
        if (method->by_kernel)
            OCL_NDRANGE(2);
        else
            OCL_CALL(clEnqueueCopyBufferToImage, queue, buf[0], buf[1], 0, origin, region, 0, NULL,
                     NULL);
    }

    ocl_assert_pattern_image(buf[1], tile, width * method->pixel_bytes);
}

static const char *const awkward[] = {"width=1 height=1", "width=1 height=37",
                                      "width=131 height=17", "width=1021 height=263"};

OCL_CASE(copy_buffer_to_image, "Copies a buffer into an image, by the driver and by a kernel.")
{
    const char *const uhd = "width=3840 height=2160";

    OCL_BENCHMARK("{width}x{height}", .params = uhd, .data = &r16);
    OCL_BENCHMARK("kernel_{width}x{height}", .params = uhd, .data = &r16_by_kernel);
    OCL_BENCHMARK("{width}x{height}", .params = "width=64 height=64", .data = &r16);
    OCL_BENCHMARK("{width}x{height}", .params = "width=640 height=480", .data = &r16);
    OCL_BENCHMARK("rgba8_{width}x{height}", .params = "width=2048 height=2048", .data = &rgba8);
    OCL_BENCHMARK("rgba_float_{width}x{height}", .params = "width=1024 height=1024",
                  .data = &rgba_float);

    for (size_t i = 0; i < OCL_COUNT(awkward); i++) {
        OCL_UTEST("{width}x{height}", .params = awkward[i], .data = &r16);
        OCL_UTEST("kernel_{width}x{height}", .params = awkward[i], .data = &r16_by_kernel);
        OCL_UTEST("rgba8_{width}x{height}", .params = awkward[i], .data = &rgba8);
        OCL_UTEST("rgba_float_{width}x{height}", .params = awkward[i], .data = &rgba_float);
    }
}

OCL_CLAUSE("Copying Between Image and Buffer Objects")
