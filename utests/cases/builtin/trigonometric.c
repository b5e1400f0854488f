/* The circular and hyperbolic functions of the specification's section "Math Functions". */
#include "engine/function.h"

static real model_acospi(real x)
{
    return acosl(x) / M_PIl;
}

static real model_asinpi(real x)
{
    return asinl(x) / M_PIl;
}

static real model_atanpi(real x)
{
    return atanl(x) / M_PIl;
}

static real model_atan2pi(real y, real x)
{
    if (isinf(y) && isinf(x))
        return copysignl(x > 0 ? 0.25 : 0.75, y);
    return atan2l(y, x) / M_PIl;
}

/* These reduce x exactly before they multiply by pi. */
static real model_sinpi(real x)
{
    const real turn = remainderl(x, 2);
    const real folded = fabsl(turn) > 0.5 ? copysignl(1, turn) - turn : turn;
    return folded == 0 ? copysignl(0, x) : sinl(M_PIl * folded);
}

static real model_cospi(real x)
{
    return sinl(M_PIl * (0.5 - fabsl(remainderl(x, 2))));
}

/* The quotient has the prescribed signs at the zeros and poles. */
static real model_tanpi(real x)
{
    return model_sinpi(x) / model_cospi(x);
}

static real model_cosine(struct builtin_call *call)
{
    return cosl(call->x);
}

static const struct builtin_function functions[] = {
    {"gentype sin(gentype)", .unary = sinl, .ulps = 4},
    {"gentype cos(gentype)", .unary = cosl, .ulps = 4},
    {"gentype tan(gentype)", .unary = tanl, .ulps = 5},
    {"gentype sinpi(gentype)", .unary = model_sinpi, .ulps = 4},
    {"gentype cospi(gentype)", .unary = model_cospi, .ulps = 4},
    {"gentype tanpi(gentype)", .unary = model_tanpi, .ulps = 6},
    {"gentype asin(gentype)", .unary = asinl, .ulps = 4},
    {"gentype acos(gentype)", .unary = acosl, .ulps = 4},
    {"gentype atan(gentype)", .unary = atanl, .ulps = 5},
    {"gentype atan2(gentype, gentype)", .binary = atan2l, .ulps = 6},
    {"gentype asinpi(gentype)", .unary = model_asinpi, .ulps = 5},
    {"gentype acospi(gentype)", .unary = model_acospi, .ulps = 5, .inexact_at_zero = true},
    {"gentype atanpi(gentype)", .unary = model_atanpi, .ulps = 5},
    {"gentype atan2pi(gentype, gentype)", .binary = model_atan2pi, .ulps = 6},
    {"gentype sinh(gentype)", .unary = sinhl, .ulps = 4},
    {"gentype cosh(gentype)", .unary = coshl, .ulps = 4},
    {"gentype tanh(gentype)", .unary = tanhl, .ulps = 5},
    {"gentype asinh(gentype)", .unary = asinhl, .ulps = 4},
    {"gentype acosh(gentype)", .unary = acoshl, .ulps = 4},
    {"gentype atanh(gentype)", .unary = atanhl, .ulps = 5},
    {"gentype sincos(gentype, private gentype *)", .unary = sinl, .stored = model_cosine,
     .ulps = 4},
    {"gentype sincos(gentype, local gentype *)", .unary = sinl, .stored = model_cosine, .ulps = 4},
    {"gentype sincos(gentype, global gentype *)", .unary = sinl, .stored = model_cosine, .ulps = 4},
};

BUILTIN_TABLE_CASE(builtin_trigonometric, functions, BUILTIN_FLOATS,
                   "The circular and hyperbolic functions and their inverses.")
