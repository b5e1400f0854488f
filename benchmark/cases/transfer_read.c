/* Blocking reads of a buffer, into each kind of host memory. */
#include "utests/lib/transfer.h"

static void transfer_read(void)
{
    const struct ocl_transfer down = ocl_transfer();
    void *host = ocl_output_memory(ocl_transfer_memory(down.way, down.bytes), down.bytes);

    buf[0] = ocl_pattern_buffer(down.tile, down.source_bytes);

    OCL_MEASURE(.bytes = down.bytes, .counts = ocl_transfer_counts(down.bytes)) {
        if (down.way->rectangle)
            OCL_CALL(clEnqueueReadBufferRect, queue, buf[0], CL_TRUE, down.origin, down.origin,
                     down.region, down.rows.pitch, 0, down.rows.bytes, 0, host, 0, NULL, NULL);
        else
            OCL_CALL(clEnqueueReadBuffer, queue, buf[0], CL_TRUE, 0, down.bytes, host, 0, NULL,
                     NULL);
    }

    ocl_assert_pattern_memory(host, down.tile, down.rows);
}

OCL_CASE(transfer_read, "Reads a buffer into pageable, use-host and alloc-host memory.")
{
    ocl_declare_host_transfers();
}
