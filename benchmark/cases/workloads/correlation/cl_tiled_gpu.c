/* The fastest direct method for a GPU: the plan for kernels/correlation_tiled_gpu.cl. */
#include "method.h"

/* The kernel fixes the width of its tile. More strips than the limit are walked in turn. On NVIDIA,
 * register allocation moves its rate by a third: measure after any change to it. */
enum { TILE_Y = 10, TILE_X = 4, LANES = 32, TILES = 4, MAX_STRIPS = 32 };
/* Pixel pairs in a launch, for each compute unit: under 0.1 s on the smallest GPUs, which keeps it
 * well short of a display's watchdog. */
enum { LAUNCH_PAIRS = 1 << 27 };
/* About as many groups as a compute unit runs at once. So many are halved at the end of a run. */
enum { GROUPS_AT_ONCE = 4 };

struct plan {
    cl_kernel add_partials;
    size_t layers, layers_in_launch;
};

/* It is built into the program, which also runs the smaller tasks that estimate the time. */
static size_t pitch(void)
{
    return correlation_pitch(ocl_param("n"));
}

static struct correlation_source source(size_t n)
{
    (void)n;
    ocl_require_group_size(LANES * TILES);
    ocl_require_local_memory(TILES * TILE_Y * TILE_X * (LANES + 1) * sizeof(float));
    return (struct correlation_source){
        "correlation_tiled_gpu.cl",
        ocl_format("-DTILE_Y=%d -DLANES=%d -DTILES=%d -DMARGIN=%d -DPITCH=%zu", TILE_Y, LANES,
                   TILES, MARGIN, pitch())};
}

/* Uploads an image with each four RGBA pixels turned into RRRR GGGG BBBB AAAA. */
static cl_mem upload_by_channel(const float *image, size_t n)
{
    const size_t floats = correlation_padded_floats(n, pitch());
    float *padded = correlation_pad(image, n, pitch());
    for (float *block = padded; block < padded + floats; block += CHANNELS * CHANNELS)
        for (int pixel = 0; pixel < CHANNELS; pixel++)
            for (int channel = 0; channel < pixel; channel++) {
                const float moved = block[CHANNELS * pixel + channel];
                block[CHANNELS * pixel + channel] = block[CHANNELS * channel + pixel];
                block[CHANNELS * channel + pixel] = moved;
            }
    return correlation_upload_and_free(padded, floats);
}

static void set_up(struct correlation_task *task)
{
    const size_t n = task->n, side = task->side, tile_rows = ocl_divide_up(side, TILE_Y);
    const size_t units = ocl_device_number(CL_DEVICE_MAX_COMPUTE_UNITS);
    const size_t strips = ocl_min(ocl_divide_up(n, LANES), MAX_STRIPS);
    const size_t groups_across = ocl_divide_up(side, TILES * TILE_X);
    const size_t halved =
        ocl_min(ocl_divide_up(GROUPS_AT_ONCE * units, strips * groups_across), tile_rows);
    const size_t layers = tile_rows + halved;
    const size_t partial_bytes = strips * layers * TILE_Y * side * sizeof(float);
    struct plan *plan = task->plan = ocl_alloc(sizeof *plan);

    ocl_require_memory((double)partial_bytes,
                       (double)(partial_bytes + side * side * sizeof(float) +
                                2 * correlation_padded_floats(n, pitch()) * sizeof(float)));
    OCL_CREATE_BUFFER(buf[SCRATCH_BUFFER], CL_MEM_READ_WRITE, partial_bytes, NULL);
    buf[BASE_BUFFER] = upload_by_channel(task->base, n);
    buf[MASK_BUFFER] = upload_by_channel(task->mask, n);

    ocl_kernel("add_partials");
    OCL_ARGS(buf[SCRATCH_BUFFER], buf[OUT_BUFFER], (cl_int){n}, (cl_int){layers}, (cl_int){halved},
             (cl_int){strips});
    *plan = (struct plan){.add_partials = kernel,
                          .layers = layers,
                          .layers_in_launch =
                              ocl_divide_up(LAUNCH_PAIRS * units, TILE_Y * side * n * n)};

    ocl_kernel("correlate");
    ocl_require_group_size(LANES * TILES);
    OCL_ARGS(buf[BASE_BUFFER], buf[MASK_BUFFER], buf[SCRATCH_BUFFER], (cl_int){n}, (cl_int){layers},
             (cl_int){halved});
    globals[0] = strips * LANES;
    globals[1] = groups_across * TILES;
    locals[0] = LANES;
    locals[1] = TILES;
    locals[2] = 1;
    ocl_note("tile", "%dx%d floats", TILE_X, TILE_Y);
    ocl_note("launches", "%zu, of %zu rows of tiles", ocl_divide_up(layers, plan->layers_in_launch),
             ocl_min(plan->layers_in_launch, layers));
}

static void compute(const struct correlation_task *task)
{
    const struct plan *plan = task->plan;
    for (size_t first = 0; first < plan->layers; first += plan->layers_in_launch) {
        OCL_ARG(6, (cl_int){first});
        globals[2] = ocl_min(plan->layers_in_launch, plan->layers - first);
        OCL_NDRANGE(3);
    }
    const size_t group = (size_t)LANES * TILES,
                 items = ocl_round_up(task->side * task->side, group);
    ocl_launch(plan->add_partials, 1, &items, &group);
}

const struct correlation_method correlation_cl_tiled_for_gpu = {
    .source = source, .set_up = set_up, .compute = compute};
