#include "utests/lib/atomic.h"

/* atomic_function has the others, which differ from these only in their operands. */
static int families_of(const struct ocl_atomic_type *type)
{
    return type->core_families & ~(1 << OCL_ATOMIC_INIT | 1 << OCL_ATOMIC_COMPARE_SHARED);
}

static void atomic_order(void)
{
    const struct ocl_atomic_type *type = ocl_axis_row("type");
    const enum ocl_memory_scope scope = ocl_axis_value("scope");
    struct ocl_atomic_form forms[OCL_DEFAULT_ORDER];

    ocl_require_atomic_scope(scope);
    for (enum ocl_memory_order order = OCL_RELAXED; order < OCL_DEFAULT_ORDER; order++)
        forms[order] = (struct ocl_atomic_form){order, scope};
    OCL_TEST_ATOMICS(type, families_of(type), forms, OCL_COUNT(forms), families_of(type),
                     ocl_axis_value("space"));
}

OCL_CASE(atomic_order, "The C11 atomic functions with each memory order and scope.")
{
    OCL_AXIS(type, ocl_atomic_types)
        OCL_AXIS(scope, ocl_memory_scopes)
            OCL_AXIS_NAMES(space, ocl_atomic_spaces)
                if (type->core_families && !type->is_address_sized)
                    OCL_UTEST("{type}_{scope}_{space}", .covers = scope->feature,
                              .slow = strcmp(type->name, "uint") != 0 ||
                                      scope == &ocl_memory_scopes[OCL_DEFAULT_SCOPE]);
}

OCL_CLAUSE("OpenCL C, Operations on Atomic Types; OpenCL C, Memory Scope")
OCL_COVERS("__opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst")
