/* The kernel for a signature, and the layout of its buffers.
 *
 * Its arguments are an array of `count` elements for each operand, an array of results, an array of
 * stored values (each only if the function has them), and `count`. Work-item i handles vector i of
 * every width. Each width has its own 2 * `count` elements of an output, which leaves room for the
 * padding of 3-element vectors. */
#ifndef CLAFOUTIS_BUILTIN_SOURCE_H
#define CLAFOUTIS_BUILTIN_SOURCE_H

#include "signature.h"

/* `count` is a multiple of the block, which holds whole vectors of every width. */
enum { BUILTIN_BLOCK = 48, BUILTIN_GROUP_SIZE = 16 };

static inline size_t builtin_output_start(size_t count, int width_index)
{
    return 2 * count * width_index;
}

const char *builtin_kernel_name(const struct builtin_signature *signature);
void builtin_append_kernel(struct ocl_text *source, const struct builtin_signature *signature);

#endif
