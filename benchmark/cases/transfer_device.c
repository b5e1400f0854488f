/* Copies and fills of buffers, which never involve the host's memory. */
#include "transfer.h"

static void transfer_copy(void)
{
    const bool rectangle = ocl_axis(0);
    const struct pattern_rows rows = transfer_rows(rectangle);
    const size_t origin[3] = {0}, region[3] = {rows.bytes, rows.count, 1};
    const size_t bytes = rows.bytes * rows.count;
    const void *tile = ocl_random_bytes(TILE_BYTES);

    buf[0] = pattern_buffer(tile, rows.pitch * rows.count);
    buf[1] = ocl_output_buffer(bytes);

    OCL_MEASURE(.bytes = bytes, .counts = transfer_counts(bytes)) {
        if (rectangle)
            OCL_CALL(clEnqueueCopyBufferRect, queue, buf[0], buf[1], origin, origin, region,
                     rows.pitch, 0, rows.bytes, 0, 0, NULL, NULL);
        else
            OCL_CALL(clEnqueueCopyBuffer, queue, buf[0], buf[1], 0, 0, bytes, 0, NULL, NULL);
    }

    pattern_assert_buffer(buf[1], tile, rows);
}

OCL_CASE(transfer_copy, "Copies one buffer to another, whole and as a rectangle.")
{
    transfer_declare((struct ocl_variant){"whole", .axes = {false}},
                     AT_4_KIB | AT_256_KIB | AT_16_MIB | AT_256_MIB);
    transfer_declare((struct ocl_variant){"rect", .axes = {true}}, AT_4_KIB | AT_16_MIB);
}

static void transfer_fill(void)
{
    struct pattern_rows rows = transfer_rows(false);
    const size_t bytes = rows.bytes * rows.count, value_bytes = ocl_axis(0);
    uint8_t *tile = ocl_alloc(TILE_BYTES);

    for (size_t i = 0; i < TILE_BYTES; i++)
        tile[i] = i < value_bytes ? 1 + ocl_random_below(OCL_POISON - 1) : tile[i - value_bytes];
    buf[0] = ocl_output_buffer(bytes);

    OCL_MEASURE(.bytes = bytes, .counts = transfer_counts(bytes)) {
        OCL_CALL(clEnqueueFillBuffer, queue, buf[0], tile, value_bytes, 0, bytes, 0, NULL, NULL);
    }

    rows.pitch = 0; /* every row is like the first */
    pattern_assert_buffer(buf[0], tile, rows);
}

OCL_CASE(transfer_fill, "Fills a buffer with a value of 1, 4 or 64 bytes.")
{
    transfer_declare((struct ocl_variant){"uchar", .axes = {sizeof(cl_uchar)}}, AT_16_MIB);
    transfer_declare((struct ocl_variant){"uint", .axes = {sizeof(cl_uint)}}, AT_4_KIB | AT_16_MIB);
    transfer_declare((struct ocl_variant){"uint16", .axes = {sizeof(cl_uint16)}}, AT_16_MIB);
}
