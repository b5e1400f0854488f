/* Steps that the cases share for building, linking and probing programs. */
#ifndef CLAFOUTIS_COMPILER_BUILDING_H
#define CLAFOUTIS_COMPILER_BUILDING_H

#include "utests/utest_helper.h"

cl_program program_from_source(const char *source);
/* These three fail the case, with the log, unless the driver succeeds. */
cl_program built(cl_program unbuilt, const char *options);
cl_program compiled(const char *source, const char *options);
cl_program linked(const cl_program *inputs, cl_uint count, const char *options);
void assert_built(const char *call, cl_int status, cl_program subject);
void assert_binary_type(cl_program subject, cl_program_binary_type expected);
void require_linker(void);
/* The most work-items in a group of the current kernel. */
size_t kernel_group_limit(void);

/* Source that has `preamble`, then a kernel that stores an int expression. */
const char *probe_source(const char *preamble, const char *expression);
/* Runs that kernel, and leaves the program free to be built again. */
cl_int probe_value(cl_program executable);

/* The sample program is in two halves, with a struct, a table, a barrier and a kernel between. */
#define SAMPLE_MAIN ocl_kernel_source("compiler_sample_main.cl")
#define SAMPLE_PARTS ocl_kernel_source("compiler_sample_parts.cl")
/* Runs it in groups of `group_size`, at most 16, and checks the result. */
void sample_check(cl_program executable, size_t group_size);

#endif
