/* Builds one program again and again. The warm-up puts it in the driver's cache. */
#include "utests/lib/build_program.h"

enum { SALT = 1 };

static void build_cached(void)
{
    const char *source = ocl_prepare_stages();

    OCL_MEASURE(.counts = "from a source that was built before to its first finished launch") {
        ocl_build_and_launch_stages(source, SALT);
    }

    ocl_assert_stages(SALT);
}

OCL_CASE(build_cached, "Times building programs that the driver may have in its cache.")
{
    ocl_declare_stages();
}
