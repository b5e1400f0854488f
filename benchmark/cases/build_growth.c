/* How the compiler's time grows with a kernel's size. The kernels of a series come from one seed of
 * the generator, so each is like the one before, but twice as long. */
#include "utests/lib/generator_tree.h"
#include "utests/lib/groups.h"
#include "utests/lib/types.h"

#include <sys/random.h>

/* Arithmetic between barriers, and many short loops over private arrays. Drivers miscompile many
 * generated kernels of these sizes, so try every size of a new seed. */
static const struct series {
    const char *name;
    int seed, fewest_statements, most_statements;
} all_series[] = {{"barriers", 15, 200, 800}, {"loops", 7, 40, 320}};

enum { GROUP_SIZE = 64, LOCAL_BYTES = 16384 };

/* The same on every device that has groups of that size, so that they get the same kernels. */
static struct ocl_tree_limits common_limits(void)
{
    OCL_CREATE_KERNEL_FROM_FILE("overhead", "count");
    const size_t items = ocl_fit_group(GROUP_SIZE);

    return (struct ocl_tree_limits){
        items, {items, items, items}, LOCAL_BYTES, .types = OCL_32_BIT_INTEGERS | 1 << OCL_FLOAT};
}

static size_t count_in(const char *source, const char *text)
{
    size_t count = 0;

    for (; (source = strstr(source, text)); source++)
        count++;
    return count;
}

static void build_growth(void)
{
    const struct ocl_tree_limits limits = common_limits();
    struct ocl_tree *tree =
        ocl_tree_generate(ocl_param("seed"), (int)ocl_axis_value("statements"), &limits);
    const char *source = ocl_tree_source(tree);
    const size_t lines = count_in(source, "\n");
    cl_uint salt;

    ocl_note("size", "%zu lines, %zu barriers", lines, count_in(source, "barrier("));
    OCL_MEASURE(.items = lines, .counts =
                                    "lines, from a source that no cache has seen to its first "
                                    "finished launch; \"to fastest\" is the time a line") {
        /* Not ocl_random, which gives every run the same numbers. */
        OCL_ASSERT(getentropy(&salt, sizeof salt) == 0);
        ocl_tree_build_salted(tree, salt);
        ocl_require_group_size(ocl_tree_group_size(tree));
        ocl_tree_launch(tree);
        OCL_UNTIMED() {
            OCL_CALL(clReleaseKernel, kernel);
            OCL_CALL(clReleaseProgram, program);
        }
    }

    ocl_tree_check_results(tree);
}

OCL_CASE(build_growth, "Times the compiler on generated kernels that double in size.")
{
    OCL_AXIS(series, all_series)
        for (int size = series->fewest_statements; size <= series->most_statements; size *= 2)
            OCL_AXIS_NUMBERS(statements, size)
                OCL_BENCHMARK(NULL, .params = ocl_format("seed=%d", series->seed), .slow = true);
}
