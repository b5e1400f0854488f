/* ctz, which joined the specification's section "Integer Functions" in OpenCL C 2.0. */
#include "utests/lib/builtin.h"

OCL_FORMULA(model_ctz,
            x == 0 ? 8 * (int)call->type->size : __builtin_ctzll(ocl_to_bits(call->type, x)))

static const struct ocl_builtin functions[] = {{"gentype ctz(gentype)", .model = model_ctz}};

OCL_BUILTIN_FUNCTION(builtin_trailing_zeros)

OCL_CASE(builtin_trailing_zeros, "ctz counts the zero bits at the low end.")
{
    static const struct ocl_builtin_table table = {
        functions, OCL_COUNT(functions), .types = OCL_INTEGERS, .require = ocl_require_language_2};
    ocl_builtin_declare(&table, false);
    ocl_builtin_declare_sweeps(&table);
}

OCL_CLAUSE("OpenCL C, Integer Functions")
OCL_COVERS("OpenCL_C_3.0")
