/* Fills an image from a buffer whose rows are padded, which no single OpenCL command can do. */
#include "utests/lib/copy_buffer_to_image.h"
#include "utests/lib/pattern.h"

enum { PIXEL_BYTES = 4 };
enum { INPUT, IMAGE, PACKED };

struct shape {
    size_t width, height, pitch; /* in pixels */
};

enum method { BY_KERNEL, BY_LINES, BY_RECT };
static const char *const methods[] = {"kernel", "copy_lines", "copy_rect"};

static void copy_lines(struct shape shape)
{
    for (size_t y = 0; y < shape.height; y++) {
        const size_t origin[3] = {0, y, 0}, region[3] = {shape.width, 1, 1};

        OCL_CALL(clEnqueueCopyBufferToImage, queue, buf[INPUT], buf[IMAGE],
                 y * shape.pitch * PIXEL_BYTES, origin, region, 0, NULL, NULL);
    }
}

static void copy_rect(struct shape shape)
{
    const size_t origin[3] = {0}, pixels[3] = {shape.width, shape.height, 1};
    const size_t bytes[3] = {shape.width * PIXEL_BYTES, shape.height, 1};

    OCL_CALL(clEnqueueCopyBufferRect, queue, buf[INPUT], buf[PACKED], origin, origin, bytes,
             shape.pitch * PIXEL_BYTES, 0, bytes[0], 0, 0, NULL, NULL);
    OCL_CALL(clEnqueueCopyBufferToImage, queue, buf[PACKED], buf[IMAGE], 0, origin, pixels, 0, NULL,
             NULL);
}

static void strided_copy(void)
{
    const enum method method = ocl_axis_value("method");
    const size_t width = ocl_param("width"), height = ocl_param("height");
    const struct shape shape = {width, height, ocl_round_up(width + 1, 16)};
    const size_t bytes = width * height * PIXEL_BYTES, padded = shape.pitch * height * PIXEL_BYTES;
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    const void *tile = ocl_random_bytes(OCL_TILE_BYTES);

    ocl_require_image_size(width, height, 0);
    ocl_require_memory(padded, 3.0 * padded);
    buf[IMAGE] = ocl_output(ocl_image_2d(CL_MEM_WRITE_ONLY, format, width, height, NULL));
    buf[INPUT] = ocl_pattern_buffer(tile, padded);
    if (method == BY_KERNEL)
        ocl_prepare_image_copy("-DPIXEL=uchar4 -DFOUR_CHANNELS=uchar4", width, height, shape.pitch);
    if (method == BY_RECT)
        buf[PACKED] = ocl_output_buffer(bytes);

    OCL_MEASURE(.bytes = bytes, .traffic = 2.0 * bytes,
                .counts = "the image's bytes, once; they may stay in a cache") {
        if (method == BY_KERNEL)
            OCL_NDRANGE(2);
        else if (method == BY_LINES)
            copy_lines(shape);
        else
            copy_rect(shape);
    }

    ocl_assert_pattern_image(buf[IMAGE], tile, shape.pitch * PIXEL_BYTES);
}

static const char *const awkward[] = {"width=1 height=1", "width=131 height=17",
                                      "width=64 height=263"};

OCL_CASE(strided_copy, "Fills an image from a buffer with padded rows, in three ways.")
{
    OCL_AXIS_NAMES(method, methods) {
        OCL_BENCHMARK("{method}", .params = "width=1020 height=1020",
                      .ceiling = "peak_bandwidth/cached_copy");
        for (size_t i = 0; i < OCL_COUNT(awkward); i++)
            OCL_UTEST("{method}_{width}x{height}", .params = awkward[i]);
    }
}

OCL_CLAUSE("Copying Between Image and Buffer Objects")
