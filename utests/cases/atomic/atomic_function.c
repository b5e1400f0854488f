#include "utests/lib/atomic.h"

static void atomic_function(void)
{
    const struct ocl_atomic_type *type = ocl_axis_row("type");
    const int own = 1 << ocl_axis_value("family");
    const bool is_float = ocl_types[type->value].digits != 0;
    /* Drivers often cannot build these, so each has a program of its own. */
    const int apart = 1 << OCL_ATOMIC_COMPARE_SHARED | (is_float ? 1 << OCL_ATOMIC_COMPARE : 0);

    OCL_TEST_ATOMICS(type, own & apart ? own : type->core_families & ~apart, ocl_atomic_signatures,
                     OCL_ATOMIC_SIGNATURE_COUNT, own, ocl_axis_value("space"));
}

/* Each type costs a build. The default set has both sizes and both signs among its types. */
static bool is_slow(const struct ocl_atomic_type *type, enum ocl_atomic_family family)
{
    const char *quick = family == OCL_ATOMIC_COMPARE_SHARED ? " int " : " int ulong float flag ";
    return !strstr(quick, ocl_format(" %s ", type->name));
}

OCL_CASE(atomic_function, "Each C11 atomic function on each type and memory, alone and contended.")
{
    OCL_AXIS(type, ocl_atomic_types)
        OCL_AXIS_NAMES(space, ocl_atomic_spaces)
            OCL_AXIS_NAMES(family, ocl_atomic_families)
                if (type->core_families >> family & 1)
                    OCL_UTEST("{type}_{space}_{family}", .slow = is_slow(type, family));
}

OCL_CLAUSE("OpenCL C, Operations on Atomic Types")
OCL_COVERS("OpenCL_C_2.0 OpenCL_C_3.0")
