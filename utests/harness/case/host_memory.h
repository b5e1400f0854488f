/* The host memory and deferred calls that end with a case. */
#ifndef CLAFOUTIS_CASE_HOST_MEMORY_H
#define CLAFOUTIS_CASE_HOST_MEMORY_H

#include <stdbool.h>

/* Whether `memory` lies in a block from ocl_alloc. */
bool host_memory_owns(const void *memory);
void host_memory_run_deferred(void);
/* Fails the case if it wrote outside a block. */
void host_memory_free_all(void);
/* What was allocated so far lives as long as the process. */
void host_memory_keep_all(void);
/* Makes the allocator walk its lists, so that damage shows in the case that did it. */
void host_memory_probe_heap(void);
/* Bytes that the host can still give without swapping. */
double host_memory_available(void);

#endif
