/* Building with -g changes no result. */
#include "utests/lib/groups.h"

static void compiler_debug(void)
{
    ocl_require_version(2, 0);
    OCL_CREATE_KERNEL_WITH("compiler_debug", "%s", (const char *)ocl_data());

    const size_t group = locals[0] = ocl_fit_group(8), n = globals[0] = 3 * group;
    const cl_uint *in = ocl_random_bytes(n * sizeof *in);
    buf[0] = ocl_output_buffer(n * sizeof *in);
    buf[1] = ocl_input_buffer(in, n * sizeof *in);
    OCL_ARGS(buf[0], buf[1]);
    OCL_SET_ARG(2, group * sizeof *in, NULL);
    OCL_NDRANGE(1);

    const cl_uint *out = ocl_read(buf[0]);
    OCL_ASSERT_EACH_EQUAL(i, n, out[i],
                          (cl_uint)(in[i - i % group] + (i % group % 3 + 8) * in[i] + i % group));
}

OCL_CASE(compiler_debug, "Runs a kernel with debug information, whose variables cross a barrier.")
{
    OCL_UTEST("optimized", .data = "-g");
    OCL_UTEST("unoptimized", .data = "-g -cl-opt-disable");
}

OCL_CLAUSE("Options for Debugging Your Program")
