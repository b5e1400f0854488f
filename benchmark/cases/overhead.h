/* The smallest kernel that can be checked: one work-item adds its second argument to a counter. */
#ifndef CLAFOUTIS_OVERHEAD_H
#define CLAFOUTIS_OVERHEAD_H

#include "utests/utest_helper.h"

/* Makes that kernel ready for OCL_NDRANGE(1), to add 1 to a new counter of 0 in buf[0]. */
static inline void overhead_prepare(void)
{
    const cl_uint zero = 0, one = 1;

    OCL_CREATE_KERNEL_FROM_FILE("overhead", "count");
    buf[0] = ocl_input_buffer(&zero, sizeof zero);
    OCL_ARG(0, buf[0]);
    OCL_ARG(1, one);
    globals[0] = locals[0] = 1;
}

static inline cl_uint overhead_counter(void)
{
    return *(const cl_uint *)ocl_read(buf[0]);
}

#endif
