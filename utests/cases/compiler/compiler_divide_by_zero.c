/* An integer division by zero, or one that overflows, gives an unspecified value and no exception.
 * The other work-items must not notice. */
#include "utests/lib/groups.h"
#include "utests/lib/types.h"

enum { ITEMS = 16, SPECIAL_ITEM = 6 };

static const struct division {
    const char *name;
    int divisor; /* of the type's lowest value */
} divisions[] = {{"zero", 0}, {"overflow", -1}};

static void check_type(const struct ocl_type *type)
{
    const struct division *division = ocl_axis_row("division");
    void *pairs = ocl_alloc(2 * ITEMS * type->size);
    for (int i = 0; i < ITEMS; i++) {
        const bool special = i == SPECIAL_ITEM;
        ocl_put_value(type, pairs, 2 * i, special ? type->lowest : 130 * i - 1000);
        ocl_put_value(type, pairs, 2 * i + 1, special ? division->divisor : 7);
    }
    ocl_build_for_type("compiler_divide_by_zero.cl", type, NULL);
    ocl_kernel("compiler_divide_by_zero");
    buf[0] = ocl_input_buffer(pairs, 2 * ITEMS * type->size);
    OCL_ARGS(buf[0]);
    ocl_cover(ITEMS, 1, ITEMS, 1);
    OCL_NDRANGE(1);

    OCL_MAP_BUFFER(0);
    for (int i = 0; i < ITEMS; i++) {
        if (i == SPECIAL_ITEM)
            continue;
        const div_t expected = div(130 * i - 1000, 7);
        ocl_trying("work-item %d", i);
        OCL_ASSERT_EQUAL(ocl_get_value(type, buf_data[0], 2 * i), expected.quot);
        OCL_ASSERT_EQUAL(ocl_get_value(type, buf_data[0], 2 * i + 1), expected.rem);
    }
    OCL_UNMAP_BUFFER(0);
}

static void compiler_divide_by_zero(void)
{
    OCL_CHECK("int")
        check_type(&ocl_types[OCL_INT]);
    OCL_CHECK("long")
        check_type(&ocl_types[OCL_LONG]);
}

OCL_CASE(compiler_divide_by_zero, "Integer divisions without an answer do no harm.")
{
    OCL_AXIS(division, divisions)
        OCL_UTEST("{division}");
}

OCL_CLAUSE("OpenCL C, Arithmetic Operators")
