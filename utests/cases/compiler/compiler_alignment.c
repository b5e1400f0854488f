/* A vector is aligned to its size in every address space. The host judges the addresses, since a
 * compiler would answer from what it assumes. */
#include "utests/utest_helper.h"

enum { ITEMS = 3, RESULTS = 2 * ITEMS, SUM_OF_CONTENTS = 10, LAUNCHES = 32 };

static void check_launch(void)
{
    static const size_t area_sizes[] = {3, 2 * sizeof(cl_long16), 5, 2 * sizeof(cl_float3)};
    const cl_uint one = 1, areas = ocl_axis(0) ? OCL_COUNT(area_sizes) : 0;
    OCL_CREATE_KERNEL_FROM_FILE("compiler_alignment", (const char *)ocl_data());
    ocl_require_group_size(ITEMS);
    buf[0] = ocl_output_buffer(RESULTS * sizeof(cl_uint4));
    OCL_ARG(0, buf[0]);
    OCL_ARG(1, one);
    for (cl_uint i = 0; i < areas; i++)
        OCL_SET_ARG(2 + i, area_sizes[i], NULL);
    globals[0] = RESULTS;
    locals[0] = ITEMS;
    OCL_NDRANGE(1);

    const cl_uint4 *out = ocl_read(buf[0]);
    for (size_t i = 0; i < RESULTS; i++) {
        const cl_uint long16_address = out[i].s[0], float3_address = out[i].s[1], sum = out[i].s[2];
        OCL_ASSERT_EQUAL(sum, SUM_OF_CONTENTS);
        OCL_ASSERT_EQUAL(long16_address % sizeof(cl_long16), 0);
        OCL_ASSERT_EQUAL(float3_address % sizeof(cl_float3), 0);
    }
}

/* Memory that the driver allocates may be aligned by luck, but not every time. */
static void compiler_alignment(void)
{
    for (int launch = 0; launch < LAUNCHES; launch++)
        check_launch();
}

OCL_CASE(compiler_alignment, "The addresses of vectors in private, local and constant memory.")
{
    OCL_UTEST("private", .data = "in_private");
    OCL_UTEST("private_across_barrier", .data = "in_private_across_barrier");
    OCL_UTEST("local", .data = "in_local");
    OCL_UTEST("local_argument", .data = "in_local_argument", .axes = {true});
    OCL_UTEST("constant", .data = "in_constant");
}
