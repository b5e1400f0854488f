/* A 3x3 binomial blur of RGBA8 pixels, with clamped edges, through buffers and through images. */
#include "utests/lib/groups.h"

enum { GROUP_WIDTH = 32, GROUP_HEIGHT = 4 };

/* A pixel's four channels, in 16 bits each, so that one sum serves them all. */
static const uint64_t channel_ones = 0x0001000100010001;

static inline uint64_t widen(uint64_t pixel)
{
    return (pixel | pixel << 24) & 0xff * channel_ones;
}

static inline uint64_t row_sum(const uint32_t *row, size_t width, size_t x)
{
    return widen(row[x - (x > 0)]) + 2 * widen(row[x]) + widen(row[x + (x + 1 < width)]);
}

static inline uint32_t blurred(const uint32_t *pixels, size_t width, size_t height, size_t x,
                               size_t y)
{
    const uint64_t sum = row_sum(pixels + (y - (y > 0)) * width, width, x) +
                         2 * row_sum(pixels + y * width, width, x) +
                         row_sum(pixels + (y + (y + 1 < height)) * width, width, x);
    const uint64_t mean = (sum + 8 * channel_ones) >> 4 & 0xff * channel_ones;

    return mean | mean >> 24;
}

static const char *const storages[] = {"buffer", "image"};

static void codegen_filter(void)
{
    const char *storage = ocl_axis_row("storage");
    const size_t width = ocl_param("width"), height = ocl_param("height");
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};

    ocl_require_memory(4.0 * width * height, 8.0 * width * height);
    const size_t bytes = width * height * sizeof(uint32_t);
    const uint32_t *pixels = ocl_random_bytes(bytes);
    if (strcmp(storage, "image") == 0) {
        buf[0] = ocl_image_2d(CL_MEM_READ_ONLY, format, width, height, pixels);
        buf[1] = ocl_output(ocl_image_2d(CL_MEM_WRITE_ONLY, format, width, height, NULL));
    } else {
        buf[0] = ocl_input_buffer(pixels, bytes);
        buf[1] = ocl_output_buffer(bytes);
    }
    OCL_CREATE_KERNEL_FROM_FILE("codegen_filter", ocl_format("blur_%s", storage));
    OCL_ARGS(buf[0], buf[1], (cl_int){width}, (cl_int){height});
    ocl_cover(width, height, GROUP_WIDTH, GROUP_HEIGHT);

    OCL_MEASURE(.items = width * height, .counts = "pixels; they may stay in a cache") {
        OCL_NDRANGE(2);
    }

    const uint32_t *out = ocl_read(buf[1]);
    OCL_ASSERT_EACH_EQUAL_2D(x, width, y, height, out[y * width + x],
                             blurred(pixels, width, height, x, y));
}

OCL_CASE(codegen_filter, "Blurs an RGBA8 picture with a 3x3 filter, in buffers and in images.")
{
    OCL_AXIS_NAMES(storage, storages)
        OCL_BENCHMARK("{storage}_{width}x{height}", .params = "width=1920 height=1080");
}
