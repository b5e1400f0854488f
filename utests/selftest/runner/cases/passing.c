/* Cases that pass, and show how they were run. */
#include "trace.h"

static void traced(void)
{
    trace(ocl_data());
}

OCL_CASE(traced, "Records its process and its first random number.")
{
    for (int letter = 'a'; letter <= 'l'; letter++) {
        const char *name = ocl_format("%c", letter);
        OCL_UTEST(name, .data = name);
    }
    OCL_UTEST("slow", .data = "slow", .slow = true);
    OCL_UTEST("issue", .data = "issue", .known_issue = true);
}

static void sized(void)
{
    trace(ocl_format("%zux%zu", ocl_param("width"), ocl_param("height")));
}

OCL_CASE(sized, "Records its parameters.")
{
    OCL_UTEST("{width}x{height}", .params = "width=3 height=5");
}

static void environment(void)
{
    printf("colour=%s\n", setting("SELFTEST_COLOUR"));
}
OCL_SIMPLE_CASE(environment, "Prints SELFTEST_COLOUR.")

static void kernel_cache(void)
{
    printf("cache=%s\n", setting("POCL_CACHE_DIR"));
}
OCL_SIMPLE_CASE(kernel_cache, "Prints the folder of its kernel cache.")

static void numerous(void)
{
    OCL_ASSERT(ctx && queue);
}

OCL_CASE(numerous, "Has as many variants as SELFTEST_VARIANTS says.")
{
    const long count = strtol(setting("SELFTEST_VARIANTS"), NULL, 10);
    for (long i = 0; i < count; i++)
        OCL_UTEST(ocl_format("%ld", i));
}

static void wrap_up(void)
{
    trace("wrap_up");
}
OCL_SIMPLE_CASE(wrap_up, "Comes after every other case.")
