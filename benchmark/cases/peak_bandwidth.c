/* The highest rate at which kernels move data, in each kind of memory. */
#include "utests/lib/groups.h"
#include "utests/lib/native.h"
#include "utests/lib/pattern.h"

#include <omp.h>
#include <unistd.h>

enum { MIB = 1024 * 1024, ROW_BYTES = 4096 };

/* A work-item moves `vectors` vectors of `width` words. A CPU thread wants them consecutive; a GPU
 * wants them a group's size apart, so that neighbouring work-items touch neighbouring vectors. */
struct shape {
    size_t width, vectors, group, step;
    bool streaming; /* stores bypass the cache */
};

static size_t gpu_group(void)
{
    return ocl_min(256, ocl_device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE));
}

/* A CPU's groups hold one work-item, or its compiler may turn the loads of several into gathers.
 * One that has no vectors in a work-item runs them side by side instead, in small groups. */
static struct shape choose_shape(size_t gpu_vectors)
{
    if (!ocl_is_cpu())
        return (struct shape){4, gpu_vectors, gpu_group(), gpu_group(), false};
    if (ocl_device_number(CL_DEVICE_NATIVE_VECTOR_WIDTH_INT) > 1)
        return (struct shape){16, 256, 1, 1, true};
    return (struct shape){4, 16, 32, 32, true};
}

static void create_kernel(const char *name, struct shape shape)
{
    ocl_kernel_from_file(
        "peak_bandwidth.cl", name,
        ocl_format("-DWIDTH=%zu -DVECTORS=%zu -DSTEP=%zu -DSTREAMING=%d -DTILE_LENGTH=%d",
                   shape.width, shape.vectors, shape.step, shape.streaming, OCL_TILE_LENGTH));
    ocl_require_group_size(shape.group);
    locals[0] = shape.group;
}

/* Far more than a CPU's last cache; on a GPU, enough to hide the gap between two launches. */
enum { CPU_FOOTPRINT_MIB = 256, GPU_FOOTPRINT_MIB = 2048 };

static size_t beyond_cache(size_t least_mib, double cache_bytes)
{
    size_t bytes = least_mib * MIB;

    while (bytes < 4 * cache_bytes)
        bytes *= 2;
    return bytes;
}

static size_t footprint(void)
{
    size_t bytes = beyond_cache(ocl_is_cpu() ? CPU_FOOTPRINT_MIB : GPU_FOOTPRINT_MIB,
                                ocl_device_number(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE));

    while (bytes > ocl_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE) ||
           bytes > ocl_device_number(CL_DEVICE_GLOBAL_MEM_SIZE) / 2)
        bytes /= 2;
    ocl_note("footprint", "%zu MiB", bytes / MIB);
    return bytes;
}

static size_t items_for(size_t bytes, struct shape shape)
{
    return bytes / (sizeof(cl_uint) * shape.width * shape.vectors);
}

static cl_uint sum_words(const cl_uint *words, size_t count)
{
    cl_uint sum = 0;

    for (size_t i = 0; i < count; i++)
        sum += words[i];
    return sum;
}

static cl_uint pattern_sum(const cl_uint *tile, size_t bytes)
{
    return bytes / OCL_TILE_BYTES * sum_words(tile, OCL_TILE_LENGTH) +
           sum_words(tile, bytes % OCL_TILE_BYTES / sizeof *tile);
}

/* Each work-item writes the sum of what it read, and the sums add up to that of the whole input. */
static void measure_reads(int dimensions, size_t bytes, size_t items, cl_uint expected_total)
{
    const size_t sum_bytes = items * sizeof(cl_uint);

    buf[1] = ocl_output_buffer(sum_bytes);
    OCL_ARGS(buf[0], buf[1]);

    OCL_MEASURE(.bytes = bytes + sum_bytes,
                .counts = "bytes read, and a word written by each item") {
        OCL_NDRANGE(dimensions);
    }

    OCL_ASSERT_EQUAL(sum_words(ocl_read(buf[1]), items), expected_total);
}

static void global_read(void)
{
    const struct shape shape = choose_shape(128);
    const size_t bytes = footprint();
    const cl_uint *tile = ocl_random_bytes(OCL_TILE_BYTES);

    create_kernel("global_read", shape);
    buf[0] = ocl_pattern_buffer(tile, bytes);
    globals[0] = items_for(bytes, shape);
    measure_reads(1, bytes, globals[0], pattern_sum(tile, bytes));
}

static struct ocl_rows whole_rows(size_t bytes)
{
    return (struct ocl_rows){ROW_BYTES, bytes / ROW_BYTES, ROW_BYTES};
}

static void global_write(void)
{
    const struct shape shape = choose_shape(1);
    const size_t bytes = footprint();
    cl_uint *tile = ocl_alloc(OCL_TILE_BYTES);

    for (cl_uint i = 0; i < OCL_TILE_LENGTH; i++)
        tile[i] = i;
    create_kernel("global_write", shape);
    buf[0] = ocl_output_buffer(bytes);
    OCL_ARGS(buf[0]);
    globals[0] = items_for(bytes, shape);

    OCL_MEASURE(.bytes = bytes, .counts = "bytes written") {
        OCL_NDRANGE(1);
    }

    ocl_assert_pattern_buffer(buf[0], tile, whole_rows(bytes));
}

static void measure_copy(struct shape shape, size_t bytes, const char *counts)
{
    const void *tile = ocl_random_bytes(OCL_TILE_BYTES);

    create_kernel("global_copy", shape);
    buf[0] = ocl_pattern_buffer(tile, bytes);
    buf[1] = ocl_output_buffer(bytes);
    OCL_ARGS(buf[0], buf[1]);
    globals[0] = items_for(bytes, shape);

    OCL_MEASURE(.bytes = 2.0 * bytes, .counts = counts) {
        OCL_NDRANGE(1);
    }

    ocl_assert_pattern_buffer(buf[1], tile, whole_rows(bytes));
}

static const char copy_counts[] = "bytes read plus bytes written";

static void global_copy(void)
{
    measure_copy(choose_shape(1), footprint() / 2, copy_counts);
}

static const char cached_counts[] =
    "bytes read plus bytes written, of 4 MiB that may stay in a cache";

/* The bound for jobs of a few megabytes, which never reach the memory of most devices. */
static void cached_copy(void)
{
    struct shape shape = choose_shape(1);

    shape.streaming = false;
    measure_copy(shape, 4 * MIB, cached_counts);
}

/* The shape that the ceilings avoid: a compiler that vectorises across a group may spoil it. */
static void grouped_copy(void)
{
    measure_copy((struct shape){16, 64, 16, 1, false}, 4 * MIB, cached_counts);
}

/* Each thread makes one long copy, for which the C library bypasses the cache. */
static void host_copy(void)
{
    const size_t bytes = beyond_cache(CPU_FOOTPRINT_MIB, sysconf(_SC_LEVEL3_CACHE_SIZE)) / 2;
    const size_t share = ocl_round_up(ocl_divide_up(bytes, omp_get_max_threads()), ROW_BYTES);
    const void *tile = ocl_random_bytes(OCL_TILE_BYTES);
    const char *from = ocl_pattern_memory(tile, bytes);
    char *to = ocl_output_host(bytes);

    OCL_PIN_THREADS();

    OCL_MEASURE(.bytes = 2.0 * bytes, .counts = copy_counts) {
#pragma omp parallel for
        for (size_t at = 0; at < bytes; at += share)
            memcpy(to + at, from + at, ocl_min(share, bytes - at));
    }

    ocl_assert_pattern_memory(to, tile, whole_rows(bytes));
}

/* The image repeats a strip, so that no buffer of its size is needed to fill it. */
static void image(void)
{
    enum { WIDTH = 8192, MAX_HEIGHT = 8192, STRIP_ROWS = 16, GROUP_SIDE = 16 };
    const struct shape shape = {4, 64, GROUP_SIDE, ocl_is_cpu() ? 1 : GROUP_SIDE, false};
    const size_t row_bytes = WIDTH * sizeof(cl_uint4), strip_bytes = STRIP_ROWS * row_bytes;
    const size_t height = ocl_min(footprint() / row_bytes, MAX_HEIGHT);
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT32};
    const cl_uint *tile = ocl_random_bytes(OCL_TILE_BYTES);

    buf[0] = ocl_image_2d(CL_MEM_READ_ONLY, format, WIDTH, height, NULL);
    buf[2] = ocl_pattern_buffer(tile, strip_bytes);
    for (size_t y = 0; y < height; y += STRIP_ROWS) {
        const size_t origin[3] = {0, y, 0}, region[3] = {WIDTH, STRIP_ROWS, 1};
        OCL_CALL(clEnqueueCopyBufferToImage, queue, buf[2], buf[0], 0, origin, region, 0, NULL,
                 NULL);
    }
    create_kernel("image_read", shape);
    ocl_cover(WIDTH / shape.vectors, height, GROUP_SIDE, GROUP_SIDE);
    measure_reads(2, height * row_bytes, globals[0] * globals[1],
                  height / STRIP_ROWS * pattern_sum(tile, strip_bytes));
}

/* A work-item reads runs of RUN vectors from a table of 16 KiB. */
enum { TABLE_BYTES = 16384, RUN = 16, ROUNDS = 256, ROUND_STRIDE = 24 };

static cl_uint table_sum(const cl_uint *table, struct shape shape, size_t first)
{
    const size_t starts = TABLE_BYTES / sizeof *table / shape.width / 2;
    cl_uint sum = 0;

    for (size_t round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < RUN; i++) {
            const size_t at = (first + round * ROUND_STRIDE) % starts + i * shape.step;
            sum += sum_words(table + at * shape.width, shape.width);
        }
    return sum;
}

/* Neighbouring work-items start `spread` vectors apart. */
static void measure_table(const char *name, cl_uint spread, const char *counts)
{
    const struct shape shape = ocl_is_cpu() ? (struct shape){16, RUN, 16, 1, false}
                                            : (struct shape){4, RUN, gpu_group(), 32, false};
    const cl_uint *table = ocl_random_bytes(TABLE_BYTES);
    const size_t items = shape.group * (ocl_is_cpu() ? 256 : 4096);
    cl_uint *expected = ocl_alloc(shape.group * sizeof *expected);

    ocl_require_local_memory(TABLE_BYTES);
    if (ocl_device_number(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE) < TABLE_BYTES)
        ocl_skip("the device's constant buffers are smaller than the table");
    create_kernel(name, shape);
    buf[0] = ocl_input_buffer(table, TABLE_BYTES);
    buf[1] = ocl_output_buffer(items * sizeof(cl_uint));
    OCL_ARGS(buf[0], buf[1], spread, (cl_uint){ROUNDS}, (cl_uint){ROUND_STRIDE});
    globals[0] = items;

    OCL_MEASURE(.bytes = 1.0 * items * ROUNDS * RUN * shape.width * sizeof *table,
                .counts = counts) {
        OCL_NDRANGE(1);
    }

    for (size_t i = 0; i < shape.group; i++)
        expected[i] = i + table_sum(table, shape, i * spread);
    const cl_uint *sums = ocl_read(buf[1]);
    OCL_ASSERT_EACH_EQUAL(i, items, sums[i], expected[i % shape.group]);
}

static void local(void)
{
    measure_table("local_read", 1, "bytes read from a table of 16 KiB, which fits a CPU's cache");
}

/* A GPU's constant memory is built to broadcast. A CPU's compiler would merge equal reads. */
static void constant(void)
{
    measure_table("constant_read", ocl_is_cpu(),
                  "bytes read from a cached table of 16 KiB; on a GPU, a broadcast counts for "
                  "each work-item");
}

OCL_NAMED_CASE(peak_bandwidth, "peak_bandwidth", global_read,
               "Measures the highest bandwidth of global, local, constant and image memory.")
{
    OCL_BENCHMARK("global_read", .run = global_read);
    OCL_BENCHMARK("global_write", .run = global_write);
    OCL_BENCHMARK("global_copy", .run = global_copy);
    OCL_BENCHMARK("cached_copy", .run = cached_copy);
    OCL_BENCHMARK("grouped_copy", .run = grouped_copy, .slow = true);
    OCL_BENCHMARK("local", .run = local);
    OCL_BENCHMARK("constant", .run = constant);
    OCL_BENCHMARK("image", .run = image);
    OCL_BENCHMARK("host_copy", .run = host_copy, .host = true, .slow = true);
}
