/* Memory that kernels reach by a pointer: SVM, USM, and buffers with a device address. */
#ifndef CLAFOUTIS_LIB_POINTERS_H
#define CLAFOUTIS_LIB_POINTERS_H

#include "utests/lib/memory.h"

/* The size of the device's largest type, which bounds alignments and fill patterns. */
size_t ocl_largest_type(void);
/* The allocating call of that kind of USM, for `device`. The case owns the result. */
void *ocl_allocate_usm(const struct ocl_memory_kind *kind, const cl_properties *properties,
                       size_t size, cl_uint alignment, cl_int *status);
/* Makes the case the owner of other USM of `ctx`, and returns it. */
void *ocl_own_usm(void *memory);

/* Sets an argument of `kernel` to any tracked memory, by the call for its kind. Only memory with an
 * address takes an offset. */
void ocl_set_memory_argument(cl_uint index, const struct ocl_memory *memory, size_t offset);

/* Has a kernel add 1 to OCL_STATE_WORDS words from `offset` on, and follows in the model. */
void ocl_increment_at(const struct ocl_memory *memory, size_t offset);

/* How a kernel is told of memory that is no argument: by its first byte, by a byte inside it, or by
 * a flag that allows all memory of its kind. */
enum { OCL_BY_START, OCL_BY_INNER_POINTER, OCL_BY_FLAG };
/* A kernel follows a list whose nodes lie in turn in two allocations, and changes each node. Only
 * the first allocation is an argument. */
void ocl_check_linked_list(const struct ocl_memory_kind *kind, int means);

#define ocl_set_memory_argument(...) OCL_AT(ocl_set_memory_argument(__VA_ARGS__))
#define ocl_increment_at(...) OCL_AT(ocl_increment_at(__VA_ARGS__))
#define ocl_check_linked_list(...) OCL_AT(ocl_check_linked_list(__VA_ARGS__))

#endif
