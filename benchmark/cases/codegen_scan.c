/* Sums each block of a buffer, scans those sums, and scans each block from its offset. */
#include "utests/lib/codegen_sums.h"

static void codegen_scan(void)
{
    const cl_uint *tile = ocl_random_bytes(OCL_TILE_BYTES);
    const size_t n = ocl_param("n"), blocks = ocl_prepare_sums(tile, n);

    buf[2] = ocl_output_buffer(blocks * sizeof *tile);
    buf[3] = ocl_output_buffer(n * sizeof *tile);
    cl_kernel sum_blocks = ocl_sums_kernel("sum_blocks", buf[0], buf[1], n);
    cl_kernel scan_all = ocl_sums_kernel("scan_all", buf[1], buf[2], blocks);
    cl_kernel scan_blocks = ocl_sums_kernel("scan_blocks", buf[0], buf[3], n);
    OCL_ARG(3, buf[2]);

    OCL_MEASURE(.items = n, .counts = "elements; they may stay in a cache") {
        ocl_launch_groups(sum_blocks, blocks);
        ocl_launch_groups(scan_all, 1);
        ocl_launch_groups(scan_blocks, blocks);
    }

    OCL_MAP_BUFFER(3);
    const cl_uint *sums = buf_data[3];
    OCL_ASSERT_EACH_EQUAL(i, n, sums[i], i ? sums[i - 1] + tile[(i - 1) % OCL_TILE_LENGTH] : 0);
}

OCL_CASE(codegen_scan, "Computes the exclusive prefix sums of integers, in three launches.")
{
    OCL_BENCHMARK("{n}", .params = "n=4194304");
    OCL_BENCHMARK("{n}", .params = "n=67108864", .slow = true);
}
