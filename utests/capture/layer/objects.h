/* The program's kernels with their arguments, and the memory that those may name. */
#ifndef CLAFOUTIS_LAYER_OBJECTS_H
#define CLAFOUTIS_LAYER_OBJECTS_H

#include "saved_words.h"

struct kernel_argument {
    enum {
        HOLDS_NOTHING,
        HOLDS_VALUE,
        HOLDS_LOCAL,
        HOLDS_MEMORY,
        HOLDS_SAMPLER,
        HOLDS_POINTER,
        HOLDS_OTHER /* a pipe, a queue or a device's address */
    } holds;
    uint64_t word; /* the handle, the pointer or the local size */
    struct bytes value;
};

/* OpenCL forbids changing a kernel while another thread uses it, so this needs no lock. */
struct kernel_record {
    char *name;
    cl_program program;
    struct kernel_argument *arguments;
    size_t count;
    struct bytes indirect[2]; /* the pointers that clSetKernelExecInfo gave, of SVM and of USM */
    bool reaches_all;         /* it may use any allocation */
};

struct allocation {
    char *start;
    size_t size;
    enum memory_kind kind;
    uint64_t context;
    bool has_atomics;
};

void objects_enter(const struct call *call);
/* Only after a call that succeeded. */
void objects_leave(const struct call *call, uint64_t result);

/* NULL if the recorder did not see it being made. */
const struct kernel_record *objects_kernel(cl_kernel handle);
/* Of a memory object or a sampler. */
bool objects_is_alive(uint64_t handle);
/* A copy of the list of SVM and USM, to be freed. */
struct allocation *objects_allocations(size_t *count);
bool objects_has_open_user_event(void);

#endif
