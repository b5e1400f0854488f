/* Arguments that point to global, constant and local memory. */
#include "utests/lib/building.h"
#include "utests/lib/groups.h"

static void use_kernel(const char *name, size_t results)
{
    ocl_kernel_among_others("compiler_pointer_argument.cl", name, NULL);
    buf[0] = ocl_output_buffer(results * sizeof(cl_uint));
    OCL_ARG(0, buf[0]);
    ocl_cover(results, 1, 4, 1);
}

static void aliased(void)
{
    const cl_uint count = 100;
    cl_uint *values = ocl_random_bytes(count * sizeof *values);
    ocl_kernel_among_others("compiler_pointer_argument.cl", "aliased", NULL);
    buf[0] = ocl_input_buffer(values, count * sizeof *values);
    OCL_ARGS(buf[0], buf[0], count);
    globals[0] = 1;
    OCL_NDRANGE(1);

    for (size_t i = 1; i < count; i++)
        values[i] += values[i - 1] + values[0];
    values[0] = 10;
    const cl_uint *out = ocl_read(buf[0]);
    OCL_ASSERT_EACH_EQUAL(i, count, out[i], values[i]);
}

static void eight_constants(void)
{
    enum { TABLES = 8, LENGTH = 4, RESULTS = TABLES * LENGTH };
    cl_uint tables[TABLES][LENGTH] = {[TABLES - 1] = {10, 20, 30, 40}};
    if (ocl_device_number(CL_DEVICE_MAX_CONSTANT_ARGS) < TABLES)
        ocl_skip("the device takes fewer than %d constant arguments", TABLES);
    use_kernel("constants", RESULTS);
    for (int t = 0; t < TABLES - 1; t++) {
        ocl_fill_random(tables[t], sizeof tables[t]);
        buf[1 + t] = ocl_input_buffer(tables[t], sizeof tables[t]);
        OCL_ARG(1 + t, buf[1 + t]);
    }
    OCL_NDRANGE(1);
    const cl_uint *out = ocl_read(buf[0]);
    OCL_ASSERT_EACH_EQUAL(i, RESULTS, out[i], tables[i % TABLES][i / TABLES]);
}

/* The contents change between two launches, which a driver that keeps a copy must notice. */
static void check_constant_buffer(size_t origin, size_t bytes)
{
    const size_t count = bytes / sizeof(cl_uint);
    const cl_buffer_region region = {origin, bytes};
    use_kernel("reverse_constant", count);
    OCL_CREATE_BUFFER(buf[1], CL_MEM_READ_ONLY, origin + bytes, NULL);
    cl_mem argument = buf[1];
    if (origin > 0)
        OCL_CALL2(clCreateSubBuffer, argument, buf[1], 0, CL_BUFFER_CREATE_TYPE_REGION, &region);
    OCL_ARG(1, argument);
    for (int launch = 1; launch <= 2; launch++) {
        const cl_uint *in = ocl_random_bytes(bytes);
        ocl_trying("launch %d", launch);
        OCL_CALL(clEnqueueWriteBuffer, queue, buf[1], CL_TRUE, origin, bytes, in, 0, NULL, NULL);
        OCL_NDRANGE(1);
        const cl_uint *out = ocl_read(buf[0]);
        OCL_ASSERT_EACH_EQUAL(i, count, out[i], in[count - 1 - i] + in[0]);
    }
}

static void large_constant(void)
{
    check_constant_buffer(0, ocl_min(ocl_device_number(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), 65536));
}

static void constant_sub_buffer(void)
{
    check_constant_buffer(3 * ocl_device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / CHAR_BIT, 400);
}

static void local_areas(void)
{
    enum { MOST_ITEMS = 5, RESULTS = 100, SUM_OF_FACTORS = 1106 };
    use_kernel("local_areas", RESULTS);
    const size_t items = locals[0] = ocl_fit_group(MOST_ITEMS);
    OCL_SET_ARG(1, items * sizeof(cl_uchar), NULL);
    OCL_SET_ARG(2, items * sizeof(cl_uint4), NULL);
    OCL_SET_ARG(3, items * sizeof(cl_ushort), NULL);
    OCL_NDRANGE(1);
    const cl_uint *out = ocl_read(buf[0]);
    OCL_ASSERT_EACH_EQUAL(i, RESULTS, out[i],
                          SUM_OF_FACTORS * (i / items * items + items - 1 - i % items));
}

OCL_NAMED_CASE(pointer_argument, "compiler_pointer_argument", NULL,
               "Arguments that point to global, constant and local memory.")
{
    OCL_UTEST("aliased", .run = aliased);
    OCL_UTEST("eight_constants", .run = eight_constants);
    OCL_UTEST("large_constant", .run = large_constant);
    OCL_UTEST("constant_sub_buffer", .run = constant_sub_buffer);
    OCL_UTEST("local_areas", .run = local_areas);
}

OCL_CLAUSE("Setting Kernel Arguments")
