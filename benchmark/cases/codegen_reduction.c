/* Sums each block of a buffer, and then the blocks' sums. */
#include "utests/lib/codegen_sums.h"

static void codegen_reduction(void)
{
    const cl_uint *tile = ocl_random_bytes(OCL_TILE_BYTES);
    const size_t n = ocl_param("n"), blocks = ocl_prepare_sums(tile, n);
    cl_uint expected = 0;

    buf[2] = ocl_output_buffer(sizeof expected);
    cl_kernel sum_blocks = ocl_sums_kernel("sum_blocks", buf[0], buf[1], n);
    cl_kernel sum_all = ocl_sums_kernel("sum_all", buf[1], buf[2], blocks);

    OCL_MEASURE(.items = n, .bytes = 4.0 * n, .counts = "elements; they may stay in a cache") {
        ocl_launch_groups(sum_blocks, blocks);
        ocl_launch_groups(sum_all, 1);
    }

    for (size_t i = 0; i < OCL_TILE_LENGTH; i++)
        expected += tile[i] * (n / OCL_TILE_LENGTH + (i < n % OCL_TILE_LENGTH));
    OCL_ASSERT_EQUAL(*(const cl_uint *)ocl_read(buf[2]), expected);
}

OCL_CASE(codegen_reduction, "Sums integers by a tree in local memory.")
{
    OCL_BENCHMARK("{n}", .params = "n=4194304");
    OCL_BENCHMARK("{n}", .params = "n=67108864", .slow = true);
}
