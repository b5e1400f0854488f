/* The exponentials, logarithms, powers and special functions of the specification's section
 * "Math Functions". */
#include "utests/lib/builtin.h"
#include "utests/lib/builtin_models.h"

static ocl_real model_power(struct ocl_builtin_call *call)
{
    /* glibc's powl(-INFINITY, -0x1p63) is infinite, so even powers drop the sign first. */
    const bool even = fmodl(call->y, 2) == 0;

    call->allow.only_exact = call->x == 1 || call->y == 0;
    return powl(even ? fabsl(call->x) : call->x, call->y);
}

static ocl_real model_rootn(ocl_real x, ocl_real n)
{
    const bool odd = fmodl(n, 2) != 0;

    if (n == 0 || (x < 0 && !odd))
        return NAN;
    ocl_real root = powl(fabsl(x), 1 / n);
    /* A Newton step makes up for the rounding of 1 / n. */
    if (isnormal(root))
        root -= root * (powl(root, n) / fabsl(x) - 1) / n;
    return odd ? copysignl(root, x) : root;
}

/* Rounding twice, first to an ocl_real, could spoil a double's last bit. */
OCL_FORMULA(model_square_root, call->type->size == 8 ? sqrt(x) : sqrtl(x))

/* The text fixes the sign, but the conformance tests take any on purpose, and drivers rely on it.
 */
OCL_FORMULA(model_gamma_sign, ocl_allow_anything(call))

static const struct ocl_builtin functions[] = {
    {"gentype exp(gentype)", .unary = expl, .ulps = 3, .embedded_ulps = 4, .half_ulps = {2, 3}},
    {"gentype exp2(gentype)", .unary = exp2l, .ulps = 3, .embedded_ulps = 4, .half_ulps = {2, 3}},
    {"gentype exp10(gentype)", .unary = exp10l, .ulps = 3, .embedded_ulps = 4,
     .inexact_at_zero = true, .half_ulps = {2, 3}},
    {"gentype expm1(gentype)", .unary = expm1l, .ulps = 3, .embedded_ulps = 4, .half_ulps = {2, 3}},
    {"gentype log(gentype)", .unary = logl, .ulps = 3, .embedded_ulps = 4, .half_ulps = {2, 3}},
    {"gentype log2(gentype)", .unary = log2l, .ulps = 3, .embedded_ulps = 4, .half_ulps = {2, 3}},
    {"gentype log10(gentype)", .unary = log10l, .ulps = 3, .embedded_ulps = 4, .half_ulps = {2, 3}},
    {"gentype log1p(gentype)", .unary = log1pl, .ulps = 2, .embedded_ulps = 4, .half_ulps = {2, 3}},
    {"gentype sqrt(gentype)", .model = model_square_root, .ulps = 3, .embedded_ulps = 4,
     .exact_in_double = true, .half_ulps = {1.5F, 1.5F}},
    {"gentype rsqrt(gentype)", .unary = ocl_model_rsqrt, .ulps = 2, .embedded_ulps = 4,
     .half_ulps = {1, 1}},
    {"gentype cbrt(gentype)", .unary = cbrtl, .ulps = 2, .embedded_ulps = 4, .half_ulps = {2, 2}},
    {"gentype hypot(gentype, gentype)", .binary = hypotl, .ulps = 4, .half_ulps = {2, 3}},
    {"gentype pow(gentype, gentype)", .model = model_power, .ulps = 16, .half_ulps = {4, 5}},
    {"gentype pown(gentype, intn)", .binary = powl, .ulps = 16, .half_ulps = {4, 5}},
    {"gentype powr(gentype, gentype)", .model = ocl_model_powr, .ulps = 16, .half_ulps = {4, 5}},
    {"gentype rootn(gentype, intn)", .binary = model_rootn, .ulps = 16, .half_ulps = {4, 5}},
    {"gentype erf(gentype)", .unary = erfl, .ulps = 16, .half_ulps = {4, 4}},
    {"gentype erfc(gentype)", .unary = erfcl, .ulps = 16, .inexact_at_zero = true,
     .half_ulps = {4, 4}},
    {"gentype tgamma(gentype)", .unary = tgammal, .ulps = 16, .half_ulps = {4, 4}},
    /* These have no error limit, so only their special values are checked. */
    {"gentype lgamma(gentype)", .unary = lgammal, .ulps = INFINITY},
    {"gentype lgamma_r(gentype, private intn *)", .unary = lgammal, .stored = model_gamma_sign,
     .ulps = INFINITY},
    {"gentype lgamma_r(gentype, local intn *)", .unary = lgammal, .stored = model_gamma_sign,
     .ulps = INFINITY},
    {"gentype lgamma_r(gentype, global intn *)", .unary = lgammal, .stored = model_gamma_sign,
     .ulps = INFINITY},
};

OCL_BUILTIN_CASE(builtin_exponential, functions, OCL_ALL_FLOATS,
                 "Exponentials, logarithms, powers, roots, and the error and gamma functions.")

OCL_CLAUSE("OpenCL C, Math Functions; Relative Error as ULPs; Edge Case Behavior")
