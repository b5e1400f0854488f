/* The exponentials, logarithms, powers and special functions of the specification's section
 * "Math Functions", and its half_ functions. */
#include "engine/function.h"

enum { HALF_ULPS = 8192 };

static real model_power(struct builtin_call *call)
{
    /* glibc's powl(-INFINITY, -0x1p63) is infinite, so even powers drop the sign first. */
    const bool even = fmodl(call->y, 2) == 0;

    call->allow.only_exact = call->x == 1 || call->y == 0;
    return powl(even ? fabsl(call->x) : call->x, call->y);
}

static real model_powr(struct builtin_call *call)
{
    const real x = call->x, y = call->y;

    if (x < 0 || isnan(x) || isnan(y) || (y == 0 && (x == 0 || isinf(x))) || (x == 1 && isinf(y)))
        return NAN;
    call->allow.only_exact = x == 1;
    return powl(fabsl(x), y);
}

static real model_rootn(real x, real n)
{
    const bool odd = fmodl(n, 2) != 0;

    if (n == 0 || (x < 0 && !odd))
        return NAN;
    real root = powl(fabsl(x), 1 / n);
    /* A Newton step makes up for the rounding of 1 / n. */
    if (isnormal(root))
        root -= root * (powl(root, n) / fabsl(x) - 1) / n;
    return odd ? copysignl(root, x) : root;
}

static real model_rsqrt(real x)
{
    return 1 / sqrtl(x);
}

/* Rounding twice, through a real, could spoil a double's last bit. */
static real model_square_root(struct builtin_call *call)
{
    return call->type->size == 8 ? sqrt(call->x) : sqrtl(call->x);
}

static real model_gamma_sign(struct builtin_call *call)
{
    if (!isfinite(call->x))
        return builtin_anything(call);
    if (call->x > 0)
        return 1;
    if (call->x == floorl(call->x))
        return 0;
    return fmodl(floorl(call->x), 2) == 0 ? 1 : -1;
}

static const struct builtin_function functions[] = {
    {"gentype exp(gentype)", .unary = expl, .ulps = 3, .embedded_ulps = 4},
    {"gentype exp2(gentype)", .unary = exp2l, .ulps = 3, .embedded_ulps = 4},
    {"gentype exp10(gentype)", .unary = exp10l, .ulps = 3, .embedded_ulps = 4,
     .inexact_at_zero = true},
    {"gentype expm1(gentype)", .unary = expm1l, .ulps = 3, .embedded_ulps = 4},
    {"gentype log(gentype)", .unary = logl, .ulps = 3, .embedded_ulps = 4},
    {"gentype log2(gentype)", .unary = log2l, .ulps = 3, .embedded_ulps = 4},
    {"gentype log10(gentype)", .unary = log10l, .ulps = 3, .embedded_ulps = 4},
    {"gentype log1p(gentype)", .unary = log1pl, .ulps = 2, .embedded_ulps = 4},
    {"gentype sqrt(gentype)", .model = model_square_root, .ulps = 3, .embedded_ulps = 4,
     .exact_in_double = true},
    {"gentype rsqrt(gentype)", .unary = model_rsqrt, .ulps = 2, .embedded_ulps = 4},
    {"gentype cbrt(gentype)", .unary = cbrtl, .ulps = 2, .embedded_ulps = 4},
    {"gentype hypot(gentype, gentype)", .binary = hypotl, .ulps = 4},
    {"gentype pow(gentype, gentype)", .model = model_power, .ulps = 16},
    {"gentype pown(gentype, intn)", .binary = powl, .ulps = 16},
    {"gentype powr(gentype, gentype)", .model = model_powr, .ulps = 16},
    {"gentype rootn(gentype, intn)", .binary = model_rootn, .ulps = 16},
    {"gentype erf(gentype)", .unary = erfl, .ulps = 16},
    {"gentype erfc(gentype)", .unary = erfcl, .ulps = 16, .inexact_at_zero = true},
    {"gentype tgamma(gentype)", .unary = tgammal, .ulps = 16},
    /* These have no error limit, so only their special values and signs are checked. */
    {"gentype lgamma(gentype)", .unary = lgammal, .ulps = INFINITY},
    {"gentype lgamma_r(gentype, private intn *)", .unary = lgammal, .stored = model_gamma_sign,
     .ulps = INFINITY},
    {"gentype lgamma_r(gentype, local intn *)", .unary = lgammal, .stored = model_gamma_sign,
     .ulps = INFINITY},
    {"gentype lgamma_r(gentype, global intn *)", .unary = lgammal, .stored = model_gamma_sign,
     .ulps = INFINITY},
};

BUILTIN_TABLE_CASE(builtin_exponential, functions, BUILTIN_FLOATS,
                   "Exponentials, logarithms, powers, roots, and the error and gamma functions.")

static real model_divide(real x, real y)
{
    return x / y;
}

static real model_recip(real x)
{
    return 1 / x;
}

static void limit_angle(struct builtin_call *call)
{
    call->x = isfinite(call->x) ? fmodl(call->x, 0x1p16) : 0x1p16;
}

#define HALF_ACCURACY .ulps = HALF_ULPS, .always_may_flush = true

static const struct builtin_function half_functions[] = {
    {"gentype half_sin(gentype)", .unary = sinl, .steer = limit_angle, HALF_ACCURACY},
    {"gentype half_cos(gentype)", .unary = cosl, .steer = limit_angle, HALF_ACCURACY},
    {"gentype half_tan(gentype)", .unary = tanl, .steer = limit_angle, HALF_ACCURACY},
    {"gentype half_exp(gentype)", .unary = expl, HALF_ACCURACY},
    {"gentype half_exp2(gentype)", .unary = exp2l, HALF_ACCURACY},
    {"gentype half_exp10(gentype)", .unary = exp10l, .inexact_at_zero = true, HALF_ACCURACY},
    {"gentype half_log(gentype)", .unary = logl, HALF_ACCURACY},
    {"gentype half_log2(gentype)", .unary = log2l, HALF_ACCURACY},
    {"gentype half_log10(gentype)", .unary = log10l, HALF_ACCURACY},
    {"gentype half_powr(gentype, gentype)", .model = model_powr, HALF_ACCURACY},
    {"gentype half_sqrt(gentype)", .unary = sqrtl, HALF_ACCURACY},
    {"gentype half_rsqrt(gentype)", .unary = model_rsqrt, HALF_ACCURACY},
    {"gentype half_divide(gentype, gentype)", .binary = model_divide, HALF_ACCURACY},
    {"gentype half_recip(gentype)", .unary = model_recip, HALF_ACCURACY},
};

BUILTIN_TABLE_CASE(builtin_half_math, half_functions, BUILTIN_FLOAT_ONLY,
                   "The half_ functions, which trade accuracy for speed.")
