/* Kernels that sum and scan 32-bit integers in local memory, with a barrier at each level. */
#ifndef CLAFOUTIS_LIB_CODEGEN_SUMS_H
#define CLAFOUTIS_LIB_CODEGEN_SUMS_H

#include "pattern.h"

/* Builds them for the largest groups that fit, in locals[0]; a group handles one block. buf[0] gets
 * `n` values of the pattern, and buf[1] room for each block's sum. Returns the number of blocks. */
size_t ocl_prepare_sums(const cl_uint *tile, size_t n);
/* One of the kernels, to read `count` values of `in`. */
cl_kernel ocl_sums_kernel(const char *name, cl_mem in, cl_mem out, cl_ulong count);
void ocl_launch_groups(cl_kernel launched, size_t groups);

#endif
