#include "utests/lib/atomic.h"

static void atomic_float(void)
{
    const struct ocl_atomic_type *type = ocl_axis_row("type");

    ocl_require_extension("cl_ext_float_atomics");
    OCL_TEST_ATOMICS(type, type->extension_families, ocl_atomic_signatures,
                     OCL_ATOMIC_SIGNATURE_COUNT, 1 << ocl_axis_value("family"),
                     ocl_axis_value("space"));
}

/* A device may have an operation for SPIR-V alone, but its compiler cannot have more than it. */
static void capabilities(void)
{
    const struct ocl_atomic_type *type = ocl_axis_row("type");

    ocl_require_extension("cl_ext_float_atomics");
    for (int family = 0; family < OCL_ATOMIC_FAMILY_COUNT; family++)
        for (int space = OCL_IN_GLOBAL; space <= OCL_IN_LOCAL; space++) {
            if (!(type->extension_families >> family & 1))
                continue;
            OCL_CHECK("%s_%s", ocl_atomic_spaces[space], ocl_atomic_families[family]) {
                const char *feature = ocl_float_atomic_feature(type, family, space);
                const bool is_capable = ocl_has_float_atomic_capability(type, family, space);
                OCL_ASSERTM(!ocl_has_feature(feature) ||
                                (is_capable && ocl_has_type(&ocl_types[type->value])),
                            ocl_format("the device lists %s, but lacks %s", feature,
                                       is_capable ? "the type" : "the capability"));
            }
        }
}

OCL_CASE(atomic_float, "cl_ext_float_atomics: sums, minimums and maximums, and atomic_half.")
{
    OCL_AXIS(type, ocl_atomic_types) {
        if (type->extension_families)
            OCL_UTEST("{type}_capabilities", .run = capabilities);
        OCL_AXIS_NAMES(space, ocl_atomic_spaces)
            OCL_AXIS_NAMES(family, ocl_atomic_families)
                if (type->extension_families >> family & 1)
                    OCL_UTEST("{type}_{space}_{family}",
                              .covers = space == OCL_IN_GENERIC
                                            ? NULL
                                            : ocl_float_atomic_feature(type, family, space));
    }
}

OCL_CLAUSE("cl_ext_float_atomics, Modifications to the OpenCL C Specification")
OCL_COVERS("cl_ext_float_atomics")
