/* The smallest kernel that can be checked: one work-item adds its second argument to a counter. */
#ifndef CLAFOUTIS_LIB_OVERHEAD_H
#define CLAFOUTIS_LIB_OVERHEAD_H

#include "utests/utest_helper.h"

/* Makes that kernel ready for OCL_NDRANGE(1), to add 1 to a new counter of 0 in buf[0]. */
static inline void ocl_prepare_counter(void)
{
    OCL_CREATE_KERNEL_FROM_FILE("overhead", "count");
    buf[0] = ocl_input_buffer(&(cl_uint){0}, sizeof(cl_uint));
    OCL_ARGS(buf[0], (cl_uint){1});
    globals[0] = locals[0] = 1;
}

#define ocl_counter() (*(const cl_uint *)ocl_read(buf[0]))

#endif
