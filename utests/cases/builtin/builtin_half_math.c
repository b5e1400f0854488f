/* The half_ functions of the specification's section "Math Functions". */
#include "utests/lib/builtin.h"
#include "utests/lib/builtin_models.h"

OCL_FORMULA(model_divide, x / y)
OCL_FORMULA(model_recip, 1 / x)

static void limit_angle(struct ocl_builtin_call *call)
{
    call->x = isfinite(call->x) ? fmodl(call->x, 0x1p16) : 0x1p16;
}

#define HALF_ACCURACY .ulps = 8192, .always_may_flush = true

static const struct ocl_builtin functions[] = {
    {"gentype half_sin(gentype)", .unary = sinl, .steer = limit_angle, HALF_ACCURACY},
    {"gentype half_cos(gentype)", .unary = cosl, .steer = limit_angle, HALF_ACCURACY},
    {"gentype half_tan(gentype)", .unary = tanl, .steer = limit_angle, HALF_ACCURACY},
    {"gentype half_exp(gentype)", .unary = expl, HALF_ACCURACY},
    {"gentype half_exp2(gentype)", .unary = exp2l, HALF_ACCURACY},
    {"gentype half_exp10(gentype)", .unary = exp10l, .inexact_at_zero = true, HALF_ACCURACY},
    {"gentype half_log(gentype)", .unary = logl, HALF_ACCURACY},
    {"gentype half_log2(gentype)", .unary = log2l, HALF_ACCURACY},
    {"gentype half_log10(gentype)", .unary = log10l, HALF_ACCURACY},
    {"gentype half_powr(gentype, gentype)", .model = ocl_model_powr, HALF_ACCURACY},
    {"gentype half_sqrt(gentype)", .unary = sqrtl, HALF_ACCURACY},
    {"gentype half_rsqrt(gentype)", .unary = ocl_model_rsqrt, HALF_ACCURACY},
    {"gentype half_divide(gentype, gentype)", .model = model_divide, HALF_ACCURACY},
    {"gentype half_recip(gentype)", .model = model_recip, HALF_ACCURACY},
};

OCL_BUILTIN_CASE(builtin_half_math, functions, 1 << OCL_FLOAT,
                 "The half_ functions, which trade accuracy for speed.")

OCL_CLAUSE("OpenCL C, Math Functions; Relative Error as ULPs; Edge Case Behavior")
