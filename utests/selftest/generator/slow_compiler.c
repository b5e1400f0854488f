/* Pretended compilers, which say how many seconds each of their builds takes. */
#include "utests/lib/build_time.h"

#include <unistd.h>

static const struct compiler {
    const char *name;
    double first, again, plain;
    const char *source;
} compilers[] = {
    {"quick", 2, 2, 0.001, "12345"},
    {"slow_on_one_kernel", 9, 9, 0.1, "12345"},
    {"slow_to_start", 9, 0.1, 0.1, "12345"},
    {"slow_on_all", 9, 9, 1, "12345"},
    {"slow_on_a_long_kernel", 9, 9, 0.1, "123456789012345678901234567890"},
};

static struct ocl_timed_build pretend(int plain_number, void *context)
{
    const struct compiler *compiler = context;
    return (struct ocl_timed_build){plain_number ? "12345" : compiler->source,
                                    plain_number ? compiler->plain : compiler->again};
}

static void slow_compiler(void)
{
    struct compiler compiler = *(const struct compiler *)ocl_data();
    OCL_CHECK("results")
        OCL_ASSERT(compiler.source);
    ocl_check_build_time((struct ocl_timed_build){compiler.source, compiler.first}, 3, pretend,
                         &compiler);
}

static void waiting_is_free(void)
{
    const double start = ocl_cpu_seconds();
    usleep(200000);
    OCL_ASSERT(ocl_cpu_seconds() - start < 0.1);
    while (ocl_cpu_seconds() == start)
        continue;
}

OCL_CASE(slow_compiler, "Only a kernel that is slow for its size, and twice, is blamed.")
{
    OCL_AXIS(compiler, compilers)
        OCL_UTEST("{compiler}", .data = compiler);
    OCL_UTEST("waiting_is_free", .run = waiting_is_free);
}
