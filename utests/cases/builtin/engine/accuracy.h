/* Whether a result is right, by the specification's sections "Relative Error as ULPs" and
 * "Edge Case Behavior". */
#ifndef CLAFOUTIS_BUILTIN_ACCURACY_H
#define CLAFOUTIS_BUILTIN_ACCURACY_H

#include "signature.h"

/* What this device owes for one output of one function. */
struct builtin_rules {
    const struct builtin_signature *signature;
    const struct builtin_type *result;
    builtin_model *model; /* NULL for the row's unary or binary */
    real ulps;
    bool strict;
    bool flushes_float, flushes_half, has_inf_and_nan;
};

struct builtin_rules builtin_rules_for(const struct builtin_signature *signature,
                                       const struct builtin_type *result, builtin_model *model);
bool builtin_accepts(const struct builtin_rules *rules, const struct builtin_call *call,
                     real actual);
/* "sin(1.5) gave ..., not ...". */
const char *builtin_describe(const struct builtin_rules *rules, const struct builtin_call *call,
                             real actual);

#endif
