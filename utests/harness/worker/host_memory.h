/* The host memory and deferred calls that end with a case. */
#ifndef CLAFOUTIS_WORKER_HOST_MEMORY_H
#define CLAFOUTIS_WORKER_HOST_MEMORY_H

#include <stdint.h>

struct bytes;

/* Tells the block from ocl_alloc that holds `memory` from any later one at its address; 0 if there
 * is no such block. */
uint64_t host_memory_serial(const void *memory);
/* The same, and where that block lies. */
uint64_t host_memory_block(const void *memory, struct bytes *block);
void host_memory_run_deferred(void);
/* Both fail the case if it wrote outside a block. */
void host_memory_check_guards(void);
void host_memory_free_all(void);
/* What was allocated so far lives as long as the process. */
void host_memory_keep_all(void);
/* Makes the allocator walk its lists, so that damage shows in the case that did it. */
void host_memory_probe_heap(void);

#endif
