/* Blocking writes and reads of a buffer, from and to each kind of host memory. */
#include "transfer.h"

enum { MEMORY, IS_RECTANGLE };
static const size_t origin[3] = {0};

/* Mapping a buffer is how a program gets memory that the driver has pinned. */
static void *host_memory(size_t bytes)
{
    if (ocl_axis(MEMORY) == PAGEABLE)
        return ocl_alloc(bytes);
    buf[1] = transfer_buffer(ocl_axis(MEMORY), bytes);
    OCL_MAP_BUFFER(1);
    return buf_data[1];
}

static void transfer_write(void)
{
    const struct pattern_rows rows = transfer_rows(ocl_axis(IS_RECTANGLE));
    const size_t region[3] = {rows.bytes, rows.count, 1}, bytes = rows.bytes * rows.count;
    const void *tile = ocl_random_bytes(TILE_BYTES);
    void *host = host_memory(rows.pitch * rows.count);

    pattern_fill(host, tile, rows.pitch * rows.count);
    buf[0] = ocl_output_buffer(bytes);

    OCL_MEASURE(.bytes = bytes, .counts = transfer_counts(bytes)) {
        if (ocl_axis(IS_RECTANGLE))
            OCL_CALL(clEnqueueWriteBufferRect, queue, buf[0], CL_TRUE, origin, origin, region,
                     rows.bytes, 0, rows.pitch, 0, host, 0, NULL, NULL);
        else
            OCL_CALL(clEnqueueWriteBuffer, queue, buf[0], CL_TRUE, 0, bytes, host, 0, NULL, NULL);
    }

    pattern_assert_buffer(buf[0], tile, rows);
}

static void transfer_read(void)
{
    const struct pattern_rows rows = transfer_rows(ocl_axis(IS_RECTANGLE));
    const size_t region[3] = {rows.bytes, rows.count, 1}, bytes = rows.bytes * rows.count;
    const void *tile = ocl_random_bytes(TILE_BYTES);
    void *host = ocl_output_memory(host_memory(bytes), bytes);

    buf[0] = pattern_buffer(tile, rows.pitch * rows.count);

    OCL_MEASURE(.bytes = bytes, .counts = transfer_counts(bytes)) {
        if (ocl_axis(IS_RECTANGLE))
            OCL_CALL(clEnqueueReadBufferRect, queue, buf[0], CL_TRUE, origin, origin, region,
                     rows.pitch, 0, rows.bytes, 0, host, 0, NULL, NULL);
        else
            OCL_CALL(clEnqueueReadBuffer, queue, buf[0], CL_TRUE, 0, bytes, host, 0, NULL, NULL);
    }

    pattern_assert_host(host, tile, rows);
}

static void declare_variants(void)
{
    transfer_declare((struct ocl_variant){"pageable", .axes = {PAGEABLE}},
                     AT_4_KIB | AT_256_KIB | AT_16_MIB | AT_256_MIB);
    transfer_declare((struct ocl_variant){"use_host", .axes = {USE_HOST}}, AT_16_MIB);
    transfer_declare((struct ocl_variant){"alloc_host", .axes = {ALLOC_HOST}},
                     AT_4_KIB | AT_16_MIB);
    transfer_declare((struct ocl_variant){"rect", .axes = {PAGEABLE, true}}, AT_16_MIB);
}

OCL_CASE(transfer_write, "Writes a buffer from pageable, use-host and alloc-host memory.")
{
    declare_variants();
}

OCL_CASE(transfer_read, "Reads a buffer into pageable, use-host and alloc-host memory.")
{
    declare_variants();
}
