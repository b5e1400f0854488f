/* The compiler's own time: every iteration builds a program that no cache knows. */
#include "utests/lib/build_program.h"

#include <sys/random.h>

static void build_cold(void)
{
    const char *source = ocl_prepare_stages();
    cl_uint salt = 0;

    OCL_MEASURE(.counts = "from a source that no cache has seen to its first finished launch") {
        /* Not ocl_random, which gives every run the same numbers. */
        OCL_ASSERT(getentropy(&salt, sizeof salt) == 0);
        ocl_build_and_launch_stages(source, salt);
    }

    ocl_assert_stages(salt);
}

OCL_CASE(build_cold, "Times the compiler on a small, a large and a barrier-heavy program.")
{
    ocl_declare_stages();
    ocl_declare_spirv_stages();
}
