#include "transfer.h"

enum { KIB = 1024, ROW_PADDING = 64, LARGEST_CACHE = 128 * KIB * KIB };

void transfer_declare(struct ocl_variant variant, int default_sizes)
{
    static const char *const sizes[] = {"kib=4", "kib=256", "kib=16384", "kib=262144"};

    variant.name = variant.name ? ocl_format("%s_{kib}KiB", variant.name) : "{kib}KiB";
    for (size_t i = 0; i < OCL_COUNT(sizes); i++) {
        variant.params = sizes[i];
        variant.slow = !(default_sizes & 1 << i);
        ocl_add_variant(OCL_BENCHMARK_RUN, &variant);
    }
}

struct pattern_rows transfer_rows(bool rectangle)
{
    const struct pattern_rows rows = {KIB, ocl_param("kib"), KIB + (rectangle ? ROW_PADDING : 0)};
    const double source_bytes = (double)rows.pitch * rows.count;

    ocl_require_memory(source_bytes, 2 * source_bytes);
    return rows;
}

const char *transfer_counts(size_t bytes)
{
    return bytes > LARGEST_CACHE ? "the bytes that arrive"
                                 : "the bytes that arrive; they may stay in a cache";
}

cl_mem transfer_buffer(enum transfer_memory memory, size_t bytes)
{
    static const cl_mem_flags flags[] = {
        [PAGEABLE] = 0, [USE_HOST] = CL_MEM_USE_HOST_PTR, [ALLOC_HOST] = CL_MEM_ALLOC_HOST_PTR};
    cl_mem buffer;

    OCL_CREATE_BUFFER(buffer, flags[memory], bytes, memory == USE_HOST ? ocl_alloc(bytes) : NULL);
    return buffer;
}
