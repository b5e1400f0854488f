/* Samples a float image into a buffer: the cost of read_imagef, or of a launch if it is small. */
#include "utests/lib/groups.h"
#include "utests/lib/pattern.h"

enum { GROUP_SIDE = 16 };

/* The kernel has its sampler built in if the option defines FILTER, else as an argument. */
struct sampling {
    const char *option;
};

static const struct sampling linear = {"-DFILTER=CLK_FILTER_LINEAR"},
                             nearest = {"-DFILTER=CLK_FILTER_NEAREST"}, linear_by_argument = {""};

/* A GPU needs several reads in flight from each work-item, once there are enough to fill it. */
static size_t pixels_per_item(size_t width, size_t height)
{
    return ocl_is_cpu() || width * height < 1024 * 1024 ? 1 : 2;
}

/* `texels` is the pattern, long enough to hold a row that starts anywhere in the tile. */
static inline float texel(const float *texels, size_t width, size_t x, size_t y)
{
    return texels[y * width % OCL_TILE_LENGTH + x];
}

static inline float mean_of_four(const float *texels, size_t width, size_t left, size_t x, size_t y)
{
    const size_t up = y - (y > 0);

    return 0.25f * ((texel(texels, width, left, up) + texel(texels, width, x, up)) +
                    (texel(texels, width, left, y) + texel(texels, width, x, y)));
}

/* Whole coordinates lie on the corner of four texels, which the edges clamp. */
static inline float corner_mean(const float *texels, size_t width, size_t x, size_t y)
{
    return mean_of_four(texels, width, x - (x > 0), x, y);
}

/* The specification does not bound the filter's error; a wrong texel is off by about 0.1. */
static const float tolerance = 1e-4f;

/* The assertion's question, in a loop that the compiler vectorises. */
static bool all_are_near(const float *out, const float *texels, size_t width, size_t height)
{
    int wrong = 0;

    for (size_t y = 0; y < height; y++, out += width) {
        wrong |= !(fabsf(out[0] - corner_mean(texels, width, 0, y)) < tolerance);
#pragma omp simd reduction(| : wrong)
        for (size_t x = 1; x < width; x++)
            wrong |= !(fabsf(out[x] - mean_of_four(texels, width, x - 1, x, y)) < tolerance);
    }
    return !wrong;
}

static void check_linear(const float *out, const float *tile, size_t width, size_t height)
{
    const float *texels = ocl_pattern_memory(tile, OCL_TILE_BYTES + width * sizeof *tile);

    if (!all_are_near(out, texels, width, height))
        OCL_ASSERT_EACH_NEAR_2D(x, width, y, height, out[y * width + x],
                                corner_mean(texels, width, x, y), tolerance);
}

static void read_image_float(void)
{
    const struct sampling *sampling = ocl_data();
    const size_t width = ocl_param("width"), height = ocl_param("height");
    const size_t origin[3] = {0}, region[3] = {width, height, 1};
    const size_t bytes = width * height * sizeof(float), per_item = pixels_per_item(width, height);
    const float *tile = ocl_random_floats(OCL_TILE_LENGTH);

    if (sampling != &nearest && ocl_is_embedded())
        ocl_skip("the embedded profile does not filter images of floats");
    ocl_require_image_size(width, height, 0);
    ocl_require_memory(bytes, 2.0 * bytes);
    buf[0] = ocl_image_2d(CL_MEM_READ_ONLY, (cl_image_format){CL_R, CL_FLOAT}, width, height, NULL);
    /* The output buffer first carries the input, which spares allocating a third object. */
    buf[1] = ocl_pattern_buffer(tile, bytes);
    OCL_CALL(clEnqueueCopyBufferToImage, queue, buf[1], buf[0], 0, origin, region, 0, NULL, NULL);
    ocl_output(buf[1]);

    OCL_CREATE_KERNEL_WITH("read_image_float", "-DPIXELS=%zu %s", per_item, sampling->option);
    OCL_ARGS(buf[0], buf[1], (cl_int){width}, (cl_int){height});
    if (sampling == &linear_by_argument) {
        cl_sampler sampler;
        OCL_CREATE_SAMPLER(sampler, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_LINEAR);
        OCL_ARG(4, sampler);
    }
    ocl_cover(ocl_divide_up(width, per_item), height, GROUP_SIDE, GROUP_SIDE);

    OCL_MEASURE(.bytes = bytes, .traffic = 2.0 * bytes, .counts = "the image's bytes, once") {
        OCL_NDRANGE(2);
    }

    OCL_MAP_BUFFER(1);
    if (sampling == &nearest)
        ocl_assert_pattern_floats(buf_data[1], tile, width, height);
    else
        check_linear(buf_data[1], tile, width, height);
}

static const char *const awkward[] = {"width=1 height=1", "width=1 height=37",
                                      "width=131 height=17", "width=128 height=128",
                                      "width=1031 height=1021"};

OCL_CASE(read_image_float, "Reads a float image through a linear or a nearest sampler.")
{
    const char *const small = "width=128 height=128", *const medium = "width=2048 height=2048";

    OCL_BENCHMARK("{width}x{height}", .params = small, .data = &linear);
    OCL_BENCHMARK("nearest_{width}x{height}", .params = small, .data = &nearest);
    OCL_BENCHMARK("sampler_argument_{width}x{height}", .params = small,
                  .data = &linear_by_argument);
    OCL_BENCHMARK("{width}x{height}", .params = medium, .data = &linear);
    OCL_BENCHMARK("nearest_{width}x{height}", .params = medium, .data = &nearest);
    OCL_BENCHMARK("{width}x{height}", .params = "width=8192 height=8192", .data = &linear,
                  .ceiling = "peak_bandwidth/global_copy");

    for (size_t i = 0; i < OCL_COUNT(awkward); i++) {
        OCL_UTEST("{width}x{height}", .params = awkward[i], .data = &linear);
        OCL_UTEST("nearest_{width}x{height}", .params = awkward[i], .data = &nearest);
        OCL_UTEST("sampler_argument_{width}x{height}", .params = awkward[i],
                  .data = &linear_by_argument);
    }
}

OCL_CLAUSE("OpenCL C, Addressing and Filter Modes")
