/* Correlation through the frequency domain: the plan for kernels/correlation_fft.cl. */
#include "method.h"
#include "utests/lib/types.h"

/* A transform has up to three passes whose radices vary, then two of radix 8. */
enum { OUTER_PASSES = 3, INNER_POINTS = 64, KERNELS = 3, MAX_LINES = 4 };
enum { MOST_POINTS = 8 * 8 * 8 * INNER_POINTS };
enum { GPU_POINTS_PER_ITEM = 8, CPU_GROUP = 32 };
/* A point is four complex numbers, and one more for their product. */
enum { SPECTRUM_BYTES = sizeof(cl_float8), PRODUCT_BYTES = sizeof(cl_float2), GAP = 4 };

struct shape {
    size_t size, slices, lines, group, radices[OUTER_PASSES];
};

struct launch {
    cl_kernel kernel;
    size_t items;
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

/* The shortest transform in which no offset wraps around, in the fewest slices of up to
 * `most_points` that local memory holds, and as many lines at once as fit there and in a vector. */
static struct shape choose_shape(size_t n, size_t most_points)
{
    const size_t local_limit = ocl_device_number(CL_DEVICE_LOCAL_MEM_SIZE);
    const size_t width = ocl_device_number(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    struct shape shape = {.lines = 1};

    do {
        shape.slices++;
        shape.size = ocl_round_up(ocl_divide_up(n + n / 2 - 1, shape.slices), INNER_POINTS);
        while (shape.size <= most_points && !find_radices(&shape))
            shape.size += INNER_POINTS;
    } while (shape.size > INNER_POINTS &&
             (shape.size > most_points || local_bytes(shape) > local_limit));
    shape.lines = MAX_LINES;
    while (shape.lines > 1 && (shape.lines * CHANNELS > width || local_bytes(shape) > local_limit))
        shape.lines /= 2;
    shape.group = ocl_is_cpu() ? CPU_GROUP : shape.size / GPU_POINTS_PER_ITEM;
    return shape;
}

static struct shape shape_for(size_t n)
{
    if (ocl_data() == &correlation_cl_fft_in_slices)
        return choose_shape(n, INNER_POINTS);
    /* On a GPU, a slice must not need a larger group than the device has. */
    const size_t in_a_group =
        GPU_POINTS_PER_ITEM * ocl_device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE);
    return choose_shape(n, ocl_is_cpu() ? MOST_POINTS : ocl_min(in_a_group, MOST_POINTS));
}

static struct correlation_source source(size_t n)
{
    const struct shape shape = shape_for(n);
    const struct ocl_type *real = &ocl_types[OCL_FLOAT];
    const double spectrum_bytes = (double)n * (double)(shape.size * shape.slices) * SPECTRUM_BYTES;

    ocl_require_local_memory(local_bytes(shape));
    ocl_require_group_size(shape.group);
    ocl_require_memory(spectrum_bytes, 2 * spectrum_bytes);
    return (struct correlation_source){
        "correlation_fft.cl",
        ocl_format("-DSIZE=%zu -DSLICES=%zu -DRADIX_0=%zu -DRADIX_1=%zu -DRADIX_2=%zu -DLINES=%zu "
                   "-DWIDE=%s "
                   "-DNARROW=%s -DGROUP=%zu -DGAP=%d",
                   shape.size, shape.slices, shape.radices[0], shape.radices[1], shape.radices[2],
                   shape.lines, ocl_vector_name(real, CHANNELS * shape.lines),
                   ocl_vector_name(real, shape.lines), shape.group, GAP)};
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

static struct launch new_launch(const char *name, size_t lines, struct shape shape)
{
    ocl_kernel(name);
    ocl_require_group_size(shape.group);
    return (struct launch){kernel, ocl_divide_up(lines, shape.lines) * shape.group};
}

static void set_up(struct correlation_task *task)
{
    const size_t n = task->n;
    const struct shape shape = shape_for(n);
    const size_t points = shape.size * shape.slices;
    cl_mem *spectra = &buf[SCRATCH_BUFFER], *products = &buf[SCRATCH_BUFFER + 1];
    struct launch *launches = task->plan = ocl_alloc(KERNELS * sizeof *launches);

    buf[BASE_BUFFER] = correlation_upload(task->base, n * n * PIXEL_BYTES);
    buf[MASK_BUFFER] = correlation_upload(task->mask, n * n * PIXEL_BYTES);
    buf[TABLE_BUFFER] = roots_of_unity(points);
    OCL_CREATE_BUFFER(*spectra, CL_MEM_READ_WRITE, n * points * SPECTRUM_BYTES, NULL);
    OCL_CREATE_BUFFER(*products, CL_MEM_READ_WRITE, task->side * points * PRODUCT_BYTES, NULL);

    locals[0] = shape.group;
    launches[0] = new_launch("transform_rows", n, shape);
    OCL_ARGS(buf[BASE_BUFFER], buf[MASK_BUFFER], *spectra, buf[TABLE_BUFFER], (cl_uint){n});
    launches[1] = new_launch("correlate_columns", points, shape);
    OCL_ARGS(*spectra, *products, buf[TABLE_BUFFER], (cl_uint){n});
    launches[2] = new_launch("finish_rows", task->side, shape);
    OCL_ARGS(*products, buf[OUT_BUFFER], buf[TABLE_BUFFER], (cl_uint){n});
    ocl_note("transform", "%zu points in %zu slices, %zu at once in a group", points, shape.slices,
             shape.lines);
}

static void compute(const struct correlation_task *task)
{
    const struct launch *launches = task->plan;
    for (int i = 0; i < KERNELS; i++)
        ocl_launch(launches[i].kernel, 1, &launches[i].items, locals);
}

const struct correlation_method correlation_cl_fft = {
    .source = source, .set_up = set_up, .compute = compute, .is_fft = true};
const struct correlation_method correlation_cl_fft_in_slices = {
    .source = source, .set_up = set_up, .compute = compute, .is_fft = true};
