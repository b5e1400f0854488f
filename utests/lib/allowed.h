/* Turns a rule that judges one value into the ranges of bits that evidence needs. */
#ifndef CLAFOUTIS_LIB_ALLOWED_H
#define CLAFOUTIS_LIB_ALLOWED_H

#include "utests/utest_helper.h"

struct ocl_value_rule {
    bool (*is_right)(const void *context, uint64_t bits);
    const void *context;
};

/* Adds the run of right values that holds `bits`, if those are right. For floating-point evidence
 * it also tries their negative, the zeros, and the NaNs. */
void ocl_allow_around(struct ocl_evidence *evidence, struct ocl_value_rule rule, uint64_t bits);

#endif
