/* An output for results that the usual poison would pass for: a NaN, or a vector's truth. */
#ifndef CLAFOUTIS_LIB_NUMBER_OUTPUT_H
#define CLAFOUTIS_LIB_NUMBER_OUTPUT_H

#include "utests/utest_helper.h"

/* An ordinary number in every type. A narrower type has its low bits. */
#define OCL_NUMBER_POISON UINT64_C(0x5a5a5a5a5a5a5a5a)

/* As ocl_output_buffer, but filled with that. It is for tests: OCL_MEASURE would refill it. */
cl_mem ocl_number_output(size_t bytes);

#endif
