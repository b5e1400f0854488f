/* Maps and unmaps a whole buffer. Where memory is shared nothing moves, so the figure is a time. */
#include "transfer.h"

static cl_uint *map(size_t bytes, cl_map_flags flags)
{
    void *mapped;

    OCL_CALL2(clEnqueueMapBuffer, mapped, queue, buf[0], CL_TRUE, flags, 0, bytes, 0, NULL, NULL);
    return mapped;
}

static void unmap(void *mapped)
{
    OCL_CALL(clEnqueueUnmapMemObject, queue, buf[0], mapped, 0, NULL, NULL);
}

static void transfer_map(void)
{
    const struct pattern_rows rows = transfer_rows(false);
    const size_t bytes = rows.bytes * rows.count;
    const cl_uint *tile = ocl_random_bytes(TILE_BYTES);
    cl_uint round = 0, *words;

    buf[0] = transfer_buffer(ocl_axis(0), bytes);
    words = map(bytes, CL_MAP_WRITE_INVALIDATE_REGION);
    pattern_fill(words, tile, bytes);
    words[1] = round;
    unmap(words);

    OCL_MEASURE(.counts = "a map for reading and writing, and its unmap") {
        /* Both sides change the buffer in each round, so that neither call may be left idle. */
        OCL_UNTIMED() {
            OCL_CALL(clEnqueueCopyBuffer, queue, buf[0], buf[0], sizeof *words, 0, sizeof *words, 0,
                     NULL, NULL);
        }
        OCL_PHASE("map") {
            words = map(bytes, CL_MAP_READ | CL_MAP_WRITE);
        }
        OCL_ASSERT_EQUAL(words[0], round);
        words[1] = ++round;
        OCL_PHASE("unmap") {
            unmap(words);
        }
    }

    OCL_CALL(clEnqueueWriteBuffer, queue, buf[0], CL_TRUE, 0, 2 * sizeof *tile, tile, 0, NULL,
             NULL);
    pattern_assert_buffer(buf[0], tile, rows);
}

OCL_CASE(transfer_map, "Maps and unmaps a plain, a use-host and an alloc-host buffer.")
{
    transfer_declare((struct ocl_variant){"plain", .axes = {PAGEABLE}}, AT_4_KIB | AT_16_MIB);
    transfer_declare((struct ocl_variant){"use_host", .axes = {USE_HOST}}, AT_16_MIB);
    transfer_declare((struct ocl_variant){"alloc_host", .axes = {ALLOC_HOST}}, AT_16_MIB);
}
