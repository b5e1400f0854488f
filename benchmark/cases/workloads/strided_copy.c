/* Fills an image from a buffer whose rows are padded, which no single OpenCL command can do. */
#include "copy_kernel.h"
#include "pattern.h"

enum { PIXEL_BYTES = 4 };
enum { INPUT, IMAGE, PACKED };

struct shape {
    size_t width, height, pitch; /* in pixels */
};

struct method {
    const char *name;
    void (*prepare)(struct shape);
    void (*copy)(struct shape);
};

static void prepare_kernel(struct shape shape)
{
    copy_kernel_prepare("-DPIXEL=uchar4 -DFOUR_CHANNELS=uchar4", shape.width, shape.height,
                        shape.pitch);
}

static void copy_by_kernel(struct shape shape)
{
    (void)shape;
    OCL_NDRANGE(2);
}

static void copy_lines(struct shape shape)
{
    for (size_t y = 0; y < shape.height; y++) {
        const size_t origin[3] = {0, y, 0}, region[3] = {shape.width, 1, 1};

        OCL_CALL(clEnqueueCopyBufferToImage, queue, buf[INPUT], buf[IMAGE],
                 y * shape.pitch * PIXEL_BYTES, origin, region, 0, NULL, NULL);
    }
}

static void prepare_rect(struct shape shape)
{
    buf[PACKED] = ocl_output_buffer(shape.width * shape.height * PIXEL_BYTES);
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
    const struct method *method = ocl_data();
    const size_t width = ocl_param("width"), height = ocl_param("height");
    const struct shape shape = {width, height, ocl_round_up(width + 1, 16)};
    const size_t bytes = width * height * PIXEL_BYTES, padded = shape.pitch * height * PIXEL_BYTES;
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    const void *tile = ocl_random_bytes(TILE_BYTES);

    ocl_require_image_size(width, height, 0);
    ocl_require_memory(padded, 3.0 * padded);
    buf[IMAGE] = ocl_image_2d(CL_MEM_WRITE_ONLY, format, width, height, NULL);
    ocl_output(buf[IMAGE]);
    buf[INPUT] = pattern_buffer(tile, padded);
    if (method->prepare)
        method->prepare(shape);

    OCL_MEASURE(.bytes = bytes, .traffic = 2.0 * bytes,
                .counts = "the image's bytes, once; they may stay in a cache") {
        method->copy(shape);
    }

    pattern_assert_image(buf[IMAGE], tile, shape.pitch * PIXEL_BYTES);
}

static const struct method methods[] = {
    {"kernel", prepare_kernel, copy_by_kernel},
    {"copy_lines", NULL, copy_lines},
    {"copy_rect", prepare_rect, copy_rect},
};

static const char *const awkward[] = {"width=1 height=1", "width=131 height=17",
                                      "width=64 height=263"};

OCL_CASE(strided_copy, "Fills an image from a buffer with padded rows, in three ways.")
{
    for (const struct method *method = methods; method < methods + OCL_COUNT(methods); method++) {
        OCL_BENCHMARK(method->name, .params = "width=1020 height=1020", .data = method,
                      .ceiling = "peak_bandwidth/cached_copy");
        for (size_t i = 0; i < OCL_COUNT(awkward); i++)
            OCL_UTEST(ocl_format("%s_{width}x{height}", method->name), .params = awkward[i],
                      .data = method);
    }
}
