/* The multiply-add ceilings of the device and of the host, which bound the compute benchmarks. */
#include "utests/utest_helper.h"
#include "workloads/host_threads.h"
#include "workloads/host_vectors.h"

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
enum { MAX_WIDTH = 16, BEST_WIDTH = 0 };
enum { WIDTH_AXIS, ROLLED_AXIS };

struct number_type {
    const char *name, *scalar;
    cl_device_info native_width;
    const char *extension;
    bool is_integer;
    int gpu_width; /* GPUs pack two halves in a register */
};

static const struct number_type types[] = {
    {"fp32", "float", CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, NULL, false, 1},
    {"fp64", "double", CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, "cl_khr_fp64", false, 1},
    {"fp16", "half", CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, "cl_khr_fp16", false, 2},
    {"int32", "uint", CL_DEVICE_NATIVE_VECTOR_WIDTH_INT, NULL, true, 1},
};

struct shape {
    size_t width, chains, unroll, items, group;
};

/* Vectors wider than the hardware's are several chains in one, so there are fewer of them. */
static struct shape choose_shape(const struct number_type *type, size_t width)
{
    const size_t units = ocl_device_number(CL_DEVICE_MAX_COMPUTE_UNITS);
    const size_t reported = ocl_max(ocl_device_number(type->native_width), 1);
    const size_t native = ocl_min(ocl_max(reported, type->gpu_width), MAX_WIDTH);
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

static void build_kernel(const struct number_type *type, struct shape shape)
{
    ocl_kernel_from_file("peak_compute.cl", "peak_compute",
                         ocl_format("-DSCALAR=%s -DIS_INTEGER=%d -DWIDTH=%zu -DCHAINS=%zu "
                                    "-DUNROLL=%zu -DDISTINCT_ITEMS=%d",
                                    type->scalar, type->is_integer, shape.width, shape.chains,
                                    shape.unroll, DISTINCT_ITEMS));
    ocl_require_group_size(shape.group);
    ocl_note("chains", "%zu of width %zu", shape.chains, shape.width);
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

static void peak_compute(void)
{
    const struct number_type *type = ocl_data();
    if (type->extension)
        ocl_require_extension(type->extension);
    struct shape shape = choose_shape(type, ocl_axis(WIDTH_AXIS));
    if (ocl_axis(ROLLED_AXIS))
        shape.unroll = 1;
    const cl_int *starts = random_odd_starts(DISTINCT_ITEMS * shape.width);
    const cl_int operand = type->is_integer ? INTEGER_ADDEND : 1, steps = STEPS;
    const double count = operation_count(shape);

    build_kernel(type, shape);
    buf[0] = ocl_input_buffer(starts, DISTINCT_ITEMS * shape.width * sizeof *starts);
    buf[1] = ocl_output_buffer(shape.items * sizeof(cl_uint));
    OCL_ARG(0, buf[0]);
    OCL_ARG(1, buf[1]);
    OCL_ARG(2, operand);
    OCL_ARG(3, steps);
    globals[0] = shape.items;
    locals[0] = shape.group;

    OCL_MEASURE(.flops = type->is_integer ? 0 : count, .operations = type->is_integer ? count : 0,
                .counts = what_counts) {
        OCL_NDRANGE(1);
    }

    check_sums(ocl_read(buf[1]), starts, shape, type->is_integer ? integer_sum : floating_sum);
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
    HOST_TARGET_##bytes static cl_uint real##_item_##bytes(const cl_int *starts, int operand)      \
    {                                                                                              \
        enum { WIDTH = bytes / sizeof(real) };                                                     \
        real start __attribute__((vector_size(bytes))) = {0};                                      \
        __typeof__(start) x[HOST_CHAINS], total = {0};                                             \
        for (int lane = 0; lane < WIDTH; lane++)                                                   \
            start[lane] = starts[lane];                                                            \
        HOST_UNROLL()                                                                              \
        for (int i = 0; i < HOST_CHAINS; i++)                                                      \
            x[i] = start + (real)(2 * i);                                                          \
        for (int step = 0; step < STEPS; step++) {                                                 \
            HOST_UNROLL()                                                                          \
            for (int i = 0; i < HOST_CHAINS; i++)                                                  \
                x[i] = x[i] * (real)operand + (real)operand;                                       \
        }                                                                                          \
        HOST_UNROLL()                                                                              \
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
    const struct shape shape = {.width = host_vector_bytes() / real_bytes,
                                .chains = HOST_CHAINS,
                                .items = (size_t)omp_get_max_threads() * CPU_ITEMS};
    const cl_int *starts = random_odd_starts(DISTINCT_ITEMS * shape.width);
    cl_uint *sums = ocl_output_host(shape.items * sizeof *sums);
    /* Hidden from the compiler, which would drop a multiplication by one. */
    const volatile int one = 1;

    ocl_note("chains", "%zu of width %zu", shape.chains, shape.width);
    host_pin_threads();
    OCL_MEASURE(.flops = operation_count(shape), .counts = what_counts) {
#pragma omp parallel for schedule(guided)
        for (size_t i = 0; i < shape.items; i++)
            sums[i] = item(starts + i % DISTINCT_ITEMS * shape.width, one);
    }

    check_sums(sums, starts, shape, floating_sum);
}

static void host_fp32(void)
{
    measure_host(HOST_WIDEST(float_item), sizeof(float));
}

static void host_fp64(void)
{
    measure_host(HOST_WIDEST(double_item), sizeof(double));
}

OCL_CASE(peak_compute, "Measures the highest rate of multiply-adds, by type and vector width.")
{
    for (const struct number_type *type = types; type < types + OCL_COUNT(types); type++) {
        OCL_BENCHMARK(type->name, .data = type, .axes = {BEST_WIDTH});
        /* By default, one type shows how the rate follows the width. */
        for (int width = 1; width <= MAX_WIDTH; width *= 2)
            OCL_BENCHMARK(ocl_format("%s_v%d", type->name, width), .data = type, .axes = {width},
                          .slow = type != types);
    }
    /* The loop as most people write it, which a compiler may swap with its loop over work-items. */
    OCL_BENCHMARK("fp32_rolled", .data = &types[0], .axes = {BEST_WIDTH, true});
    OCL_BENCHMARK("host_fp32", .run = host_fp32, .host = true);
    OCL_BENCHMARK("host_fp64", .run = host_fp64, .host = true);
}
