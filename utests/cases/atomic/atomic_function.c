#include "utests/lib/atomic.h"

static void atomic_function(void)
{
    const struct ocl_atomic_type *type = ocl_axis_row("type");

    OCL_TEST_ATOMICS(type, type->core_families, ocl_atomic_signatures, OCL_ATOMIC_SIGNATURE_COUNT,
                     1 << ocl_axis_value("family"), ocl_axis_value("space"));
}

/* The address-sized types are other names for integers, and uintptr_t alone has functions of its
 * own. atomic_order has uint. */
static bool is_slow(const struct ocl_atomic_type *type)
{
    return type->is_address_sized ? strcmp(type->name, "uintptr_t") != 0
                                  : strcmp(type->name, "uint") == 0;
}

OCL_CASE(atomic_function, "Each C11 atomic function on each type and memory, alone and contended.")
{
    OCL_AXIS(type, ocl_atomic_types)
        OCL_AXIS_NAMES(space, ocl_atomic_spaces)
            OCL_AXIS_NAMES(family, ocl_atomic_families)
                if (type->core_families >> family & 1)
                    OCL_UTEST("{type}_{space}_{family}", .slow = is_slow(type));
}

OCL_CLAUSE("OpenCL C, Operations on Atomic Types")
OCL_COVERS("OpenCL_C_2.0 OpenCL_C_3.0")
