/* Adds two float vectors: the plainest measure of memory bandwidth through a kernel. */
#include "utests/lib/groups.h"
#include "utests/lib/native.h"
#include "utests/lib/pattern.h"
#include "utests/lib/types.h"

#include <omp.h>

enum { GROUP_SIZE = 256, HOST_BLOCK = 2048, HOST_THREADS_FROM = 65536 };
/* Three vectors of this length outgrow the cache of most devices. */
enum { STREAMING_FROM = 4 * 1024 * 1024 };
static const char counts[] = "12 bytes an element: two read, one written";

static size_t vector_bytes(void)
{
    const size_t bytes = ocl_param("n") * sizeof(float);

    ocl_require_int64();
    ocl_require_memory(bytes, 3.0 * bytes);
    return bytes;
}

/* Floats a work-item. A GPU streams best with two: one leaves too few loads in flight. */
static size_t tuned_width(void)
{
    return ocl_is_cpu() ? ocl_device_number(CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT) : 2;
}

static const char *build_options(void)
{
    return ocl_format("-DVECTOR=%s -DWIDTH=%zu -DSTREAMING=%d",
                      ocl_vector_name(&ocl_types[OCL_FLOAT], tuned_width()), tuned_width(),
                      ocl_param("n") >= STREAMING_FROM);
}

static void set_arguments(size_t width)
{
    const cl_ulong n = ocl_param("n");

    OCL_ARGS(buf[0], buf[1], buf[2], n);
    ocl_cover(ocl_divide_up(n, width), 1, GROUP_SIZE, 1);
}

/* Their sums are exact, so they do not depend on how the device rounds. */
static float *random_tile(void)
{
    float *tile = ocl_random_floats(OCL_TILE_LENGTH);

    for (size_t i = 0; i < OCL_TILE_LENGTH; i++)
        tile[i] -= 0.5f;
    return tile;
}

static void check(const float *c, const float *a_tile, const float *b_tile)
{
    float *sum = ocl_alloc(OCL_TILE_BYTES);

    for (size_t i = 0; i < OCL_TILE_LENGTH; i++)
        sum[i] = a_tile[i] + b_tile[i];
    ocl_assert_pattern_floats(c, sum, ocl_param("n"), 1);
}

static void add_on_device(const char *name, size_t width)
{
    const size_t bytes = vector_bytes();
    const float *a = random_tile(), *b = random_tile();

    ocl_kernel_from_file("vector_add.cl", name, build_options());
    buf[0] = ocl_pattern_buffer(a, bytes);
    buf[1] = ocl_pattern_buffer(b, bytes);
    buf[2] = ocl_output_buffer(bytes);
    set_arguments(width);

    OCL_MEASURE(.bytes = 3.0 * bytes, .counts = counts) {
        OCL_NDRANGE(1);
    }

    OCL_MAP_BUFFER(2);
    check(buf_data[2], a, b);
}

static void vector_add(void)
{
    add_on_device("vector_add", tuned_width());
}

static void scalar(void)
{
    add_on_device("vector_add_scalar", 1);
}

#define DEFINE_ADD(bytes)                                                                          \
    OCL_TARGET_##bytes static void add_##bytes(const float *a, const float *b, float *c, size_t n) \
    {                                                                                              \
        _Pragma("omp simd simdlen(16)") for (size_t i = 0; i < n; i++) c[i] = a[i] + b[i];         \
    }

DEFINE_ADD(64)
DEFINE_ADD(32)
DEFINE_ADD(16)

static void host(void)
{
    const size_t n = ocl_param("n"), bytes = n * sizeof(float);
    const float *a_tile = random_tile(), *b_tile = random_tile();
    const float *a = ocl_pattern_memory(a_tile, bytes), *b = ocl_pattern_memory(b_tile, bytes);
    float *c = ocl_output_host(bytes);
    __typeof__(add_16) *add = OCL_WIDEST(add);

    OCL_PIN_THREADS();
    OCL_MEASURE(.bytes = 3.0 * bytes, .counts = counts) {
#pragma omp parallel for if (n >= HOST_THREADS_FROM)
        for (size_t at = 0; at < n; at += HOST_BLOCK)
            add(a + at, b + at, c + at, ocl_min(HOST_BLOCK, n - at));
    }

    check(c, a_tile, b_tile);
}

/* So that neither launch can pass on the other's result. */
static void assert_last_sum_then_poison_it(const float *const inputs[2], size_t bytes)
{
    const size_t last = bytes / sizeof(float) - 1, offset = last * sizeof(float);
    float sum = NAN;

    OCL_UNTIMED() {
        OCL_CALL(clEnqueueReadBuffer, queue, buf[2], CL_TRUE, offset, sizeof sum, &sum, 0, NULL,
                 NULL);
        OCL_ASSERT_EQUAL(sum, inputs[0][last] + inputs[1][last]);
        sum = NAN;
        OCL_CALL(clEnqueueWriteBuffer, queue, buf[2], CL_TRUE, offset, sizeof sum, &sum, 0, NULL,
                 NULL);
    }
}

static void whole_job(const float *const inputs[2], float *c, size_t bytes, const char *source)
{
    OCL_PHASE("create_buffers") {
        for (int i = 0; i < 3; i++)
            OCL_CREATE_BUFFER(buf[i], CL_MEM_READ_WRITE, bytes, NULL);
    }
    OCL_PHASE("upload") {
        for (int i = 0; i < 2; i++)
            OCL_CALL(clEnqueueWriteBuffer, queue, buf[i], CL_FALSE, 0, bytes, inputs[i], 0, NULL,
                     NULL);
    }
    OCL_PHASE("build") {
        ocl_build_afresh(source, build_options());
    }
    OCL_PHASE("create_kernel") {
        ocl_kernel("vector_add");
    }
    OCL_PHASE("set_arguments") {
        set_arguments(tuned_width());
    }
    OCL_PHASE("first_launch") {
        OCL_NDRANGE(1);
    }
    assert_last_sum_then_poison_it(inputs, bytes);
    OCL_PHASE("steady_launch") {
        OCL_NDRANGE(1);
    }
    OCL_PHASE("read_back") {
        OCL_CALL(clEnqueueReadBuffer, queue, buf[2], CL_TRUE, 0, bytes, c, 0, NULL, NULL);
    }
}

static void phases(void)
{
    const size_t bytes = vector_bytes();
    const char *source = ocl_kernel_source("vector_add.cl");
    const float *a = random_tile(), *b = random_tile();
    const float *const inputs[2] = {ocl_pattern_memory(a, bytes), ocl_pattern_memory(b, bytes)};
    float *c = ocl_output_host(bytes);

    OCL_MEASURE(.counts = "the total of all phases, from creating buffers to reading back") {
        whole_job(inputs, c, bytes, source);
        OCL_UNTIMED() {
            OCL_CALL(clReleaseKernel, kernel);
            OCL_CALL(clReleaseProgram, program);
            for (int i = 0; i < 3; i++)
                OCL_CALL(clReleaseMemObject, buf[i]);
        }
    }

    check(c, a, b);
}

OCL_CASE(vector_add, "Adds two float vectors.")
{
    const char *const small = "n=4096", *const large = "n=15000576";

    OCL_BENCHMARK("{n}", .params = small);
    OCL_BENCHMARK("host_{n}", .params = small, .run = host, .host = true);
    OCL_BENCHMARK("phases_{n}", .params = small, .run = phases, .unranked = true);
    OCL_BENCHMARK("{n}", .params = large, .ceiling = "peak_bandwidth/global_copy");
    OCL_BENCHMARK("scalar_{n}", .params = large, .run = scalar,
                  .ceiling = "peak_bandwidth/global_copy");
    OCL_BENCHMARK("host_{n}", .params = large, .run = host, .host = true,
                  .ceiling = "peak_bandwidth/host_copy");
    OCL_BENCHMARK("phases_{n}", .params = large, .run = phases, .unranked = true);

    static const char *const awkward[] = {"n=1", "n=3", "n=257", "n=4096", "n=4099", "n=100003"};
    for (size_t i = 0; i < OCL_COUNT(awkward); i++)
        OCL_UTEST("{n}", .params = awkward[i]);
    OCL_UTEST("scalar_{n}", .params = "n=1", .run = scalar);
    OCL_UTEST("scalar_{n}", .params = "n=4099", .run = scalar);
    OCL_UTEST("host_{n}", .params = "n=100003", .run = host, .host = true);
    OCL_UTEST("phases_{n}", .params = "n=4099", .run = phases);
}

OCL_CLAUSE("OpenCL C, Arithmetic Operators")
