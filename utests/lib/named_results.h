/* Many small results from one kernel file, each with a named check. The kernel includes
 * named_results.h and stores an int for each work-item: `RESULT(sum, item) = a + b`. The case says
 * what it should be: `OCL_CHECK_RESULT(results, sum, i, a[i] + b[i])`. */
#ifndef CLAFOUTIS_LIB_NAMED_RESULTS_H
#define CLAFOUTIS_LIB_NAMED_RESULTS_H

#include "utests/utest_helper.h"

enum { OCL_MAX_RESULT_NAMES = 128 };

struct ocl_named_results {
    size_t items, name_count;
    const char *names[OCL_MAX_RESULT_NAMES];
    const char *options; /* with which to build the file */
    cl_mem buffer;       /* for the kernel's argument `global int *results` */
};

/* Makes room for each name in the file. `options` are the file's other build options. */
const struct ocl_named_results *ocl_named_results(const char *file, size_t items,
                                                  const char *options);
const cl_int *ocl_read_result(const struct ocl_named_results *results, const char *name);
#define ocl_named_results(...) OCL_AT(ocl_named_results(__VA_ARGS__))
#define ocl_read_result(...) OCL_AT(ocl_read_result(__VA_ARGS__))

/* Declares the index `i`, which `expected` uses. */
#define OCL_CHECK_RESULT(results, name, i, expected)                                               \
    OCL_CHECK_FIRST_RESULTS(results, name, i, (results)->items, expected)
/* The same for a result that only the first `count` work-items store. */
#define OCL_CHECK_FIRST_RESULTS(results, name, i, count, expected)                                 \
    OCL_CHECK(#name) {                                                                             \
        const cl_int *result = ocl_read_result(results, #name);                                    \
        OCL_ASSERT_EACH_EQUAL(i, count, result[i], (cl_int)(expected));                            \
    }

#endif
