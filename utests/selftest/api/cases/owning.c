/* Objects that the case leaves for the harness to release. */
#include "utests/utest_helper.h"

static cl_int say_released(const char *name)
{
    printf("released %s\n", name);
    return CL_SUCCESS;
}

static void say_freed(cl_context context, void *name)
{
    printf("freed %s%s\n", (char *)name, context == ctx ? "" : " in another context");
}

static void CL_CALLBACK say_destroyed(cl_mem buffer, void *unused)
{
    (void)buffer, (void)unused;
    puts("destroyed buffer");
}

static void owning(void)
{
    static char first[] = "first", second[] = "second", third[] = "third";
    ocl_require_version(3, 0);
    OCL_CALL2(clCreateBufferWithProperties, buf[0], ctx, NULL, CL_MEM_READ_WRITE, 64, NULL);
    OCL_CALL(clSetMemObjectDestructorCallback, buf[0], say_destroyed, NULL);
    OCL_ASSERT(OCL_OWN(&first[0], say_released) == first);
    ocl_own_allocation(ctx, second, say_freed);
    ocl_disown(OCL_OWN(&third[0], say_released));
}

OCL_SIMPLE_CASE(owning, "Owns objects of several kinds.")
