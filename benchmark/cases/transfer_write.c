/* Blocking writes of a buffer, from each kind of host memory. */
#include "utests/lib/transfer.h"

static void transfer_write(void)
{
    const struct ocl_transfer up = ocl_transfer();
    void *host = ocl_transfer_memory(up.way, up.source_bytes);

    ocl_fill_pattern(host, up.tile, up.source_bytes);
    buf[0] = ocl_output_buffer(up.bytes);

    OCL_MEASURE(.bytes = up.bytes, .counts = ocl_transfer_counts(up.bytes)) {
        if (up.way->rectangle)
            OCL_CALL(clEnqueueWriteBufferRect, queue, buf[0], CL_TRUE, up.origin, up.origin,
                     up.region, up.rows.bytes, 0, up.rows.pitch, 0, host, 0, NULL, NULL);
        else
            OCL_CALL(clEnqueueWriteBuffer, queue, buf[0], CL_TRUE, 0, up.bytes, host, 0, NULL,
                     NULL);
    }

    ocl_assert_pattern_buffer(buf[0], up.tile, up.rows);
}

OCL_CASE(transfer_write, "Writes a buffer from pageable, use-host and alloc-host memory.")
{
    ocl_declare_host_transfers();
}
