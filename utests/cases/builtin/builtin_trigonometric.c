/* The circular and hyperbolic functions of the specification's section "Math Functions". */
#include "utests/lib/builtin.h"

OCL_FORMULA(model_acospi, acosl(x) / M_PIl)
OCL_FORMULA(model_asinpi, asinl(x) / M_PIl)
OCL_FORMULA(model_atanpi, atanl(x) / M_PIl)

OCL_FORMULA(model_atan2pi,
            isinf(x) && isinf(y) ? copysignl(y > 0 ? 0.25 : 0.75, x) : atan2l(x, y) / M_PIl)

/* These reduce x exactly before they multiply by pi. */
static ocl_real model_sinpi(struct ocl_builtin_call *call)
{
    const ocl_real x = call->x, turn = remainderl(x, 2);
    const ocl_real folded = fabsl(turn) > 0.5 ? copysignl(1, turn) - turn : turn;
    return folded == 0 ? copysignl(0, x) : sinl(M_PIl * folded);
}

OCL_FORMULA(model_cospi, sinl(M_PIl *(0.5 - fabsl(remainderl(x, 2)))))

/* The quotient has the prescribed signs at the zeros and poles. */
OCL_FORMULA(model_tanpi, model_sinpi(call) / model_cospi(call))
OCL_FORMULA(model_cosine, cosl(x))

static const struct ocl_builtin functions[] = {
    {"gentype sin(gentype)", .unary = sinl, .ulps = 4, .half_ulps = {2, 2}},
    {"gentype cos(gentype)", .unary = cosl, .ulps = 4, .half_ulps = {2, 2}},
    {"gentype tan(gentype)", .unary = tanl, .ulps = 5, .half_ulps = {2.5F, 3}},
    {"gentype sinpi(gentype)", .model = model_sinpi, .ulps = 4, .half_ulps = {2, 2}},
    {"gentype cospi(gentype)", .model = model_cospi, .ulps = 4, .half_ulps = {2, 2}},
    {"gentype tanpi(gentype)", .model = model_tanpi, .ulps = 6, .half_ulps = {2, 3}},
    {"gentype asin(gentype)", .unary = asinl, .ulps = 4, .half_ulps = {2, 3}},
    {"gentype acos(gentype)", .unary = acosl, .ulps = 4, .half_ulps = {2, 3}},
    {"gentype atan(gentype)", .unary = atanl, .ulps = 5, .half_ulps = {2, 3}},
    {"gentype atan2(gentype, gentype)", .binary = atan2l, .ulps = 6, .half_ulps = {2, 3}},
    {"gentype asinpi(gentype)", .model = model_asinpi, .ulps = 5, .half_ulps = {2, 3}},
    {"gentype acospi(gentype)", .model = model_acospi, .ulps = 5, .inexact_at_zero = true,
     .half_ulps = {2, 3}},
    {"gentype atanpi(gentype)", .model = model_atanpi, .ulps = 5, .half_ulps = {2, 3}},
    {"gentype atan2pi(gentype, gentype)", .model = model_atan2pi, .ulps = 6, .half_ulps = {2, 3}},
    {"gentype sinh(gentype)", .unary = sinhl, .ulps = 4, .half_ulps = {2, 3}},
    {"gentype cosh(gentype)", .unary = coshl, .ulps = 4, .half_ulps = {2, 3}},
    {"gentype tanh(gentype)", .unary = tanhl, .ulps = 5, .half_ulps = {2, 3}},
    {"gentype asinh(gentype)", .unary = asinhl, .ulps = 4, .half_ulps = {2, 3}},
    {"gentype acosh(gentype)", .unary = acoshl, .ulps = 4, .half_ulps = {2, 3}},
    {"gentype atanh(gentype)", .unary = atanhl, .ulps = 5, .half_ulps = {2, 3}},
    {"gentype sincos(gentype, private gentype *)", .unary = sinl, .stored = model_cosine, .ulps = 4,
     .half_ulps = {2, 2}},
    {"gentype sincos(gentype, local gentype *)", .unary = sinl, .stored = model_cosine, .ulps = 4,
     .half_ulps = {2, 2}},
    {"gentype sincos(gentype, global gentype *)", .unary = sinl, .stored = model_cosine, .ulps = 4,
     .half_ulps = {2, 2}},
};

OCL_BUILTIN_CASE(builtin_trigonometric, functions, OCL_ALL_FLOATS,
                 "The circular and hyperbolic functions and their inverses.")

OCL_CLAUSE("OpenCL C, Math Functions; Relative Error as ULPs; Edge Case Behavior")
