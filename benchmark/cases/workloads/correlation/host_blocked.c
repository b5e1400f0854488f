/* The fastest direct method on the host. A column of outputs stays in registers while it walks down
 * strips of the images; kernels/correlation_tiled_cpu.cl is the same method in OpenCL C. */
#include "strips.h"
#include "utests/lib/native.h"

struct plan;
struct tile {
    const void *base, *mask; /* where the first strips meet */
    size_t strips, rows;
    double *totals;
};
typedef void tile_function(const struct plan *plan, struct tile tile);

struct plan {
    const char *base, *mask;
    struct strips strips;
    /* STRIP_STEP. Were it a constant, GCC would keep loads for the next step, and spill. */
    size_t step;
    tile_function *add_tile;
    double *totals; /* column by column, with room for whole tiles */
};

/* Adds up a vector 16 bytes at a time. Lane by lane, it would take 2% of a tile's time. */
#define DEFINE_SUM_OF(real)                                                                        \
    static inline real sum_of_##real##s(const void *vector, size_t bytes)                          \
    {                                                                                              \
        typedef real part __attribute__((vector_size(16), may_alias));                             \
        const part *parts = vector;                                                                \
        part sum = parts[0];                                                                       \
        for (size_t i = 1; i < bytes / sizeof sum; i++)                                            \
            sum += parts[i];                                                                       \
        real total = sum[0];                                                                       \
        for (size_t i = 1; i < sizeof sum / sizeof total; i++)                                     \
            total += sum[i];                                                                       \
        return total;                                                                              \
    }

DEFINE_SUM_OF(float)
DEFINE_SUM_OF(double)

/* Output j pairs row y of the base with row y - j of the mask. The first rows of the base are
 * above the mask for some of the outputs; after them, each load of the mask serves a whole step. */
#define DEFINE_ADD_TILE(real, bytes)                                                               \
    OCL_TARGET_##bytes static void add_##real##_tile_##bytes(const struct plan *plan,              \
                                                             struct tile tile)                     \
    {                                                                                              \
        typedef real lanes __attribute__((vector_size(bytes), may_alias));                         \
        enum { TILE = STRIP_TILE(bytes), STEP = STRIP_STEP(bytes) };                               \
        lanes sums[TILE] = {0};                                                                    \
        for (size_t strip = 0; strip < tile.strips; strip++) {                                     \
            const lanes *b = (const lanes *)tile.base + strip * plan->strips.length;               \
            const lanes *m = (const lanes *)tile.mask + strip * plan->strips.length;               \
            const lanes *end = b + tile.rows;                                                      \
            OCL_UNROLL()                                                                           \
            for (int y = 0; y < TILE - 1; y++, b++) {                                              \
                OCL_UNROLL()                                                                       \
                for (int j = 0; j < TILE - 1; j++)                                                 \
                    if (j <= y)                                                                    \
                        sums[j] += *b * m[y - j];                                                  \
            }                                                                                      \
            for (; b < end; b += plan->step, m += plan->step) {                                    \
                OCL_UNROLL()                                                                       \
                for (int r = 0; r < TILE + STEP - 1; r++) {                                        \
                    OCL_UNROLL()                                                                   \
                    for (int y = 0; y < STEP; y++)                                                 \
                        if (y <= r && r - y < TILE)                                                \
                            sums[TILE - 1 + y - r] += b[y] * m[r];                                 \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
        OCL_UNROLL()                                                                               \
        for (int j = 0; j < TILE; j++) {                                                           \
            const lanes sum = sums[j];                                                             \
            tile.totals[j] += sum_of_##real##s(&sum, bytes);                                       \
        }                                                                                          \
    }

DEFINE_ADD_TILE(float, 64)
DEFINE_ADD_TILE(float, 32)
DEFINE_ADD_TILE(float, 16)
DEFINE_ADD_TILE(double, 64)
DEFINE_ADD_TILE(double, 32)
DEFINE_ADD_TILE(double, 16)

static size_t totals_pitch(const struct correlation_task *task)
{
    return task->side + MAX_STRIP_TILE;
}

/* Adds the band of the mask that starts at strip `first` to one column of the output. */
static void add_band(const struct correlation_task *task, size_t ox, size_t first)
{
    const struct plan *plan = task->plan;
    const struct strips strips = plan->strips;
    const size_t vector = ocl_vector_bytes(), copy = ox % strips.copies;
    const size_t overlap = ocl_divide_up(CHANNELS * (task->n - ox), strips.width);
    const size_t under = copy * strips.count + CHANNELS * (ox - copy) / strips.width + first;

    for (size_t oy = 0; oy < task->side && first < overlap; oy += STRIP_TILE(vector))
        plan->add_tile(plan,
                       (struct tile){.base = plan->base + (under * strips.length + oy) * vector,
                                     .mask = plan->mask + first * strips.length * vector,
                                     .strips = ocl_min(strips.band, overlap - first),
                                     .rows = task->n - oy,
                                     .totals = plan->totals + ox * totals_pitch(task) + oy});
}

static void compute(const struct correlation_task *task)
{
    const struct plan *plan = task->plan;
    const size_t side = task->side, copies = plan->strips.copies;
    const size_t columns_per_copy = ocl_divide_up(side, copies);

    memset(plan->totals, 0, side * totals_pitch(task) * sizeof *plan->totals);
#pragma omp parallel
    for (size_t first = 0; first < plan->strips.count; first += plan->strips.band) {
        /* Columns that use one copy of the base follow each other, and find it in the cache. */
#pragma omp for schedule(dynamic) collapse(2)
        for (size_t copy = 0; copy < copies; copy++)
            for (size_t i = 0; i < columns_per_copy; i++)
                if (i * copies + copy < side)
                    add_band(task, i * copies + copy, first);
    }
    for (size_t oy = 0; oy < side; oy++)
        for (size_t ox = 0; ox < side; ox++)
            task->out[oy * side + ox] = (float)plan->totals[ox * totals_pitch(task) + oy];
}

static void *cut(const float *image, struct strips strips, size_t copies, size_t number_bytes)
{
    float *floats = correlation_cut_into_strips(image, strips, copies);
    if (number_bytes == sizeof *floats)
        return floats;

    const size_t count = correlation_strip_numbers(strips, copies);
    double *doubles = ocl_alloc(count * sizeof *doubles);
    for (size_t i = 0; i < count; i++)
        doubles[i] = floats[i];
    ocl_free(floats);
    return doubles;
}

static void set_up(struct correlation_task *task, size_t number_bytes, tile_function *add_tile)
{
    const struct strips strips = correlation_strips(task->n, ocl_vector_bytes(), number_bytes);
    struct plan *plan = task->plan = ocl_alloc(sizeof *plan);
    *plan = (struct plan){.base = cut(task->base, strips, strips.copies, number_bytes),
                          .mask = cut(task->mask, strips, 1, number_bytes),
                          .strips = strips,
                          .step = STRIP_STEP(ocl_vector_bytes()),
                          .add_tile = add_tile,
                          .totals = ocl_alloc(task->side * totals_pitch(task) * sizeof(double))};
    ocl_note("tile", "1x%d vectors of %d bytes", STRIP_TILE(ocl_vector_bytes()),
             ocl_vector_bytes());
}

static void set_up_floats(struct correlation_task *task)
{
    set_up(task, sizeof(float), OCL_WIDEST(add_float_tile));
}

static void set_up_doubles(struct correlation_task *task)
{
    set_up(task, sizeof(double), OCL_WIDEST(add_double_tile));
}

const struct correlation_method correlation_host_blocked = {.set_up = set_up_floats,
                                                            .compute = compute};
const struct correlation_method correlation_host_blocked_f64 = {.set_up = set_up_doubles,
                                                                .compute = compute};
