/* Variants that are named by their axes, and print what they read from them. */
#include "utests/utest_helper.h"

static const struct fruit {
    const char *name;
    int stones;
} fruits[] = {{"cherry", 1}, {"pear", 0}, {"plum", 1}};
static const char *const states[] = {"", "dried"};

static void axes(void)
{
    const struct fruit *fruit = ocl_axis_row("fruit");
    printf("%s %ld %ld", fruit->name, ocl_axis_value("fruit"),
           ocl_has_axis("count") ? ocl_axis_value("count") : ocl_axis_value("misspelt"));
}

OCL_CASE(axes, "Has five axes.")
{
    OCL_AXIS(fruit, fruits) {
        if (!fruit->stones)
            break;
        OCL_AXIS_NAMES(state, states)
            OCL_AXIS_NUMBERS(count, 3, 16)
                OCL_AXIS_NUMBERS(fourth, 4)
                    OCL_AXIS_NUMBERS(fifth, 5)
                        OCL_UTEST(NULL);
    }
    OCL_AXIS_OF(fruit, fruits + 1, 1)
        OCL_UTEST("{n}_of_{fruit}", .params = "n=7");
}
