/* Prints before, during and after a capture of the standard output. */
#include "utests/lib/printed.h"

static void print_afterwards(void *unused)
{
    (void)unused;
    puts("after");
}

static void capturing(void)
{
    ocl_defer(print_afterwards, NULL);
    puts("before");
    ocl_begin_capture();
    puts("during");
    OCL_ASSERT(!ocl_axis(0));
    const char *captured = ocl_end_capture();
    OCL_ASSERT(strcmp(captured, "during\n") == 0);
}

OCL_CASE(capturing, "Fails during a capture, or ends it.")
{
    OCL_UTEST("fails", .axes = {1});
    OCL_UTEST("passes", .axes = {0});
}
