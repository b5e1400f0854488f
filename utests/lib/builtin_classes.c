#include "utests/lib/builtin_classes.h"

/* An input has the first class that fits one of its operands or its result. */
/* clang-format off */
const char *const ocl_input_class_names[] = {
    "nan", "infinite", "zero", "subnormal",
    "nan_result", "infinite_result", "zero_result", "subnormal_result",
    "extreme", "huge", "tiny",
    "extreme_result", "huge_result", "tiny_result",
    "negative", "ordinary", "mixed"};
/* clang-format on */
enum {
    NOT_A_NUMBER,
    INFINITE,
    ZERO,
    SUBNORMAL,
    EXTREME = 8,
    LARGE,
    SMALL,
    NEGATIVE = 14,
    ORDINARY
};

/* An extreme value is near the end of its type's range. A huge one has no fraction, and a tiny one
 * vanishes beside 1. Only integers count as negative. */
static int class_of(const struct ocl_type *type, ocl_real value)
{
    const ocl_real size = fabsl(value), precision = 1LL << type->digits;

    if (!type->digits)
        return size == 0                  ? ZERO
               : 2 * size > type->highest ? EXTREME
               : value < 0                ? NEGATIVE
                                          : ORDINARY;
    if (!isfinite(size))
        return isnan(size) ? NOT_A_NUMBER : INFINITE;
    if (size < type->smallest_normal)
        return size == 0 ? ZERO : SUBNORMAL;
    if (16 * size > type->highest)
        return EXTREME;
    return 2 * size >= precision ? LARGE : size * precision < 1 ? SMALL : ORDINARY;
}

static size_t repeat_to_fill_block(size_t *origins, size_t start, size_t end)
{
    for (; end % OCL_BUILTIN_BLOCK; end++)
        origins[end] = origins[start++];
    return end;
}

struct ocl_sorted_inputs ocl_sort_inputs(const struct ocl_signature *signature,
                                         const struct ocl_builtin_inputs *inputs,
                                         const struct ocl_type *result, const ocl_real *results)
{
    const size_t most = 2 * inputs->count + OCL_INPUT_CLASSES * OCL_BUILTIN_BLOCK;
    struct ocl_sorted_inputs sorted = {.origins = ocl_alloc(most * sizeof(size_t))};
    unsigned char *classes = ocl_alloc(inputs->count);
    size_t end = 0;

    for (size_t i = 0; i < inputs->count; i++) {
        /* A class of results stands one line below its class of operands. */
        const int of_result = results ? class_of(result, results[i]) : ORDINARY;
        classes[i] = of_result < EXTREME    ? of_result + 4
                     : of_result < NEGATIVE ? of_result + 3
                                            : ORDINARY;
        for (int k = 0; k < signature->arity; k++)
            classes[i] =
                ocl_min(classes[i], class_of(signature->operands[k].type, inputs->operands[k][i]));
    }
    for (int kind = 0; kind < OCL_MIXED_CLASS; kind++) {
        /* The seed has no say in which classes, and so which checks, there are. */
        const bool exists = memchr(classes, kind, inputs->count - inputs->seeded);
        for (size_t i = 0; exists && i < inputs->count; i++)
            if (classes[i] == kind)
                sorted.origins[end++] = i;
        end = repeat_to_fill_block(sorted.origins, sorted.starts[kind], end);
        sorted.starts[kind + 1] = end;
    }
    for (size_t block = 0; block < inputs->count; block += OCL_BUILTIN_BLOCK)
        if (memcmp(classes + block, classes + block + 1, OCL_BUILTIN_BLOCK - 1) != 0)
            for (size_t i = 0; i < OCL_BUILTIN_BLOCK; i++)
                sorted.origins[end++] = block + i;
    sorted.inputs.count = sorted.starts[OCL_INPUT_CLASSES] = end;

    for (int k = 0; k < signature->arity; k++) {
        sorted.inputs.operands[k] = ocl_alloc(end * sizeof(ocl_real));
        for (size_t i = 0; i < end; i++)
            sorted.inputs.operands[k][i] = inputs->operands[k][sorted.origins[i]];
    }
    return sorted;
}
