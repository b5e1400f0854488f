/* The fastest direct method on the host. A tile of outputs stays in registers, as vectors that run
 * along the rows; kernels/correlation_tiled_cpu.cl is the same method in OpenCL C. */
#include "method.h"
#include "utests/lib/native.h"

/* The sums and one step's operands must fit in the registers: 32 with AVX-512, else at least 16. */
#define TILE_X(bytes) ((bytes) == 64 ? 6 : 3)
enum { TILE_Y = 4, MAX_TILE_X = TILE_X(64) };
/* So much of each image stays in the second-level cache while a row of tiles passes over it. */
enum { BAND_BYTES = 192 * 1024 };

struct plan;
struct tile {
    size_t oy, ox, first_row, end_row;
    double sums[TILE_Y][MAX_TILE_X];
};
typedef void tile_function(const struct plan *plan, struct tile *tile);

struct plan {
    const void *base, *mask; /* padded */
    size_t n, real_bytes;
    /* The vector's width. Were it a constant, GCC would keep loads for the next step, and spill. */
    size_t step;
    tile_function *sum_tile;
    double *totals;
};

#define DEFINE_SUM_TILE(real, bytes)                                                               \
    OCL_TARGET_##bytes static void sum_##real##_tile_##bytes(const struct plan *plan,              \
                                                             struct tile *tile)                    \
    {                                                                                              \
        typedef real lanes __attribute__((vector_size(bytes), aligned(sizeof(real)), may_alias));  \
        const size_t width = bytes / sizeof(real), row = CHANNELS * correlation_pitch(plan->n);    \
        const size_t length = CHANNELS * (plan->n - tile->ox);                                     \
        lanes sums[TILE_Y][TILE_X(bytes)] = {0};                                                   \
        for (size_t r = MARGIN + tile->first_row; r < MARGIN + tile->end_row; r++) {               \
            const real *b = (const real *)plan->base + (tile->oy + r) * row + CHANNELS * tile->ox; \
            const real *m = (const real *)plan->mask + r * row;                                    \
            for (const real *end = m + length; m < end; b += plan->step, m += plan->step) {        \
                OCL_UNROLL()                                                                       \
                for (int k = 0; k < TILE_Y * TILE_X(bytes); k++) {                                 \
                    const int i = k % TILE_Y, j = k / TILE_Y;                                      \
                    sums[i][j] +=                                                                  \
                        *(const lanes *)(b + CHANNELS * j) * *(const lanes *)(m - i * row);        \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
        OCL_UNROLL()                                                                               \
        for (int k = 0; k < TILE_Y * TILE_X(bytes); k++) {                                         \
            const lanes sum = sums[k % TILE_Y][k / TILE_Y];                                        \
            real total = 0;                                                                        \
            OCL_UNROLL()                                                                           \
            for (size_t lane = 0; lane < width; lane++)                                            \
                total += sum[lane];                                                                \
            tile->sums[k % TILE_Y][k / TILE_Y] = total;                                            \
        }                                                                                          \
    }

DEFINE_SUM_TILE(float, 64)
DEFINE_SUM_TILE(float, 32)
DEFINE_SUM_TILE(float, 16)
DEFINE_SUM_TILE(double, 64)
DEFINE_SUM_TILE(double, 32)
DEFINE_SUM_TILE(double, 16)

static void add_band(const struct correlation_task *task, struct tile tile)
{
    const struct plan *plan = task->plan;
    const size_t tile_x = TILE_X(ocl_vector_bytes());
    for (tile.ox = 0; tile.ox < task->side; tile.ox += tile_x) {
        plan->sum_tile(plan, &tile);
        for (size_t i = 0; i < ocl_min(TILE_Y, task->side - tile.oy); i++)
            for (size_t j = 0; j < ocl_min(tile_x, task->side - tile.ox); j++)
                plan->totals[(tile.oy + i) * task->side + tile.ox + j] += tile.sums[i][j];
    }
}

static void compute(const struct correlation_task *task)
{
    const struct plan *plan = task->plan;
    const size_t band = ocl_divide_up(BAND_BYTES, CHANNELS * task->n * plan->real_bytes);
    const size_t outputs = task->side * task->side;

    memset(plan->totals, 0, outputs * sizeof *plan->totals);
#pragma omp parallel for schedule(dynamic)
    for (size_t oy = 0; oy < task->side; oy += TILE_Y)
        for (size_t r = 0; r < task->n - oy; r += band)
            add_band(task, (struct tile){.oy = oy,
                                         .first_row = r,
                                         .end_row = ocl_min(r + band, task->n - oy)});
    for (size_t i = 0; i < outputs; i++)
        task->out[i] = (float)plan->totals[i];
}

static void keep_plan(struct correlation_task *task, struct plan plan)
{
    plan.n = task->n;
    plan.step = ocl_vector_bytes() / plan.real_bytes;
    plan.totals = ocl_alloc(task->side * task->side * sizeof *plan.totals);
    task->plan = memcpy(ocl_alloc(sizeof plan), &plan, sizeof plan);
    ocl_note("tile", "%dx%d vectors of %d bytes", TILE_X(ocl_vector_bytes()), TILE_Y,
             ocl_vector_bytes());
}

static void set_up_floats(struct correlation_task *task)
{
    keep_plan(task, (struct plan){.base = correlation_pad(task->base, task->n),
                                  .mask = correlation_pad(task->mask, task->n),
                                  .real_bytes = sizeof(float),
                                  .sum_tile = OCL_WIDEST(sum_float_tile)});
}

static double *pad_as_doubles(const float *image, size_t n)
{
    float *padded = correlation_pad(image, n);
    double *widened = ocl_alloc(correlation_padded_floats(n) * sizeof *widened);
    for (size_t i = 0; i < correlation_padded_floats(n); i++)
        widened[i] = padded[i];
    ocl_free(padded);
    return widened;
}

static void set_up_doubles(struct correlation_task *task)
{
    keep_plan(task, (struct plan){.base = pad_as_doubles(task->base, task->n),
                                  .mask = pad_as_doubles(task->mask, task->n),
                                  .real_bytes = sizeof(double),
                                  .sum_tile = OCL_WIDEST(sum_double_tile)});
}

const struct correlation_method correlation_host_blocked = {.set_up = set_up_floats,
                                                            .compute = compute};
const struct correlation_method correlation_host_blocked_f64 = {.set_up = set_up_doubles,
                                                                .compute = compute};
