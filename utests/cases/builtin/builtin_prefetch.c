/* prefetch, of the specification's section "Async Copies From Global to Local Memory, Local to
 * Global Memory, and Prefetch". builtin_async_copy calls it for every type. */
#include "utests/lib/groups.h"

enum { ITEMS = 64, BYTES = ITEMS * sizeof(cl_uint) };

static void builtin_prefetch(void)
{
    const void *in = ocl_random_bytes(BYTES);

    OCL_CREATE_KERNEL("builtin_prefetch");
    buf[0] = ocl_input_buffer(in, BYTES);
    buf[1] = ocl_output_buffer(BYTES);
    OCL_ARGS(buf[0], buf[1]);
    globals[0] = ITEMS;
    locals[0] = ocl_fit_group(ITEMS);
    OCL_NDRANGE(1);
    OCL_ASSERT_BYTES(ocl_read(buf[1]), in, BYTES);
}

OCL_SIMPLE_CASE(builtin_prefetch, "prefetch takes a count of any integer type and changes nothing.")

OCL_CLAUSE(
    "OpenCL C, Async Copies From Global to Local Memory, Local to Global Memory, and Prefetch")
