/* The index is known only at run time, so the table has to be laid out in memory. */
#include "utests/utest_helper.h"

enum { ELEMENTS = 4, COMPONENTS = 3 * ELEMENTS };

static void compiler_constant_vectors(void)
{
    OCL_CREATE_KERNEL("compiler_constant_vectors");
    globals[0] = ELEMENTS;
    locals[0] = 1;
    for (cl_uint reads_bytes = 0; reads_bytes < 2; reads_bytes++)
        OCL_CHECK("%s", reads_bytes ? "uchar3" : "float3") {
            buf[0] = ocl_output_buffer(COMPONENTS * sizeof(cl_int));
            OCL_ARGS(buf[0], reads_bytes);
            OCL_NDRANGE(1);
            const cl_int *actual = ocl_read(buf[0]);
            OCL_ASSERT_EACH_EQUAL(i, COMPONENTS, actual[i], (cl_int)(i / 3 * 10 + i % 3));
        }
}

OCL_SIMPLE_CASE(compiler_constant_vectors, "Indexes constant tables of 3-component vectors.")

OCL_CLAUSE("OpenCL C, Alignment of Types")
