/* The direct OpenCL methods. Each launch covers a band of the mask's rows or strips, which keeps it
 * well short of a display's watchdog. */
#include "strips.h"

/* A plain task of 30 s at n = 500 then has launches of 0.6 s at most. */
enum { PLAIN_BAND = 8, PLAIN_OUTPUTS = 8, PLAIN_GROUP = 32 };
/* The GPU kernel fixes the width of its tile. More strips than the limit are walked in turn. On
 * NVIDIA, register allocation moves its rate by a third: measure after any change to it. */
enum { GPU_TILE_Y = 10, GPU_TILE_X = 4, GPU_LANES = 32, GPU_TILES = 4, GPU_MAX_STRIPS = 32 };
/* Pixel pairs in a launch, for each compute unit: under 0.1 s on the smallest GPUs. */
enum { GPU_PAIRS = 1 << 27 };

enum order { BY_PIXEL, BY_CHANNEL };

struct plan {
    cl_kernel add_partials;
    cl_uint dimensions;
    size_t strips; /* of the mask, if bands are made of those rather than of its rows */
    size_t band, items[3], group[3];
};

/* Turns each four RGBA pixels into RRRR GGGG BBBB AAAA. */
static void regroup_by_channel(float *image, size_t floats)
{
    for (float *block = image; block < image + floats; block += CHANNELS * CHANNELS)
        for (int pixel = 0; pixel < CHANNELS; pixel++)
            for (int channel = 0; channel < pixel; channel++) {
                const float moved = block[CHANNELS * pixel + channel];
                block[CHANNELS * pixel + channel] = block[CHANNELS * channel + pixel];
                block[CHANNELS * channel + pixel] = moved;
            }
}

static cl_mem padded_buffer(const float *image, size_t n, enum order order)
{
    float *padded = correlation_pad(image, n);
    if (order == BY_CHANNEL)
        regroup_by_channel(padded, correlation_padded_floats(n));
    cl_mem buffer = correlation_upload(padded, correlation_padded_floats(n) * sizeof(float));
    ocl_free(padded);
    return buffer;
}

static void upload_padded(const struct correlation_task *task, enum order order)
{
    buf[BASE_BUFFER] = padded_buffer(task->base, task->n, order);
    buf[MASK_BUFFER] = padded_buffer(task->mask, task->n, order);
}

static size_t rows_or_strips(const struct correlation_task *task, const struct plan *plan)
{
    return plan->strips ? plan->strips : task->n;
}

/* Makes the kernel ready for OCL_NDRANGE, all but its band. */
static void keep_plan(struct correlation_task *task, struct plan plan, cl_mem sums, cl_int pitch)
{
    size_t group = 1;
    for (cl_uint i = 0; i < plan.dimensions; i++) {
        globals[i] = ocl_round_up(plan.items[i], plan.group[i]);
        locals[i] = plan.group[i];
        group *= locals[i];
    }
    ocl_kernel("correlate");
    ocl_require_group_size(group);
    OCL_ARGS(buf[BASE_BUFFER], buf[MASK_BUFFER], sums, (cl_int){task->n}, pitch);
    task->plan = memcpy(ocl_alloc(sizeof plan), &plan, sizeof plan);
    const size_t count = rows_or_strips(task, &plan);
    ocl_note("launches", "%zu, of %zu mask %s", ocl_divide_up(count, plan.band),
             ocl_min(plan.band, count), plan.strips ? "strips" : "rows");
}

static void compute(const struct correlation_task *task)
{
    const struct plan *plan = task->plan;
    const size_t count = rows_or_strips(task, plan);
    for (size_t first = 0; first < count; first += plan->band) {
        OCL_ARG(5, (cl_int){first});
        OCL_ARG(6, (cl_int){ocl_min(first + plan->band, count)});
        OCL_NDRANGE(plan->dimensions);
    }
    if (plan->add_partials) {
        const size_t group = PLAIN_GROUP, items = ocl_round_up(task->side * task->side, group);
        ocl_launch(plan->add_partials, 1, &items, &group);
    }
}

static struct correlation_source rows_source(size_t n)
{
    (void)n;
    return (struct correlation_source){"correlation_rows.cl", ""};
}

static void set_up_rows(struct correlation_task *task)
{
    const struct plan plan = {
        .dimensions = 1, .band = PLAIN_BAND, .items = {task->side}, .group = {1}};
    buf[BASE_BUFFER] = correlation_upload(task->base, task->n * task->n * PIXEL_BYTES);
    buf[MASK_BUFFER] = correlation_upload(task->mask, task->n * task->n * PIXEL_BYTES);
    keep_plan(task, plan, buf[OUT_BUFFER], (cl_int)task->n);
}

static struct correlation_source buffer_source(size_t n)
{
    (void)n;
    return (struct correlation_source){
        "correlation_plain.cl", ocl_format("-DOUTPUTS=%d -DMARGIN=%d", PLAIN_OUTPUTS, MARGIN)};
}

static void keep_plain_plan(struct correlation_task *task)
{
    const struct plan plan = {.dimensions = 2,
                              .band = PLAIN_BAND,
                              .items = {ocl_divide_up(task->side, PLAIN_OUTPUTS), task->side},
                              .group = {8, PLAIN_GROUP / 8}};
    keep_plan(task, plan, buf[OUT_BUFFER], (cl_int)correlation_pitch(task->n));
}

static void set_up_buffer(struct correlation_task *task)
{
    upload_padded(task, BY_PIXEL);
    keep_plain_plan(task);
}

static struct correlation_source image_source(size_t n)
{
    ocl_require_images();
    ocl_require_image_size(n, n, 0);
    return (struct correlation_source){"correlation_plain.cl",
                                       ocl_format("-DOUTPUTS=%d -DTHROUGH_IMAGES", PLAIN_OUTPUTS)};
}

static cl_mem upload_image(const float *pixels, size_t n)
{
    const size_t origin[3] = {0}, region[3] = {n, n, 1};
    cl_mem image = ocl_image_2d(CL_MEM_READ_ONLY, (cl_image_format){CL_RGBA, CL_FLOAT}, n, n, NULL);
    OCL_WRITE_IMAGE(image, origin, region, pixels);
    return image;
}

static void set_up_image(struct correlation_task *task)
{
    buf[BASE_BUFFER] = upload_image(task->base, task->n);
    buf[MASK_BUFFER] = upload_image(task->mask, task->n);
    keep_plain_plan(task);
}

static struct strips cpu_strips(size_t n)
{
    const size_t native = ocl_device_number(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    return correlation_strips(n, native >= 16 ? 64 : native >= 8 ? 32 : 16, sizeof(float));
}

static int cpu_tile(struct strips strips)
{
    return STRIP_TILE(strips.width * sizeof(float));
}

static struct correlation_source cpu_source(size_t n)
{
    const struct strips strips = cpu_strips(n);
    const double copy_bytes = (double)correlation_strip_numbers(strips, 1) * sizeof(float);
    ocl_require_memory((double)strips.copies * copy_bytes,
                       (double)(strips.copies + 2) * copy_bytes);
    return (struct correlation_source){
        "correlation_tiled_cpu.cl",
        ocl_format("-DTILE=%d -DSTEP=%d -DWIDTH=%zu", cpu_tile(strips), STRIP_STEP, strips.width)};
}

static cl_mem upload_strips(const float *image, struct strips strips, size_t copies)
{
    float *cut = correlation_cut_into_strips(image, strips, copies);
    cl_mem buffer =
        correlation_upload(cut, correlation_strip_numbers(strips, copies) * sizeof *cut);
    ocl_free(cut);
    return buffer;
}

static void set_up_cpu(struct correlation_task *task)
{
    const struct strips strips = cpu_strips(task->n);
    /* Columns that use one copy of the base follow each other, and find it in the cache. */
    const struct plan plan = {.dimensions = 3,
                              .strips = strips.count,
                              .band = strips.band,
                              .items = {ocl_divide_up(task->side, cpu_tile(strips)),
                                        ocl_divide_up(task->side, strips.copies), strips.copies},
                              .group = {1, 1, 1}};
    buf[BASE_BUFFER] = upload_strips(task->base, strips, strips.copies);
    buf[MASK_BUFFER] = upload_strips(task->mask, strips, 1);
    keep_plan(task, plan, buf[OUT_BUFFER], (cl_int)strips.length);
    ocl_note("tile", "1x%d vectors of %zu floats", cpu_tile(strips), strips.width);
}

static struct correlation_source gpu_source(size_t n)
{
    (void)n;
    ocl_require_group_size(GPU_LANES * GPU_TILES);
    ocl_require_local_memory(GPU_TILES * GPU_TILE_Y * GPU_TILE_X * (GPU_LANES + 1) * sizeof(float));
    return (struct correlation_source){"correlation_tiled_gpu.cl",
                                       ocl_format("-DTILE_Y=%d -DLANES=%d -DTILES=%d -DMARGIN=%d",
                                                  GPU_TILE_Y, GPU_LANES, GPU_TILES, MARGIN)};
}

static void set_up_gpu(struct correlation_task *task)
{
    const size_t outputs = task->side * task->side;
    const size_t strips = ocl_min(ocl_divide_up(task->n, GPU_LANES), GPU_MAX_STRIPS);
    const size_t pairs = GPU_PAIRS * ocl_device_number(CL_DEVICE_MAX_COMPUTE_UNITS);
    const size_t partial_bytes = strips * outputs * sizeof(float);

    ocl_require_memory((double)partial_bytes, (double)partial_bytes);
    OCL_CREATE_BUFFER(buf[SCRATCH_BUFFER], CL_MEM_READ_WRITE, partial_bytes, NULL);
    upload_padded(task, BY_CHANNEL);
    ocl_kernel("add_partials");
    OCL_ARGS(buf[SCRATCH_BUFFER], buf[OUT_BUFFER], (cl_int){outputs}, (cl_int){strips});
    /* The kernel walks whole multiples of the tile's height. */
    const struct plan plan = {.add_partials = kernel,
                              .dimensions = 3,
                              .band =
                                  ocl_round_up(ocl_divide_up(pairs, outputs * task->n), GPU_TILE_Y),
                              .items = {strips * GPU_LANES, ocl_divide_up(task->side, GPU_TILE_X),
                                        ocl_divide_up(task->side, GPU_TILE_Y)},
                              .group = {GPU_LANES, GPU_TILES, 1}};
    keep_plan(task, plan, buf[SCRATCH_BUFFER], (cl_int)correlation_pitch(task->n));
    ocl_note("tile", "%dx%d floats", GPU_TILE_X, GPU_TILE_Y);
}

static struct correlation_source tiled_source(size_t n)
{
    return ocl_is_cpu() ? cpu_source(n) : gpu_source(n);
}

static void set_up_tiled(struct correlation_task *task)
{
    (ocl_is_cpu() ? set_up_cpu : set_up_gpu)(task);
}

const struct correlation_method correlation_cl_rows = {
    .source = rows_source, .set_up = set_up_rows, .compute = compute};
const struct correlation_method correlation_cl_buffer = {
    .source = buffer_source, .set_up = set_up_buffer, .compute = compute};
const struct correlation_method correlation_cl_image = {
    .source = image_source, .set_up = set_up_image, .compute = compute};
const struct correlation_method correlation_cl_tiled = {
    .source = tiled_source, .set_up = set_up_tiled, .compute = compute};
const struct correlation_method correlation_cl_tiled_for_gpu = {
    .source = gpu_source, .set_up = set_up_gpu, .compute = compute};
