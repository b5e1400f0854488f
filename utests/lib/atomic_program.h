/* Inside ocl_test_atomics: the calls that a test makes, and the kernel that holds them. */
#ifndef CLAFOUTIS_LIB_ATOMIC_PROGRAM_H
#define CLAFOUTIS_LIB_ATOMIC_PROGRAM_H

#include "utests/lib/atomic.h"

enum { OCL_ATOMIC_GROUP = 32 };

struct ocl_atomic_function {
    const char *name;
    enum ocl_atomic_family family;
    /* What it leaves in the object: '=' the operand, 'k' the old value, 'c' the operand if the
     * comparison holds, '<' the lesser, '>' the greater, '0' or '1' that number, or else the result
     * of that operator of C. */
    char effect;
    bool reads;
    const char *built_in; /* without "_explicit" */
    const char *opening;  /* of the macro of atomic_calls.cl that goes around the call */
    const char *operands; /* between the object and the order */
};

struct ocl_atomic_call {
    const struct ocl_atomic_function *function;
    enum ocl_atomic_space space;
    struct ocl_atomic_form form;
    cl_uint number; /* by which the kernel chooses it */
};

/* Builds the test's program, sets `kernel`, and returns the variant's own calls. */
const struct ocl_atomic_call *ocl_build_atomic_calls(const struct ocl_atomic_test *test,
                                                     size_t *own_count);

#endif
