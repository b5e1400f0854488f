/* Correlates two n x n images of RGBA floats at every offset below n / 2:
 *
 *     out[oy][ox] = sum over r < n - oy, c < n - ox of dot(base[oy + r][ox + c], mask[r][c])
 *
 * The methods are in correlation/. Each is timed on a ramp, then run on small integers. */
#include "correlation/method.h"
#include "utests/lib/native.h"

#include <omp.h>

/* Up to here, 32-bit indices reach every point, sums of small integers stay exact, and the FFT's
 * rounding error on them stays within its tolerance. */
enum { LARGEST_N = 28000 };
/* The FFT's rounding error grows with n and with the integers. Above this n, they are 1 and -1. */
enum { LARGEST_N_FOR_FOURS = 2048 };

static double pixel_pairs(size_t n)
{
    const size_t side = n / 2, along_one_axis = side * n - side * (side - 1) / 2;
    return (double)along_one_axis * (double)along_one_axis;
}

static struct correlation_task task_of(size_t n, const float *base, const float *mask)
{
    return (struct correlation_task){.n = n, .side = n / 2, .base = base, .mask = mask};
}

static struct correlation_task ramp_task(size_t n)
{
    const size_t row = CHANNELS * n, count = row * n;
    float *base = ocl_alloc(count * sizeof *base), *mask = ocl_alloc(count * sizeof *mask);
    for (size_t y = 0; y < n; y++)
        for (size_t x = 0; x < row; x++)
            base[y * row + x] = mask[count - 1 - (y * row + x)] =
                (float)(0.00625 * (double)(y + x));
    return task_of(n, base, mask);
}

/* None is zero, so that every product counts. */
static float *small_integers(size_t n)
{
    static const float values_to_pick[] = {-1, 1, -2, 2, -3, 3, -4, 4};
    const size_t count = CHANNELS * n * n;
    const size_t kinds = n <= LARGEST_N_FOR_FOURS ? OCL_COUNT(values_to_pick) : 2;
    uint8_t *picks = ocl_random_bytes(count);
    float *values = ocl_alloc(count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = values_to_pick[picks[i] % kinds];
    ocl_free(picks);
    return values;
}

static void set_up(const struct correlation_method *method, struct correlation_task *task)
{
    const size_t out_bytes = task->side * task->side * sizeof(float);
    if (method->source)
        OCL_CREATE_BUFFER(buf[OUT_BUFFER], CL_MEM_READ_WRITE, out_bytes, NULL);
    else
        task->out = ocl_output_host(out_bytes);
    if (method->set_up)
        method->set_up(task);
}

static void poison_buffers(void)
{
    for (int i = OUT_BUFFER; buf[i]; i++)
        ocl_output(buf[i]);
}

static void release_buffers(void)
{
    for (int i = 0; i < MAX_BUFFER_N; i++) {
        if (buf[i])
            OCL_CALL(clReleaseMemObject, buf[i]);
        buf[i] = NULL;
    }
}

static double seconds_at(const struct correlation_method *method, size_t n)
{
    struct correlation_task task = ramp_task(n);
    double seconds = INFINITY;
    set_up(method, &task);
    /* The first run may compile, and any may be disturbed. */
    for (int run = 0; run < 3; run++) {
        const double start = ocl_now();
        method->compute(&task);
        OCL_FINISH();
        seconds = fmin(seconds, ocl_now() - start);
    }
    release_buffers();
    return seconds;
}

/* Scales up the time of a small task. That errs on the long side, so the probe grows until its
 * estimate is comfortable, or it is long enough to be believed. */
static void require_bearable_time(const struct correlation_method *method, size_t n)
{
    const double comfortable_seconds = 20, telling_seconds = 0.2;
    double estimate = 0;
    for (size_t probe = 48; probe <= n / 2; probe += probe / 2) {
        const double seconds = seconds_at(method, probe);
        estimate = seconds * pixel_pairs(n) / pixel_pairs(probe);
        if (estimate < comfortable_seconds || seconds > telling_seconds)
            break;
    }
    ocl_require_iteration_time(estimate);
}

/* Before any work, since a large task would find out only after minutes. */
static void require_memory_to_check(size_t n)
{
    const double bytes = 2.0 * (double)(n * n) * PIXEL_BYTES + correlation_reference_bytes(n);
    if (bytes > ocl_host_memory_available())
        ocl_skip_for_machine(
            "needs %.4g GB of free host memory to check the output; %.4g GB is free", bytes / 1e9,
            ocl_host_memory_available() / 1e9);
}

static void build(const struct correlation_method *method, size_t n)
{
    const double image_bytes =
        (double)correlation_padded_floats(n, correlation_pitch(n)) * sizeof(float);
    ocl_require_memory(image_bytes, 3 * image_bytes);
    const struct correlation_source source = method->source(n);
    const char *text = ocl_kernel_source(source.file);

    OCL_PHASE("build") {
        if (ocl_is_benchmark())
            ocl_build_afresh(text, source.options);
        else
            ocl_build(text, source.options);
    }
}

static void measure_ramp(const struct correlation_method *method, size_t n)
{
    struct correlation_task task = ramp_task(n);
    set_up(method, &task);
    poison_buffers();

    OCL_MEASURE(.flops = 8 * pixel_pairs(n), .bytes = 32 * pixel_pairs(n),
                .as_time = method->is_fft,
                .counts = "8 flops and 32 effective bytes for each pixel pair of the direct sum") {
        method->compute(&task);
    }

    ocl_trying("the ramp");
    const float *out = method->source ? ocl_read(buf[OUT_BUFFER]) : task.out;
    release_buffers();
    double *expected = correlation_reference(&task);
    OCL_ASSERT_EACH_NEAR_2D(ox, task.side, oy, task.side, out[oy * task.side + ox],
                            expected[oy * task.side + ox], 1e-3 * expected[oy * task.side + ox]);
    ocl_free(expected);
    ocl_free((void *)task.base);
    ocl_free((void *)task.mask);
}

static const float *run_in_phases(const struct correlation_method *method,
                                  struct correlation_task *task)
{
    const float *out = NULL;
    OCL_PHASE("upload") {
        set_up(method, task);
    }
    poison_buffers();
    OCL_PHASE("kernel") {
        method->compute(task);
    }
    OCL_PHASE("read_back") {
        out = ocl_read(buf[OUT_BUFFER]);
    }
    OCL_PHASE("release") {
        release_buffers();
    }
    return out;
}

static const float *run_on_host(const struct correlation_method *method,
                                struct correlation_task *task)
{
    set_up(method, task);
    method->compute(task);
    return task->out;
}

/* The ramp's tolerance would hide a dropped pixel. Here the direct methods must be exact, and the
 * FFT must round to the exact answer. */
static void check_integers(const struct correlation_method *method, size_t n)
{
    const float *base = small_integers(n), *mask = small_integers(n);
    struct correlation_task task = task_of(n, base, mask);

    ocl_trying("small integers");
    const float *out = method->source ? run_in_phases(method, &task) : run_on_host(method, &task);
    const double *expected = correlation_reference(&task);
    OCL_ASSERT_EACH_NEAR_2D(ox, task.side, oy, task.side, out[oy * task.side + ox],
                            round(expected[oy * task.side + ox]), method->is_fft ? 0.25 : 0);
}

/* cl_tiled has one method for CPUs and another for the rest. */
static const struct correlation_method *method_for_device(const struct correlation_method *declared)
{
    const bool needs_other = declared == &correlation_cl_tiled_for_cpu && !ocl_is_cpu();
    return needs_other ? &correlation_cl_tiled_for_gpu : declared;
}

static void correlation(void)
{
    const struct correlation_method *method = method_for_device(ocl_data());
    const size_t n = ocl_param("n");
    if (n < 2)
        ocl_skip("n = 1 has no offset below n / 2, so there is no output");
    if (n > LARGEST_N)
        ocl_skip("n = %zu is too large: the limit is %d", n, LARGEST_N);
    require_memory_to_check(n);

    if (method->source)
        build(method, n);
    else
        OCL_PIN_THREADS();
    if (!method->is_fft)
        require_bearable_time(method, n);
    measure_ramp(method, n);
    check_integers(method, n);
}

static void declare(const char *name, const struct correlation_method *method, const char *ceiling,
                    bool slow)
{
    /* The least size; odd, with an output narrower than a tile; prime, past a group and a band. */
    static const char *const awkward_sizes[] = {"n=2", "n=7", "n=38", "n=139"};
    const char *pattern = ocl_format("%s_{n}", name);

    OCL_BENCHMARK(pattern, .params = "n=500", .data = method, .ceiling = ceiling, .slow = slow,
                  .host = !method->source);
    for (size_t i = 0; i < OCL_COUNT(awkward_sizes); i++)
        OCL_UTEST(pattern, .params = awkward_sizes[i], .data = method, .host = !method->source);
}

OCL_CASE(correlation, "Correlates two RGBA float images, directly and through an FFT.")
{
    const char *host = "peak_compute/host_fp32", *opencl = "peak_compute/fp32";
    declare("host_scalar", &correlation_host_scalar, host, true);
    declare("host_simd", &correlation_host_simd, host, true);
    declare("host_blocked", &correlation_host_blocked, host, false);
    declare("host_blocked_f64", &correlation_host_blocked_f64, "peak_compute/host_fp64", false);
    declare("cl_rows", &correlation_cl_rows, opencl, true);
    declare("cl_buffer", &correlation_cl_buffer, opencl, true);
    declare("cl_image", &correlation_cl_image, opencl, true);
    declare("cl_tiled", &correlation_cl_tiled_for_cpu, opencl, false);
    declare("cl_fft", &correlation_cl_fft, NULL, false);
    /* What cl_tiled runs on a GPU, so that CPU drivers compile it too. */
    OCL_UTEST("cl_tiled_for_gpu_{n}", .params = "n=67", .data = &correlation_cl_tiled_for_gpu);
    /* What cl_fft runs where local memory holds no whole line. */
    OCL_UTEST("cl_fft_in_slices_{n}", .params = "n=139", .data = &correlation_cl_fft_in_slices);
}

OCL_CLAUSE("OpenCL C, Built-in Image Read Functions")
