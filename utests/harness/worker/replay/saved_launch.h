/* The memory, arguments and launch of a saved case, on the device under test. */
#ifndef CLAFOUTIS_REPLAY_SAVED_LAUNCH_H
#define CLAFOUTIS_REPLAY_SAVED_LAUNCH_H

#include "case_file.h"

struct live_memory {
    const struct saved_memory *saved;
    cl_mem object;
    char *pointer; /* of SVM or USM */
    const char *before;
    const char *expected; /* NULL if nothing is */
};

struct saved_launch {
    const struct saved_case *saved;
    const struct bytes *texts; /* of its units */
    struct live_memory *memories;
};

/* Loads the case's files and makes its memory. It skips where the device cannot have that. */
struct saved_launch saved_launch_prepare(const struct saved_case *saved);
/* Makes `kernel` from `program`, with its arguments. */
void saved_launch_set_kernel(const struct saved_launch *launch);
void saved_launch_enqueue(const struct saved_launch *launch);
/* Writes back what the kernel may have overwritten. */
void saved_launch_restore(const struct saved_launch *launch);
/* From ocl_alloc. */
char *saved_launch_read(const struct live_memory *memory);
/* A copy in which addresses of SVM or USM are those of the capture again. */
char *saved_launch_as_captured(const struct saved_launch *launch, struct bytes data);

#endif
