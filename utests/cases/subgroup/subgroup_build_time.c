/* A sub-group function makes a compiler for CPUs vectorize a kernel that it would leave alone. */
#include "utests/lib/build_time.h"
#include "utests/lib/group_shape.h"
#include "utests/lib/groups.h"

enum { ITEMS = 8, VECTORS = 8, LANES = 16, FILLED = 3, SLOW_SECONDS = 3 };

/* A plain kernel is the same without its sub-group function. */
static struct ocl_timed_build build_and_launch(int plain_number, void *unused)
{
    const cl_uint trips = FILLED + 1, salt = trips + 1 + (cl_uint)fmod(ocl_now() * 1e6, 1e9);
    const double start = ocl_cpu_seconds();

    (void)unused;
    OCL_CREATE_KERNEL_WITH("subgroup_build_time", "%s -DVECTORS=%d -DSALT=%u -DALL=%s",
                           ocl_require_sub_groups(0), VECTORS, salt,
                           plain_number ? "+" : "sub_group_all");
    OCL_ARGS(buf[0], trips);
    globals[0] = ITEMS;
    locals[0] = ocl_fit_group(ITEMS);
    OCL_NDRANGE(1);
    OCL_FINISH();
    return (struct ocl_timed_build){ocl_kernel_source("subgroup_build_time.cl"),
                                    ocl_cpu_seconds() - start};
}

static void subgroup_build_time(void)
{
    const size_t count = (size_t)ITEMS * VECTORS * LANES;

    buf[0] = ocl_output_buffer(count * sizeof(cl_ushort));
    const struct ocl_timed_build build = build_and_launch(0, NULL);
    const cl_ushort *out = ocl_read(buf[0]);
    OCL_CHECK("results")
        OCL_ASSERT_EACH_EQUAL(i, count, out[i],
                              (int)(i / LANES % VECTORS < FILLED ? i % LANES + 1 : 0));
    ocl_check_build_time(build, SLOW_SECONDS, build_and_launch, NULL);
}

OCL_CASE(subgroup_build_time, "A sub-group function does not make a build 20 times as slow.")
{
    OCL_UTEST("array_of_vectors", .slow = true);
}

OCL_CLAUSE("OpenCL C, Sub-Group Functions")
