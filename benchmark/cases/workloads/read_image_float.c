/* Samples a float image into a buffer: the cost of read_imagef, and of a launch when it is small.
 */
#include "groups.h"
#include "pattern.h"

enum { GROUP_SIDE = 16 };
enum sampling { LINEAR, NEAREST, LINEAR_BY_ARGUMENT };

/* A GPU needs several reads in flight from each work-item, once there are enough to fill it. */
static size_t pixels_per_item(size_t width, size_t height)
{
    return ocl_is_cpu() || width * height < 1024 * 1024 ? 1 : 2;
}

/* `texels` is the pattern, long enough to hold a row that starts anywhere in the tile. */
static inline float texel(const float *texels, size_t width, size_t x, size_t y)
{
    return texels[y * width % TILE_LENGTH + x];
}

/* Whole coordinates lie on the corner of four texels, which the edges clamp. */
static inline float corner_mean(const float *texels, size_t width, size_t x, size_t y)
{
    const size_t left = x - (x > 0), up = y - (y > 0);

    return 0.25f * ((texel(texels, width, left, up) + texel(texels, width, x, up)) +
                    (texel(texels, width, left, y) + texel(texels, width, x, y)));
}

static void check(const float *out, const float *tile, size_t width, size_t height, bool linear)
{
    const float *texels = pattern_host(tile, TILE_BYTES + width * sizeof *tile);

    /* The specification does not bound the filter's error; a wrong texel is off by about 0.1. */
    if (linear)
        OCL_ASSERT_EACH_NEAR_2D(x, width, y, height, out[y * width + x],
                                corner_mean(texels, width, x, y), 1e-4);
    else if (!pattern_matches(out, tile, width * height * sizeof *out))
        OCL_ASSERT_EACH_EQUAL_2D(x, width, y, height, out[y * width + x],
                                 texel(texels, width, x, y));
}

static void prepare_kernel(enum sampling sampling, size_t width, size_t height)
{
    static const char *const filters[] = {[LINEAR] = "-DFILTER=CLK_FILTER_LINEAR",
                                          [NEAREST] = "-DFILTER=CLK_FILTER_NEAREST",
                                          [LINEAR_BY_ARGUMENT] = ""};
    const size_t per_item = pixels_per_item(width, height);

    ocl_kernel_from_file("read_image_float.cl", "read_image_float",
                         ocl_format("-DPIXELS=%zu %s", per_item, filters[sampling]));
    OCL_ARG(0, buf[0]);
    OCL_ARG(1, buf[1]);
    OCL_ARG(2, (cl_int){width});
    OCL_ARG(3, (cl_int){height});
    if (sampling == LINEAR_BY_ARGUMENT) {
        cl_sampler sampler;
        OCL_CREATE_SAMPLER(sampler, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_LINEAR);
        OCL_ARG(4, sampler);
    }
    groups_cover(ocl_divide_up(width, per_item), height, GROUP_SIDE, GROUP_SIDE);
}

static void read_image_float(void)
{
    const size_t width = ocl_param("width"), height = ocl_param("height");
    const size_t origin[3] = {0}, region[3] = {width, height, 1};
    const size_t bytes = width * height * sizeof(float);
    const float *tile = ocl_random_floats(TILE_LENGTH);

    ocl_require_image_size(width, height, 0);
    ocl_require_memory(bytes, 2.0 * bytes);
    buf[0] = ocl_image_2d(CL_MEM_READ_ONLY, (cl_image_format){CL_R, CL_FLOAT}, width, height, NULL);
    /* The output buffer first carries the input, which spares allocating a third object. */
    buf[1] = pattern_buffer(tile, bytes);
    OCL_CALL(clEnqueueCopyBufferToImage, queue, buf[1], buf[0], 0, origin, region, 0, NULL, NULL);
    ocl_output(buf[1]);
    prepare_kernel(ocl_axis(0), width, height);

    OCL_MEASURE(.bytes = bytes, .traffic = 2.0 * bytes, .counts = "the image's bytes, once") {
        OCL_NDRANGE(2);
    }

    OCL_MAP_BUFFER(1);
    check(buf_data[1], tile, width, height, ocl_axis(0) != NEAREST);
}

static const char *const awkward[] = {"width=1 height=1", "width=1 height=37",
                                      "width=131 height=17", "width=128 height=128",
                                      "width=1031 height=1021"};

OCL_CASE(read_image_float, "Reads a float image through a linear or a nearest sampler.")
{
    const char *const small = "width=128 height=128", *const medium = "width=2048 height=2048";

    OCL_BENCHMARK("{width}x{height}", .params = small);
    OCL_BENCHMARK("nearest_{width}x{height}", .params = small, .axes = {NEAREST});
    OCL_BENCHMARK("sampler_argument_{width}x{height}", .params = small,
                  .axes = {LINEAR_BY_ARGUMENT});
    OCL_BENCHMARK("{width}x{height}", .params = medium);
    OCL_BENCHMARK("nearest_{width}x{height}", .params = medium, .axes = {NEAREST});
    OCL_BENCHMARK("{width}x{height}", .params = "width=8192 height=8192",
                  .ceiling = "peak_bandwidth/global_copy");

    for (size_t i = 0; i < OCL_COUNT(awkward); i++) {
        OCL_UTEST("{width}x{height}", .params = awkward[i]);
        OCL_UTEST("nearest_{width}x{height}", .params = awkward[i], .axes = {NEAREST});
        OCL_UTEST("sampler_argument_{width}x{height}", .params = awkward[i],
                  .axes = {LINEAR_BY_ARGUMENT});
    }
}
