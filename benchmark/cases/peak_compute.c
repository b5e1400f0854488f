/* The multiply-add ceilings of the device and of the host, which bound the compute benchmarks. */
#include "utests/lib/native.h"
#include "utests/lib/types.h"

#include <omp.h>

/* A floating-point chain counts its steps, as x * 1 + 1, from a start between LOWEST_START and -1.
 * Every value on the way is exact, even in a half, so the result proves that each step ran. */
enum { STEPS = 2048, LOWEST_START = -1023, DISTINCT_ITEMS = 61 };
/* An integer chain is multiplied by its neighbour. Odd starts and an even addend keep all of them
 * odd, so that no step loses information. */
enum { INTEGER_ADDEND = 2 };

/* Twelve chains fit in 16 registers, and cover a latency of 6 cycles on two pipes. The items are
 * for each compute unit, and make a launch of a few milliseconds. */
enum { CPU_CHAINS = 12, CPU_UNROLL = 4, CPU_GROUP = 16, CPU_ITEMS = 1024 };
/* On a GPU, the loop's own instructions take the place of multiply-adds, so it is unrolled far. */
enum { GPU_CHAINS = 8, GPU_UNROLL = 128, GPU_GROUP = 256, GPU_ITEMS = 32768 };
enum { BEST_WIDTH = 0 };

static const struct arithmetic {
    const char *name;
    const struct ocl_type *type;
    cl_device_info native_width;
    size_t gpu_width; /* GPUs pack two halves in a register */
} kinds[] = {
    {"fp32", &ocl_types[OCL_FLOAT], CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, 1},
    {"fp64", &ocl_types[OCL_DOUBLE], CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, 1},
    {"fp16", &ocl_types[OCL_HALF], CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, 2},
    {"int32", &ocl_types[OCL_UINT], CL_DEVICE_NATIVE_VECTOR_WIDTH_INT, 1},
};

struct shape {
    size_t width, chains, unroll, items, group;
};

/* Vectors wider than the hardware's are several chains in one, so there are fewer of them. */
static struct shape choose_shape(const struct arithmetic *kind, size_t width)
{
    const size_t units = ocl_device_number(CL_DEVICE_MAX_COMPUTE_UNITS);
    const size_t reported = ocl_max(ocl_device_number(kind->native_width), 1);
    const size_t native = ocl_min(ocl_max(reported, kind->gpu_width), OCL_MAX_WIDTH);
    if (width == BEST_WIDTH)
        width = native;
    const size_t registers = ocl_divide_up(width, native);

    const size_t chains = ocl_max((ocl_is_cpu() ? CPU_CHAINS : GPU_CHAINS) / registers, 2);
    if (ocl_is_cpu())
        return (struct shape){width, chains, CPU_UNROLL, units * CPU_ITEMS, CPU_GROUP};

    const size_t excess = chains * registers / GPU_CHAINS;
    const size_t group = ocl_min(ocl_device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE), GPU_GROUP);
    const size_t items = ocl_round_up(units * GPU_ITEMS / excess, group);
    return (struct shape){width, chains, GPU_UNROLL / excess, items, group};
}

static cl_int *random_odd_starts(size_t count)
{
    cl_int *starts = ocl_alloc(count * sizeof *starts);
    for (size_t i = 0; i < count; i++)
        starts[i] = LOWEST_START + 2 * (cl_int)ocl_random_below(-LOWEST_START / 4);
    return starts;
}

/* Chain i starts at start + 2i. */
static cl_uint floating_sum(cl_int start, size_t chains)
{
    return chains * (start + STEPS) + chains * (chains - 1);
}

static cl_uint integer_sum(cl_int start, size_t chains)
{
    cl_uint x[CPU_CHAINS], sum = 0;
    for (size_t i = 0; i < chains; i++)
        x[i] = start + 2 * i;
    for (int step = 0; step < STEPS; step++)
        for (size_t i = 0; i < chains; i++)
            x[i] = x[i] * x[i + 1 < chains ? i + 1 : 0] + INTEGER_ADDEND;
    for (size_t i = 0; i < chains; i++)
        sum += x[i];
    return sum;
}

/* A work-item's result is the sum of all the lanes of all its chains. */
static void check_sums(const cl_uint *sums, const cl_int *starts, struct shape shape,
                       cl_uint (*lane_sum)(cl_int start, size_t chains))
{
    cl_uint expected[DISTINCT_ITEMS] = {0};
    for (size_t i = 0; i < DISTINCT_ITEMS * shape.width; i++)
        expected[i / shape.width] += lane_sum(starts[i], shape.chains);
    OCL_ASSERT_EACH_EQUAL(i, shape.items, sums[i], expected[i % DISTINCT_ITEMS]);
}

static const char what_counts[] = "two for each multiply-add";

static double operation_count(struct shape shape)
{
    return 2.0 * STEPS * shape.chains * shape.width * shape.items;
}

static void measure_device(const struct arithmetic *kind, size_t width, bool rolled)
{
    const struct shape shape = choose_shape(kind, width);
    const cl_int *starts = random_odd_starts(DISTINCT_ITEMS * shape.width);
    const bool is_integer = ocl_type_in(kind->type, OCL_INTEGERS);
    const double count = operation_count(shape);

    ocl_require_type(kind->type);
    OCL_CREATE_KERNEL_WITH("peak_compute",
                           "-DSCALAR=%s -DIS_INTEGER=%d -DWIDTH=%zu -DCHAINS=%zu "
                           "-DUNROLL=%zu -DDISTINCT_ITEMS=%d",
                           kind->type->name, is_integer, shape.width, shape.chains,
                           rolled ? 1 : shape.unroll, DISTINCT_ITEMS);
    ocl_require_group_size(shape.group);
    ocl_note("chains", "%zu of width %zu", shape.chains, shape.width);
    buf[0] = ocl_input_buffer(starts, DISTINCT_ITEMS * shape.width * sizeof *starts);
    buf[1] = ocl_output_buffer(shape.items * sizeof(cl_uint));
    OCL_ARGS(buf[0], buf[1], (cl_int){is_integer ? INTEGER_ADDEND : 1}, (cl_int){STEPS});
    globals[0] = shape.items;
    locals[0] = shape.group;

    OCL_MEASURE(.flops = is_integer ? 0 : count, .operations = is_integer ? count : 0,
                .counts = what_counts) {
        OCL_NDRANGE(1);
    }

    check_sums(ocl_read(buf[1]), starts, shape, is_integer ? integer_sum : floating_sum);
}

static void peak_compute(void)
{
    measure_device(ocl_axis_row("kind"), ocl_axis_value("width"), false);
}

/* The loop as most people write it, which a compiler may swap with its loop over work-items. */
static void rolled_fp32(void)
{
    measure_device(&kinds[0], BEST_WIDTH, true);
}

/* Arm cores have up to four pipes to fill, and 32 registers. */
#ifdef __aarch64__
enum { HOST_CHAINS = 2 * CPU_CHAINS };
#else
enum { HOST_CHAINS = CPU_CHAINS };
#endif

/* The host's version of one work-item. */
typedef cl_uint host_item(const cl_int *starts, int operand);

#define DEFINE_HOST_ITEM(real, bytes)                                                              \
    OCL_TARGET_##bytes static cl_uint real##_item_##bytes(const cl_int *starts, int operand)       \
    {                                                                                              \
        enum { WIDTH = bytes / sizeof(real) };                                                     \
        real start __attribute__((vector_size(bytes))) = {0};                                      \
        __typeof__(start) x[HOST_CHAINS], total = {0};                                             \
        for (int lane = 0; lane < WIDTH; lane++)                                                   \
            start[lane] = starts[lane];                                                            \
        OCL_UNROLL()                                                                               \
        for (int i = 0; i < HOST_CHAINS; i++)                                                      \
            x[i] = start + (real)(2 * i);                                                          \
        for (int step = 0; step < STEPS; step++) {                                                 \
            OCL_UNROLL()                                                                           \
            for (int i = 0; i < HOST_CHAINS; i++)                                                  \
                x[i] = x[i] * (real)operand + (real)operand;                                       \
        }                                                                                          \
        OCL_UNROLL()                                                                               \
        for (int i = 0; i < HOST_CHAINS; i++)                                                      \
            total += x[i];                                                                         \
        cl_uint sum = 0;                                                                           \
        for (int lane = 0; lane < WIDTH; lane++)                                                   \
            sum += (cl_uint)total[lane];                                                           \
        return sum;                                                                                \
    }

DEFINE_HOST_ITEM(float, 64)
DEFINE_HOST_ITEM(float, 32)
DEFINE_HOST_ITEM(float, 16)
DEFINE_HOST_ITEM(double, 64)
DEFINE_HOST_ITEM(double, 32)
DEFINE_HOST_ITEM(double, 16)

static void measure_host(host_item *item, size_t real_bytes)
{
    const struct shape shape = {.width = ocl_vector_bytes() / real_bytes,
                                .chains = HOST_CHAINS,
                                .items = (size_t)omp_get_max_threads() * CPU_ITEMS};
    const cl_int *starts = random_odd_starts(DISTINCT_ITEMS * shape.width);
    cl_uint *sums = ocl_output_host(shape.items * sizeof *sums);
    /* Hidden from the compiler, which would drop a multiplication by one. */
    const volatile int one = 1;

    ocl_note("chains", "%zu of width %zu", shape.chains, shape.width);
    OCL_PIN_THREADS();
    OCL_MEASURE(.flops = operation_count(shape), .counts = what_counts) {
#pragma omp parallel for schedule(guided)
        for (size_t i = 0; i < shape.items; i++)
            sums[i] = item(starts + i % DISTINCT_ITEMS * shape.width, one);
    }

    check_sums(sums, starts, shape, floating_sum);
}

static void host_fp32(void)
{
    measure_host(OCL_WIDEST(float_item), sizeof(float));
}

static void host_fp64(void)
{
    measure_host(OCL_WIDEST(double_item), sizeof(double));
}

OCL_CASE(peak_compute, "Measures the highest rate of multiply-adds, by type and vector width.")
{
    /* By default, one type shows how the rate follows the width. */
    OCL_AXIS(kind, kinds)
        OCL_AXIS_NUMBERS(width, BEST_WIDTH, 1, 2, 4, 8, 16)
            OCL_BENCHMARK(width == BEST_WIDTH ? "{kind}" : "{kind}_v{width}",
                          .slow = width != BEST_WIDTH && kind != &kinds[0]);
    OCL_BENCHMARK("fp32_rolled", .run = rolled_fp32);
    OCL_BENCHMARK("host_fp32", .run = host_fp32, .host = true);
    OCL_BENCHMARK("host_fp64", .run = host_fp64, .host = true);
}
