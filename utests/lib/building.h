/* Programs made step by step, and two small programs with which to test those steps. */
#ifndef CLAFOUTIS_LIB_BUILDING_H
#define CLAFOUTIS_LIB_BUILDING_H

#include "utests/utest_helper.h"

/* Not yet built. Skips on a device without a compiler, and under --via. */
cl_program ocl_program_from_source(const char *source);
/* Each returns its product, or fails with the compiler's log. */
cl_program ocl_built(cl_program unbuilt, const char *options);
cl_program ocl_compiled(const char *source, const char *options);
cl_program ocl_linked(const cl_program *inputs, cl_uint count, const char *options);
void ocl_assert_built(const char *call, cl_int status, cl_program built);
cl_program_binary_type ocl_binary_type(cl_program built);
void *ocl_binary_of(cl_program built, size_t *size);

/* ocl_build_shared for one kernel of a file, which becomes `kernel`. Kernels start and end in
 * column 1. */
void ocl_kernel_among_others(const char *file, const char *name, const char *options);

/* Source that has `preamble`, then a kernel that stores an int expression. */
const char *ocl_probe_source(const char *preamble, const char *expression);
/* Runs that kernel, and leaves the program free to be built again. */
cl_int ocl_probe_value(cl_program executable);
/* The same, and records a check that the value is `expected`. */
void ocl_check_probe(const char *check, cl_program executable, cl_int expected);

/* That kernel in SPIR-V. It stores the specialization constant OCL_SAMPLE_CONSTANT, by default 1.
 */
const void *ocl_sample_module(size_t *bytes);
enum { OCL_SAMPLE_CONSTANT = 7 };

/* The sample program is in two halves, with a struct, a table, a barrier and a kernel between. */
#define OCL_SAMPLE_MAIN ocl_kernel_source("building_sample_main.cl")
#define OCL_SAMPLE_PARTS ocl_kernel_source("building_sample_parts.cl")
/* Runs it in groups of up to `group_size`, which is at most 16, and records a check. */
void ocl_check_sample(const char *check, cl_program executable, size_t group_size);

#define ocl_program_from_source(...) OCL_AT(ocl_program_from_source(__VA_ARGS__))
#define ocl_built(...) OCL_AT(ocl_built(__VA_ARGS__))
#define ocl_compiled(...) OCL_AT(ocl_compiled(__VA_ARGS__))
#define ocl_linked(...) OCL_AT(ocl_linked(__VA_ARGS__))
#define ocl_binary_of(...) OCL_AT(ocl_binary_of(__VA_ARGS__))
#define ocl_assert_built(...) OCL_AT(ocl_assert_built(__VA_ARGS__))
#define ocl_kernel_among_others(...) OCL_AT(ocl_kernel_among_others(__VA_ARGS__))
#define ocl_probe_value(...) OCL_AT(ocl_probe_value(__VA_ARGS__))
#define ocl_check_probe(...) OCL_AT(ocl_check_probe(__VA_ARGS__))
#define ocl_check_sample(...) OCL_AT(ocl_check_sample(__VA_ARGS__))

#endif
