/* Reduction and prefix sum of 32-bit integers, in local memory with a barrier at each level. */
#include "workloads/groups.h"
#include "workloads/pattern.h"

enum { GROUP_SIZE = 256, PER_ITEM = 8 };
enum { VALUES, BLOCK_SUMS, RESULT };
static const char counts[] = "elements; they may stay in a cache";

/* Builds the program for groups of locals[0], and returns how many blocks that makes. */
static size_t build_for(size_t n)
{
    ocl_require_memory(4.0 * n, 8.0 * n);
    for (locals[0] = GROUP_SIZE;; locals[0] /= 2) {
        ocl_kernel_from_file("codegen_sums.cl", "scan_blocks",
                             ocl_format("-DGROUP_SIZE=%zu -DPER_ITEM=%d", locals[0], PER_ITEM));
        if (groups_fit(locals[0]) == locals[0])
            return ocl_divide_up(n, locals[0] * PER_ITEM);
    }
}

static cl_kernel sum_kernel(const char *name, cl_mem in, cl_mem out, cl_ulong count)
{
    ocl_kernel(name);
    ocl_require_group_size(locals[0]);
    OCL_ARG(0, in);
    OCL_ARG(1, out);
    OCL_ARG(2, count);
    return kernel;
}

static void launch_groups(cl_kernel launched, size_t groups)
{
    ocl_launch(launched, 1, &(size_t){groups * locals[0]}, locals);
}

/* Both jobs begin by summing each block. Returns the kernel for that. */
static cl_kernel prepare_block_sums(const cl_uint *tile, size_t n, size_t blocks)
{
    buf[VALUES] = pattern_buffer(tile, n * sizeof *tile);
    buf[BLOCK_SUMS] = ocl_output_buffer(blocks * sizeof *tile);
    return sum_kernel("sum_blocks", buf[VALUES], buf[BLOCK_SUMS], n);
}

static void codegen_reduction(void)
{
    const size_t n = ocl_param("n"), blocks = build_for(n);
    const cl_uint *tile = ocl_random_bytes(TILE_BYTES);
    cl_kernel sum_blocks = prepare_block_sums(tile, n, blocks);
    cl_uint expected = 0;

    buf[RESULT] = ocl_output_buffer(sizeof expected);
    cl_kernel sum_all = sum_kernel("sum_all", buf[BLOCK_SUMS], buf[RESULT], blocks);

    OCL_MEASURE(.items = n, .bytes = 4.0 * n, .counts = counts) {
        launch_groups(sum_blocks, blocks);
        launch_groups(sum_all, 1);
    }

    for (size_t i = 0; i < TILE_LENGTH; i++)
        expected += tile[i] * (n / TILE_LENGTH + (i < n % TILE_LENGTH));
    OCL_ASSERT_EQUAL(*(const cl_uint *)ocl_read(buf[RESULT]), expected);
}

OCL_CASE(codegen_reduction, "Sums integers by a tree in local memory.")
{
    OCL_BENCHMARK("{n}", .params = "n=4194304");
    OCL_BENCHMARK("{n}", .params = "n=67108864", .slow = true);
}

static void codegen_scan(void)
{
    const size_t n = ocl_param("n"), blocks = build_for(n);
    const cl_uint *tile = ocl_random_bytes(TILE_BYTES);
    cl_kernel sum_blocks = prepare_block_sums(tile, n, blocks);
    cl_mem offsets = ocl_output_buffer(blocks * sizeof *tile);
    cl_kernel scan_all = sum_kernel("scan_all", buf[BLOCK_SUMS], offsets, blocks);

    buf[RESULT] = ocl_output_buffer(n * sizeof *tile);
    cl_kernel scan_blocks = sum_kernel("scan_blocks", buf[VALUES], buf[RESULT], n);
    OCL_ARG(3, offsets);

    OCL_MEASURE(.items = n, .counts = counts) {
        launch_groups(sum_blocks, blocks);
        launch_groups(scan_all, 1);
        launch_groups(scan_blocks, blocks);
    }

    OCL_MAP_BUFFER(RESULT);
    const cl_uint *sums = buf_data[RESULT];
    OCL_ASSERT_EACH_EQUAL(i, n, sums[i], i ? sums[i - 1] + tile[(i - 1) % TILE_LENGTH] : 0);
}

OCL_CASE(codegen_scan, "Computes the exclusive prefix sums of integers, in three launches.")
{
    OCL_BENCHMARK("{n}", .params = "n=4194304");
    OCL_BENCHMARK("{n}", .params = "n=67108864", .slow = true);
}
