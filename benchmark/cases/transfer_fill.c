/* Fills a buffer on the device, which never involves the host's memory. */
#include "utests/lib/transfer.h"

static void transfer_fill(void)
{
    struct ocl_transfer fill = ocl_transfer();
    const size_t size = fill.way->value_bytes;
    uint8_t *row = fill.tile;

    for (size_t i = 0; i < fill.rows.bytes; i++)
        row[i] = i < size ? 1 + ocl_random_below(OCL_POISON - 1) : row[i - size];
    buf[0] = ocl_output_buffer(fill.bytes);

    OCL_MEASURE(.bytes = fill.bytes, .counts = ocl_transfer_counts(fill.bytes)) {
        OCL_CALL(clEnqueueFillBuffer, queue, buf[0], row, size, 0, fill.bytes, 0, NULL, NULL);
    }

    fill.rows.pitch = 0; /* every row is like the first */
    ocl_assert_pattern_buffer(buf[0], row, fill.rows);
}

static const struct ocl_transfer_way ways[] = {
    {"uchar", OCL_AT_16_MIB, .value_bytes = sizeof(cl_uchar)},
    {"uint", OCL_AT_4_KIB | OCL_AT_16_MIB, .value_bytes = sizeof(cl_uint)},
    {"uint16", OCL_AT_16_MIB, .value_bytes = sizeof(cl_uint16)},
};

OCL_CASE(transfer_fill, "Fills a buffer with a value of 1, 4 or 64 bytes.")
{
    ocl_declare_transfers(ways, OCL_COUNT(ways));
}
