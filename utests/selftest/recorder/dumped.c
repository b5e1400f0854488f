/* Cases that fail on every driver, so that the tests can read their reproducers. */
#include "utests/utest_helper.h"

/* Every element is 7, and the comment would break a careless generator of C or Markdown. */
static const cl_int *sevens(void)
{
    OCL_CREATE_KERNEL_FROM_SOURCE("// \"quotes\" \\n */ ?\?/ ``` %s \xc3\xa9\n"
                                  "kernel void unused(void)\n{\n}\n"
                                  "kernel void seven(global int *out)\n{\n"
                                  "    out[get_global_id(0)] = 7;\n}\n",
                                  "seven", NULL);
    buf[0] = ocl_output_buffer(64 * sizeof(cl_int));
    OCL_ARGS(buf[0]);
    globals[0] = 64;
    OCL_NDRANGE(1);
    return ocl_read(buf[0]);
}

static void dumped(void)
{
    const cl_int *out = sevens();
    OCL_ASSERT_EACH_EQUAL(i, 8, out[3 * i + 2], i == 5 ? -9 : 7);
}

static void with_tolerance(void)
{
    const cl_float *out = ocl_read(ocl_input_buffer((cl_float[]){1, 5}, 2 * sizeof(cl_float)));
    OCL_ASSERT_EACH_NEAR(i, 2, out[i], 1.0, 0.5);
}

static void around_zero(void)
{
    ocl_give_range(NULL, sevens(), sizeof(cl_int), -2, 2);
    OCL_FAIL("too far from 0");
}

static void without_evidence(void)
{
    OCL_ASSERTM(sevens()[0] == 8, "``` </details> */");
}

static void two_kinds(void)
{
    OCL_CHECK("first")
        OCL_CALL(clFinish, NULL);
    OCL_CHECK("second")
        OCL_CALL(clFlush, NULL);
    OCL_CHECK("own_crash")
        abort();
}

OCL_CASE(dumped, "Fails in ways that --dump must explain.")
{
    OCL_UTEST("among_equals");
    OCL_UTEST("with_tolerance", .run = with_tolerance);
    OCL_UTEST("around_zero", .run = around_zero);
    OCL_UTEST("without_evidence", .run = without_evidence);
    OCL_UTEST("two_kinds", .run = two_kinds);
}
