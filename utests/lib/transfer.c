#include "transfer.h"

enum { KIB = 1024, ROW_PADDING = 64, LARGEST_CACHE = 128 * KIB * KIB };

void ocl_declare_transfers(const struct ocl_transfer_way *ways, size_t count)
{
    static const char *const sizes[] = {"kib=4", "kib=256", "kib=16384", "kib=262144"};

    for (const struct ocl_transfer_way *way = ways; way < ways + count; way++)
        for (size_t i = 0; i < OCL_COUNT(sizes); i++)
            OCL_BENCHMARK(ocl_format("%s_{kib}KiB", way->name), .params = sizes[i], .data = way,
                          .slow = !(way->default_sizes & 1 << i));
}

void ocl_declare_host_transfers(void)
{
    static const struct ocl_transfer_way ways[] = {
        {"pageable", .default_sizes = OCL_AT_ALL_SIZES},
        {"use_host", OCL_AT_16_MIB, .host_memory = CL_MEM_USE_HOST_PTR},
        {"alloc_host", OCL_AT_4_KIB | OCL_AT_16_MIB, .host_memory = CL_MEM_ALLOC_HOST_PTR},
        {"rect", OCL_AT_16_MIB, .rectangle = true},
    };

    ocl_declare_transfers(ways, OCL_COUNT(ways));
}

struct ocl_transfer ocl_transfer(void)
{
    const struct ocl_transfer_way *way = ocl_data();
    const size_t rows = ocl_param("kib"), pitch = KIB + (way->rectangle ? ROW_PADDING : 0);

    ocl_require_memory(1.0 * pitch * rows, 2.0 * pitch * rows);
    return (struct ocl_transfer){
        way,          {KIB, rows, pitch},       KIB * rows,
        pitch * rows, .region = {KIB, rows, 1}, .tile = ocl_random_bytes(OCL_TILE_BYTES)};
}

const char *ocl_transfer_counts(size_t bytes)
{
    return bytes > LARGEST_CACHE ? "the bytes that arrive"
                                 : "the bytes that arrive; they may stay in a cache";
}

cl_mem ocl_transfer_buffer(const struct ocl_transfer_way *way, size_t bytes)
{
    cl_mem buffer;

    OCL_CREATE_BUFFER(buffer, way->host_memory, bytes,
                      way->host_memory == CL_MEM_USE_HOST_PTR ? ocl_alloc(bytes) : NULL);
    return buffer;
}

/* Mapping a buffer is how a program gets memory that the driver has pinned. */
void *ocl_transfer_memory(const struct ocl_transfer_way *way, size_t bytes)
{
    if (!way->host_memory)
        return ocl_alloc(bytes);
    buf[1] = ocl_transfer_buffer(way, bytes);
    OCL_MAP_BUFFER(1);
    return buf_data[1];
}
