/* The specification's section "Common Functions". */
#include "engine/function.h"

static real model_clamp(struct builtin_call *call)
{
    call->allow.either_zero = true;
    if (!(call->y <= call->z))
        return builtin_anything(call);
    return fminl(fmaxl(call->x, call->y), call->z);
}

static real model_degrees(struct builtin_call *call)
{
    call->allow.either_zero = true;
    return call->x * (180 / M_PIl);
}

static real model_radians(struct builtin_call *call)
{
    call->allow.either_zero = true;
    return call->x * (M_PIl / 180);
}

static real model_extreme(struct builtin_call *call)
{
    call->allow.either_zero = true;
    if (!isfinite(call->x) || !isfinite(call->y))
        return builtin_anything(call);
    return call->function->binary(call->x, call->y);
}

static real model_step(real edge, real x)
{
    return x < edge ? 0 : 1;
}

static real model_sign(struct builtin_call *call)
{
    call->allow.either_zero |= isnan(call->x);
    return isnan(call->x) ? 0 : call->x == 0 ? call->x : copysignl(1, call->x);
}

/* The limits of mix and smoothstep are absolute, so they can hold only for modest operands. */
static real modest(real value, real limit)
{
    int exponent;
    return !isfinite(value) ? limit : fabsl(value) <= limit ? value : frexpl(value, &exponent);
}

static void steer_mix(struct builtin_call *call)
{
    call->x = modest(call->x, 64);
    call->y = modest(call->y, 64);
    call->z = fabsl(modest(call->z, 1));
}

static real model_mix(struct builtin_call *call)
{
    call->allow.error = 1e-3L;
    return call->x + (call->y - call->x) * call->z;
}

static void steer_smoothstep(struct builtin_call *call)
{
    const real a = modest(call->x, 64), b = modest(call->y, 64);

    call->x = fminl(a, b);
    call->y = fmaxl(a, b);
    call->z = modest(call->z, 64);
}

static real model_smoothstep(struct builtin_call *call)
{
    if (call->y - call->x < sqrtl(call->type->smallest_normal))
        return builtin_anything(call);
    const real t = fminl(fmaxl((call->z - call->x) / (call->y - call->x), 0), 1);
    call->allow.error = 1e-5L;
    return t * t * (3 - 2 * t);
}

static const struct builtin_function functions[] = {
    {"gentype clamp(gentype, gentype, gentype)", .model = model_clamp},
    {"gentype clamp(gentype, sgentype, sgentype)", .model = model_clamp},
    {"gentype degrees(gentype)", .model = model_degrees, .ulps = 2},
    {"gentype radians(gentype)", .model = model_radians, .ulps = 2},
    {"gentype max(gentype, gentype)", .model = model_extreme, .binary = fmaxl},
    {"gentype max(gentype, sgentype)", .model = model_extreme, .binary = fmaxl},
    {"gentype min(gentype, gentype)", .model = model_extreme, .binary = fminl},
    {"gentype min(gentype, sgentype)", .model = model_extreme, .binary = fminl},
    {"gentype mix(gentype, gentype, gentype)", .model = model_mix, .steer = steer_mix},
    {"gentype mix(gentype, gentype, sgentype)", .model = model_mix, .steer = steer_mix},
    {"gentype step(gentype, gentype)", .binary = model_step},
    {"gentype step(sgentype, gentype)", .binary = model_step},
    {"gentype smoothstep(gentype, gentype, gentype)", .model = model_smoothstep,
     .steer = steer_smoothstep},
    {"gentype smoothstep(sgentype, sgentype, gentype)", .model = model_smoothstep,
     .steer = steer_smoothstep},
    {"gentype sign(gentype)", .model = model_sign},
};

BUILTIN_TABLE_CASE(builtin_common, functions, BUILTIN_FLOATS, "The common functions.")
