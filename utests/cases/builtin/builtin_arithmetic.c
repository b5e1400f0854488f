/* The floating-point operators, and the math functions that round once. */
#include "utests/lib/builtin.h"

/* Rounding twice, first to an ocl_real, could spoil the last bit. So doubles are computed as
 * doubles, and a narrower type's sum that only seems round is moved toward what it has lost. */
static ocl_real fused(const struct ocl_builtin_call *call, ocl_real x, ocl_real y, ocl_real z)
{
    if (call->type->size == 8)
        return fma(x, y, z);
    const ocl_real product = x * y, sum = product + z;
    const ocl_real lost = fabsl(product) > fabsl(z) ? z - (sum - product) : product - (sum - z);
    return isnormal(lost) && sum == (double)sum ? nextafterl(sum, lost * INFINITY) : sum;
}

OCL_FORMULA(model_add, fused(call, x, 1, y))
OCL_FORMULA(model_subtract, fused(call, x, 1, -y))
OCL_FORMULA(model_multiply, fused(call, x, y, -0.0L))
OCL_FORMULA(model_divide, call->type->size == 8 ? (double)x / (double)y : x / y)
OCL_FORMULA(model_difference, x <= y ? 0 : model_subtract(call))
OCL_FORMULA(model_multiply_add, fused(call, x, y, z))

/* Only the full profile of OpenCL 3.0 and later limits its error, and only for float. */
static ocl_real model_mad(struct ocl_builtin_call *call)
{
    const ocl_real product = model_multiply(call);

    if (!ocl_has_version(3, 0) || call->embedded || call->type != &ocl_types[OCL_FLOAT] ||
        (call->flushes && fabsl(product) < call->type->smallest_normal))
        return ocl_allow_anything(call);
    const ocl_real rounded = ocl_round_to(call->type, product, call->rounding);
    return ocl_allow_either(call, fused(call, rounded, 1, call->z), model_multiply_add(call));
}

/* Some sums then cancel all but the product's rounding error, which only a fused one keeps. */
static void cancel_product(struct ocl_builtin_call *call)
{
    if (ocl_to_bits(call->type, call->z) % 5 == 3)
        call->z = -ocl_round_to(call->type, call->x * call->y, OCL_RTE);
}

OCL_FORMULA(model_scale, ldexpl(x, fminl(fmaxl(y, -4000), 4000)))

static const struct ocl_builtin functions[] = {
    {"gentype add(gentype, gentype)", .expression = "x + y", .model = model_add},
    {"gentype subtract(gentype, gentype)", .expression = "x - y", .model = model_subtract},
    {"gentype multiply(gentype, gentype)", .expression = "x * y", .model = model_multiply},
    {"gentype divide(gentype, gentype)", .expression = "x / y", .model = model_divide, .ulps = 2.5F,
     .embedded_ulps = 3, .exact_in_double = true, .half_ulps = {1, 1}},
    {"gentype fdim(gentype, gentype)", .model = model_difference},
    {"gentype fma(gentype, gentype, gentype)", .model = model_multiply_add,
     .steer = cancel_product},
    {"gentype mad(gentype, gentype, gentype)", .model = model_mad,
     .types = 1 << OCL_FLOAT | 1 << OCL_HALF},
    {"gentype ldexp(gentype, intn)", .model = model_scale},
    {"gentype ldexp(gentype, int)", .model = model_scale},
};

OCL_BUILTIN_CASE(builtin_arithmetic, functions, OCL_ALL_FLOATS,
                 "The floating-point operators, fma, mad, fdim and ldexp.")

OCL_CLAUSE("OpenCL C, Math Functions; Relative Error as ULPs; Edge Case Behavior")
