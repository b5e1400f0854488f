/* What the buffer transfers share: their sizes, and the kinds of host memory. */
#ifndef CLAFOUTIS_TRANSFER_H
#define CLAFOUTIS_TRANSFER_H

#include "workloads/pattern.h"

enum transfer_memory { PAGEABLE, USE_HOST, ALLOC_HOST };
/* Sets of sizes. */
enum { AT_4_KIB = 1, AT_256_KIB = 2, AT_16_MIB = 4, AT_256_MIB = 8 };

/* Declares `variant` at every size, as "name_{kib}KiB". Those not in `default_sizes` are slow. */
void transfer_declare(struct ocl_variant variant, int default_sizes);

/* The running variant's size as rows of 1 KiB; those of a rectangle are padded at the source. */
struct pattern_rows transfer_rows(bool rectangle);
/* What a figure counts, and whether a cache may hold it. */
const char *transfer_counts(size_t bytes);

/* A buffer that asks for that kind of host memory; a PAGEABLE one leaves it to the driver. */
cl_mem transfer_buffer(enum transfer_memory memory, size_t bytes);

#endif
