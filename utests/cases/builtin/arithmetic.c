/* The floating-point operators, and the math functions that round once. */
#include "engine/function.h"

/* Doubles are computed as doubles: rounding twice, through a real, could spoil the last bit. */
static real fused(struct builtin_call *call, real x, real y, real z)
{
    call->allow.underflow = fabsl(x * y + z) < call->type->smallest_normal;
    return call->type->size == 8 ? fma(x, y, z) : fmaf(x, y, z);
}

static real model_add(struct builtin_call *call)
{
    return fused(call, call->x, 1, call->y);
}

static real model_subtract(struct builtin_call *call)
{
    return fused(call, call->x, 1, -call->y);
}

static real model_multiply(struct builtin_call *call)
{
    return fused(call, call->x, call->y, -0.0L);
}

static real model_divide(struct builtin_call *call)
{
    return call->type->size == 8 ? (double)call->x / (double)call->y : call->x / call->y;
}

static real model_difference(struct builtin_call *call)
{
    return call->x <= call->y ? 0 : model_subtract(call);
}

static real model_multiply_add(struct builtin_call *call)
{
    return fused(call, call->x, call->y, call->z);
}

static void require_exact_mad(void)
{
    if (!ocl_has_version(3, 0) || builtin_is_embedded())
        ocl_skip("mad may give any value before OpenCL 3.0 and in the embedded profile");
}

static real model_mad(struct builtin_call *call)
{
    const real product = model_multiply(call);

    if (call->flushes && call->allow.underflow)
        return builtin_anything(call);
    return builtin_either(call, fused(call, product, 1, call->z), model_multiply_add(call));
}

/* Some sums then cancel all but the product's rounding error, which only a fused one keeps. */
static void cancel_product(struct builtin_call *call)
{
    if (builtin_to_bits(call->type, call->z) % 5 == 3)
        call->z = -builtin_round(call->type, call->x * call->y, BUILTIN_RTE);
}

static real model_scale(real x, real exponent)
{
    return ldexpl(x, fminl(fmaxl(exponent, -4000), 4000));
}

static const struct builtin_function functions[] = {
    {"gentype add(gentype, gentype)", .expression = "x + y", .model = model_add},
    {"gentype subtract(gentype, gentype)", .expression = "x - y", .model = model_subtract},
    {"gentype multiply(gentype, gentype)", .expression = "x * y", .model = model_multiply},
    {"gentype divide(gentype, gentype)", .expression = "x / y", .model = model_divide, .ulps = 2.5F,
     .embedded_ulps = 3, .exact_in_double = true},
    {"gentype fdim(gentype, gentype)", .model = model_difference},
    {"gentype fma(gentype, gentype, gentype)", .model = model_multiply_add,
     .steer = cancel_product},
    {"gentype mad(gentype, gentype, gentype)", .model = model_mad, .require = require_exact_mad,
     .types = BUILTIN_FLOAT_ONLY},
    {"gentype ldexp(gentype, intn)", .binary = model_scale},
    {"gentype ldexp(gentype, int)", .binary = model_scale},
};

BUILTIN_TABLE_CASE(builtin_arithmetic, functions, BUILTIN_FLOATS,
                   "The floating-point operators, fma, mad, fdim and ldexp.")
