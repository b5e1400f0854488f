/* Copies a buffer on the device, which never involves the host's memory. */
#include "utests/lib/transfer.h"

static void transfer_copy(void)
{
    const struct ocl_transfer copy = ocl_transfer();

    buf[0] = ocl_pattern_buffer(copy.tile, copy.source_bytes);
    buf[1] = ocl_output_buffer(copy.bytes);

    OCL_MEASURE(.bytes = copy.bytes, .counts = ocl_transfer_counts(copy.bytes)) {
        if (copy.way->rectangle)
            OCL_CALL(clEnqueueCopyBufferRect, queue, buf[0], buf[1], copy.origin, copy.origin,
                     copy.region, copy.rows.pitch, 0, copy.rows.bytes, 0, 0, NULL, NULL);
        else
            OCL_CALL(clEnqueueCopyBuffer, queue, buf[0], buf[1], 0, 0, copy.bytes, 0, NULL, NULL);
    }

    ocl_assert_pattern_buffer(buf[1], copy.tile, copy.rows);
}

static const struct ocl_transfer_way ways[] = {
    {"whole", .default_sizes = OCL_AT_ALL_SIZES},
    {"rect", OCL_AT_4_KIB | OCL_AT_16_MIB, .rectangle = true},
};

OCL_CASE(transfer_copy, "Copies one buffer to another, whole and as a rectangle.")
{
    ocl_declare_transfers(ways, OCL_COUNT(ways));
}
