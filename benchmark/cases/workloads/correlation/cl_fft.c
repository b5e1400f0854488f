/* Correlation through the frequency domain: the plan for kernels/correlation_fft.cl. */
#include "job.h"

/* A transform has up to three passes whose radices vary, then two of radix 8. */
enum { OUTER_PASSES = 3, INNER_POINTS = 64, KERNELS = 3, MAX_LINES = 4 };
enum { GPU_POINTS_PER_ITEM = 8, CPU_GROUP = 32 };
/* A point is four complex numbers, and one more for their product. */
enum { SPECTRUM_BYTES = sizeof(cl_float8), PRODUCT_BYTES = sizeof(cl_float2), GAP = 4 };

struct shape {
    size_t size, lines, group, radices[OUTER_PASSES];
};

struct plan {
    cl_kernel kernels[KERNELS];
    size_t group, items[KERNELS];
};

static size_t local_bytes(struct shape shape)
{
    return shape.lines * ((shape.size + GAP) * SPECTRUM_BYTES + shape.size * PRODUCT_BYTES);
}

static bool find_radices(struct shape *shape)
{
    static const size_t choices[] = {8, 4, 3, 2, 1};
    size_t rest = shape->size / INNER_POINTS;
    for (int pass = OUTER_PASSES - 1; pass >= 0; pass--) {
        const size_t *radix = choices;
        while (rest % *radix != 0)
            radix++;
        shape->radices[pass] = *radix;
        rest /= *radix;
    }
    return rest == 1;
}

/* The shortest transform in which no offset wraps around, and as many lines at once as the device's
 * vectors and local memory hold. */
static struct shape choose_shape(size_t n)
{
    const size_t local_limit = ocl_device_number(CL_DEVICE_LOCAL_MEM_SIZE);
    const size_t width = ocl_device_number(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    struct shape shape = {.size = ocl_round_up(n + n / 2 - 1, INNER_POINTS), .lines = MAX_LINES};

    while (!find_radices(&shape))
        shape.size += INNER_POINTS;
    while (shape.lines > 1 && (shape.lines * CHANNELS > width || local_bytes(shape) > local_limit))
        shape.lines /= 2;
    shape.group = ocl_is_cpu() ? CPU_GROUP : shape.size / GPU_POINTS_PER_ITEM;
    return shape;
}

static const char *float_type(size_t width)
{
    return width == 1 ? "float" : ocl_format("float%zu", width);
}

static struct correlation_source source(size_t n)
{
    const struct shape shape = choose_shape(n);
    const double spectrum_bytes = (double)n * (double)shape.size * SPECTRUM_BYTES;

    ocl_require_local_memory(local_bytes(shape));
    ocl_require_group_size(shape.group);
    ocl_require_memory(spectrum_bytes, 2 * spectrum_bytes);
    return (struct correlation_source){
        "correlation_fft.cl",
        ocl_format("-DSIZE=%zu -DRADIX_0=%zu -DRADIX_1=%zu -DRADIX_2=%zu -DLINES=%zu -DWIDE=%s "
                   "-DNARROW=%s -DGROUP=%zu -DGAP=%d",
                   shape.size, shape.radices[0], shape.radices[1], shape.radices[2], shape.lines,
                   float_type(CHANNELS * shape.lines), float_type(shape.lines), shape.group, GAP)};
}

static cl_mem roots_of_unity(size_t size)
{
    cl_float2 *roots = ocl_alloc(size * sizeof *roots);
    for (size_t i = 0; i < size; i++) {
        const double angle = -2 * M_PI * (double)i / (double)size;
        roots[i] = (cl_float2){{(float)cos(angle), (float)sin(angle)}};
    }
    return correlation_upload(roots, size * sizeof *roots);
}

/* Every kernel takes some buffers, then the roots and n. */
static cl_kernel prepared_kernel(const char *name, const cl_mem *buffers, cl_uint count, size_t n)
{
    const cl_uint n_argument = (cl_uint)n;
    ocl_kernel(name);
    for (cl_uint i = 0; i < count; i++)
        OCL_ARG(i, buffers[i]);
    OCL_ARG(count, buf[TABLE_BUFFER]);
    OCL_ARG(count + 1, n_argument);
    return kernel;
}

static void set_up(struct correlation_job *job)
{
    const size_t n = job->n;
    const struct shape shape = choose_shape(n);
    const size_t lines[KERNELS] = {n, shape.size, job->side};
    cl_mem *spectra = &buf[SCRATCH_BUFFER], *products = &buf[SCRATCH_BUFFER + 1];
    struct plan *plan = job->plan = ocl_alloc(sizeof *plan);

    buf[BASE_BUFFER] = correlation_upload(job->base, n * n * PIXEL_BYTES);
    buf[MASK_BUFFER] = correlation_upload(job->mask, n * n * PIXEL_BYTES);
    buf[TABLE_BUFFER] = roots_of_unity(shape.size);
    OCL_CREATE_BUFFER(*spectra, CL_MEM_READ_WRITE, n * shape.size * SPECTRUM_BYTES, NULL);
    OCL_CREATE_BUFFER(*products, CL_MEM_READ_WRITE, job->side * shape.size * PRODUCT_BYTES, NULL);

    plan->kernels[0] = prepared_kernel(
        "transform_rows", (cl_mem[]){buf[BASE_BUFFER], buf[MASK_BUFFER], *spectra}, 3, n);
    plan->kernels[1] = prepared_kernel("correlate_columns", (cl_mem[]){*spectra, *products}, 2, n);
    plan->kernels[2] = prepared_kernel("finish_rows", (cl_mem[]){*products, buf[OUT_BUFFER]}, 2, n);
    plan->group = shape.group;
    ocl_require_group_size(shape.group);
    for (int i = 0; i < KERNELS; i++)
        plan->items[i] = ocl_divide_up(lines[i], shape.lines) * plan->group;
    ocl_note("transform", "%zu points, %zu at once in a group", shape.size, shape.lines);
}

static void compute(const struct correlation_job *job)
{
    const struct plan *plan = job->plan;
    for (int i = 0; i < KERNELS; i++)
        ocl_launch(plan->kernels[i], 1, &plan->items[i], &plan->group);
}

const struct correlation_method correlation_cl_fft = {
    .source = source, .set_up = set_up, .compute = compute, .is_fft = true};
