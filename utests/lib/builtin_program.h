/* Which rows of a table of built-ins share a program, or a kernel. */
#ifndef CLAFOUTIS_LIB_BUILTIN_PROGRAM_H
#define CLAFOUTIS_LIB_BUILTIN_PROGRAM_H

#include "utests/lib/builtin.h"
#include "utests/lib/builtin_kernel.h"

bool ocl_builtin_applies(const struct ocl_builtin_table *table, size_t row,
                         const struct ocl_type *type);
/* The pragmas that a program about this gentype starts with. */
struct ocl_text ocl_builtin_start_source(const struct ocl_type *type);
/* Makes `kernel` one that calls this row, from a program that its neighbours share. */
void ocl_builtin_choose_kernel(const struct ocl_builtin_table *table, size_t row,
                               const struct ocl_signature *signature, const char *options);

/* The row's signature in the sweep of this gentype. Its `function` is NULL if it is left out. */
struct ocl_signature ocl_builtin_swept(const struct ocl_builtin_table *table, size_t row,
                                       const struct ocl_type *type);
/* Makes `kernel` the sweep of this gentype. It takes OCL_BUILTIN_BUFFERS buffers, `count`, and the
 * number of the row to call. False if a row does not build, which leaves the others to be
 * called one by one. */
bool ocl_builtin_choose_sweep(const struct ocl_builtin_table *table, const struct ocl_type *type,
                              const char *options);
/* The same kernel with this row alone in it. */
void ocl_builtin_choose_sweep_of_row(const struct ocl_builtin_table *table, size_t row,
                                     const struct ocl_type *type, const char *options);

#endif
