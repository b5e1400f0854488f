/* An integer division by zero, or one that overflows, gives an unspecified value and no exception.
 * The other work-items must not notice. */
#include "utests/utest_helper.h"

enum { COUNT = 16, SPECIAL_PAIR = 3 };

static void compiler_divide_by_zero(void)
{
    const cl_long2 *special = ocl_data();
    cl_long2 in[COUNT];
    for (int i = 0; i < COUNT; i++)
        in[i] = (cl_long2){{-1000 + 130 * i, 7}};
    memcpy(&in[2 * SPECIAL_PAIR], special, 2 * sizeof *special);

    OCL_CREATE_KERNEL("compiler_divide_by_zero");
    buf[0] = ocl_output_buffer(sizeof in);
    buf[1] = ocl_input_buffer(in, sizeof in);
    OCL_ARG(0, buf[0]);
    OCL_ARG(1, buf[1]);
    globals[0] = COUNT;
    OCL_NDRANGE(1);

    const cl_long2 *out = ocl_read(buf[0]);
    for (int i = 0; i < COUNT; i++) {
        if (i / 2 == SPECIAL_PAIR)
            continue;
        ocl_trying("work-item %d", i);
        const lldiv_t expected = lldiv(in[i].s[0], in[i].s[1]);
        OCL_ASSERT_EQUAL(out[i].s[0], expected.quot);
        OCL_ASSERT_EQUAL(out[i].s[1], expected.rem);
    }
}

OCL_CASE(compiler_divide_by_zero, "Integer divisions without an answer do no harm.")
{
    /* For int, then for long. */
    static const cl_long2 by_zero[] = {{{5, 0}}, {{5, 0}}};
    static const cl_long2 overflow[] = {{{CL_INT_MIN, -1}}, {{CL_LONG_MIN, -1}}};
    OCL_UTEST("zero", .data = by_zero);
    OCL_UTEST("overflow", .data = overflow);
}
