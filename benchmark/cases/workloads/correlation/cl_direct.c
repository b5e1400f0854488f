/* The direct OpenCL methods that cover a band of the mask's rows or strips in each launch, which
 * keeps it well short of a display's watchdog. */
#include "strips.h"

/* A plain task of 30 s at n = 500 then has launches of 0.6 s at most. */
enum { PLAIN_BAND = 8, PLAIN_OUTPUTS = 8, PLAIN_GROUP = 32 };

struct plan {
    cl_uint dimensions;
    size_t strips; /* of the mask, if bands are made of those rather than of its rows */
    size_t band, items[3], group[3];
};

static size_t rows_or_strips(const struct correlation_task *task, const struct plan *plan)
{
    return plan->strips ? plan->strips : task->n;
}

/* Makes the kernel ready for OCL_NDRANGE, all but its band. */
static void keep_plan(struct correlation_task *task, struct plan plan, cl_int pitch)
{
    size_t group = 1;
    for (cl_uint i = 0; i < plan.dimensions; i++) {
        globals[i] = ocl_round_up(plan.items[i], plan.group[i]);
        locals[i] = plan.group[i];
        group *= locals[i];
    }
    ocl_kernel("correlate");
    ocl_require_group_size(group);
    OCL_ARGS(buf[BASE_BUFFER], buf[MASK_BUFFER], buf[OUT_BUFFER], (cl_int){task->n}, pitch);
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
    keep_plan(task, plan, (cl_int)task->n);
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
    keep_plan(task, plan, (cl_int)correlation_pitch(task->n));
}

static cl_mem upload_padded(const float *image, size_t n)
{
    const size_t pitch = correlation_pitch(n);
    return correlation_upload_and_free(correlation_pad(image, n, pitch),
                                       correlation_padded_floats(n, pitch));
}

static void set_up_buffer(struct correlation_task *task)
{
    buf[BASE_BUFFER] = upload_padded(task->base, task->n);
    buf[MASK_BUFFER] = upload_padded(task->mask, task->n);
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

/* LLVM spills a tile that takes all 16 registers, as the host's does with vectors of 32 bytes. */
static int cpu_step(struct strips strips)
{
    const size_t vector_bytes = strips.width * sizeof(float);
    return STRIP_STEP(vector_bytes) - (vector_bytes == 32);
}

static struct correlation_source cpu_source(size_t n)
{
    const struct strips strips = cpu_strips(n);
    const double copy_bytes = (double)correlation_strip_numbers(strips, 1) * sizeof(float);
    ocl_require_memory((double)strips.copies * copy_bytes,
                       (double)(strips.copies + 2) * copy_bytes);
    return (struct correlation_source){
        "correlation_tiled_cpu.cl", ocl_format("-DTILE=%d -DSTEP=%d -DWIDTH=%zu", cpu_tile(strips),
                                               cpu_step(strips), strips.width)};
}

static cl_mem upload_strips(const float *image, struct strips strips, size_t copies)
{
    return correlation_upload_and_free(correlation_cut_into_strips(image, strips, copies),
                                       correlation_strip_numbers(strips, copies));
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
    keep_plan(task, plan, (cl_int)strips.length);
    ocl_note("tile", "1x%d vectors of %zu floats", cpu_tile(strips), strips.width);
}

const struct correlation_method correlation_cl_rows = {
    .source = rows_source, .set_up = set_up_rows, .compute = compute};
const struct correlation_method correlation_cl_buffer = {
    .source = buffer_source, .set_up = set_up_buffer, .compute = compute};
const struct correlation_method correlation_cl_image = {
    .source = image_source, .set_up = set_up_image, .compute = compute};
const struct correlation_method correlation_cl_tiled_for_cpu = {
    .source = cpu_source, .set_up = set_up_cpu, .compute = compute};
