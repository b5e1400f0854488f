/* The kernel call_NAME for a row's prototype, and the layout of its buffers.
 *
 * Its arguments are an array of `count` elements for each operand, an array of results, an array of
 * stored values (each only if the function has them), and `count`. Work-item i handles vector i of
 * every width. Each width has its own 2 * `count` elements of an output, which leaves room for the
 * padding of 3-element vectors. */
#ifndef CLAFOUTIS_LIB_BUILTIN_KERNEL_H
#define CLAFOUTIS_LIB_BUILTIN_KERNEL_H

#include "utests/lib/builtin_row.h"

struct ocl_operand {
    const struct ocl_type *type; /* NULL where there is none */
    bool is_scalar;              /* even beside vectors */
    const char *storage;         /* the type's name in the kernel */
};

/* A row's prototype, with its generic names resolved for one gentype. */
struct ocl_signature {
    const struct ocl_builtin *function;
    const struct ocl_type *type;
    const char *callee;
    const char *name; /* tells the overloads of one gentype apart */
    struct ocl_operand result, stored, operands[OCL_MAX_OPERANDS];
    int arity;
    const char *space; /* of the pointer */
    bool has_scalar_operand;
    bool takes_row; /* as one more argument, after `count`, for the row's expression */
    bool in_sweep;  /* it has only the widths 1 and 3 */
};

struct ocl_signature ocl_builtin_parse(const struct ocl_builtin *function,
                                       const struct ocl_type *type);
/* The call as text, with '#' for the vector width. */
const char *ocl_builtin_call_text(const struct ocl_signature *signature);
bool ocl_builtin_has_width(const struct ocl_signature *signature, int width);

enum { OCL_BUILTIN_GROUP_SIZE = 16, OCL_BUILTIN_BUFFERS = OCL_MAX_OPERANDS + 2 }; /* at most */

static inline int ocl_builtin_buffers(const struct ocl_signature *signature)
{
    return signature->arity + !!signature->result.type + !!signature->stored.type;
}

static inline size_t ocl_builtin_output_start(size_t count, int width_index)
{
    return 2 * count * width_index;
}

size_t ocl_builtin_local_bytes(const struct ocl_signature *signature);
void ocl_builtin_append_kernel(struct ocl_text *source, const struct ocl_signature *signature);
/* The same as a plain function, whose last argument is the work-item. It has no local arrays. */
void ocl_builtin_append_function(struct ocl_text *source, const struct ocl_signature *signature);

#endif
