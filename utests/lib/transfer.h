/* What the benchmarks of transfers share: their sizes, and the kinds of host memory. */
#ifndef CLAFOUTIS_LIB_TRANSFER_H
#define CLAFOUTIS_LIB_TRANSFER_H

#include "pattern.h"

enum { OCL_AT_4_KIB = 1, OCL_AT_256_KIB = 2, OCL_AT_16_MIB = 4, OCL_AT_256_MIB = 8 };
enum { OCL_AT_ALL_SIZES = 15 };

struct ocl_transfer_way {
    const char *name;
    int default_sizes;        /* at the others it is a slow variant */
    bool rectangle;           /* the source's rows are padded */
    cl_mem_flags host_memory; /* the flag that asks for it; 0 for pageable memory */
    size_t value_bytes;       /* of a fill */
};

/* Declares each way at every size, as "name_{kib}KiB". */
void ocl_declare_transfers(const struct ocl_transfer_way *ways, size_t count);
/* Those of a write or read: each kind of host memory, and a rectangle. */
void ocl_declare_host_transfers(void);

/* What the running variant moves: a pattern of `tile`, in rows of 1 KiB. */
struct ocl_transfer {
    const struct ocl_transfer_way *way;
    struct ocl_rows rows;
    size_t bytes, source_bytes, origin[3], region[3];
    void *tile;
};
struct ocl_transfer ocl_transfer(void);

/* What a figure counts, and whether a cache may hold it. */
const char *ocl_transfer_counts(size_t bytes);
/* A buffer that asks for the way's kind of host memory, and such memory itself. */
cl_mem ocl_transfer_buffer(const struct ocl_transfer_way *way, size_t bytes);
void *ocl_transfer_memory(const struct ocl_transfer_way *way, size_t bytes);

#endif
