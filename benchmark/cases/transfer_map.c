/* Maps and unmaps a whole buffer. Where memory is shared nothing moves, so the figure is a time. */
#include "utests/lib/transfer.h"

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
    const struct ocl_transfer transfer = ocl_transfer();
    const size_t bytes = transfer.bytes;
    const cl_uint *tile = transfer.tile;
    cl_uint round = 0, *words;

    buf[0] = ocl_transfer_buffer(transfer.way, bytes);
    words = map(bytes, CL_MAP_WRITE_INVALIDATE_REGION);
    ocl_fill_pattern(words, tile, bytes);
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
    ocl_assert_pattern_buffer(buf[0], tile, transfer.rows);
}

static const struct ocl_transfer_way ways[] = {
    {"plain", .default_sizes = OCL_AT_4_KIB | OCL_AT_16_MIB},
    {"use_host", OCL_AT_16_MIB, .host_memory = CL_MEM_USE_HOST_PTR},
    {"alloc_host", OCL_AT_16_MIB, .host_memory = CL_MEM_ALLOC_HOST_PTR},
};

OCL_CASE(transfer_map, "Maps and unmaps a plain, a use-host and an alloc-host buffer.")
{
    ocl_declare_transfers(ways, OCL_COUNT(ways));
}
