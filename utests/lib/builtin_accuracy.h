/* Whether a built-in function's result is right, by the specification's sections "Relative Error
 * as ULPs", "Edge Case Behavior" and "OpenCL Embedded Profile". */
#ifndef CLAFOUTIS_LIB_BUILTIN_ACCURACY_H
#define CLAFOUTIS_LIB_BUILTIN_ACCURACY_H

#include "utests/lib/builtin_kernel.h"

/* What this device owes for one output of one function. */
struct ocl_builtin_rules {
    const struct ocl_signature *signature;
    const struct ocl_type *result;
    ocl_builtin_model *model; /* NULL for the row's unary or binary */
    ocl_real ulps;
    enum ocl_rounding rounding;
    int flushed_types;
    bool strict, embedded, has_inf_and_nan, has_negative_zero;
};

/* OCL_OPEN: the specification allows any result, so there is nothing to check. */
enum ocl_judgement { OCL_UNJUDGED, OCL_OPEN, OCL_RIGHT, OCL_WRONG };

struct ocl_builtin_rules ocl_builtin_rules_for(const struct ocl_signature *signature, bool stored);
/* Gives the correctly rounded result, and OCL_RIGHT or OCL_OPEN. */
enum ocl_judgement ocl_builtin_expect(const struct ocl_builtin_rules *rules,
                                      struct ocl_builtin_call call, ocl_real *expected);
enum ocl_judgement ocl_builtin_judge(const struct ocl_builtin_rules *rules,
                                     const struct ocl_builtin_call *call, ocl_real actual);
/* All the results that ocl_builtin_judge accepts, for the one at `actual`. */
struct ocl_evidence ocl_builtin_evidence(const struct ocl_builtin_rules *rules,
                                         const struct ocl_builtin_call *call, const void *actual);
/* The wrong result, the right one, the tolerance and every lane of the operands. */
const char *ocl_builtin_describe(const struct ocl_builtin_rules *rules,
                                 struct ocl_builtin_call call, uint64_t actual_bits);

#endif
