/* The specification's section "Common Functions". */
#include "utests/lib/builtin.h"

OCL_FORMULA(model_clamp, y <= z ? fminl(fmaxl(x, y), z) : ocl_allow_anything(call))
OCL_FORMULA(model_degrees, (180 / M_PIl) * x)
OCL_FORMULA(model_radians, (M_PIl / 180) * x)
OCL_FORMULA(model_max, isfinite(x + y) ? fmaxl(x, y) : ocl_allow_anything(call))
OCL_FORMULA(model_min, isfinite(x + y) ? fminl(x, y) : ocl_allow_anything(call))
OCL_FORMULA(model_step, y < x ? 0 : 1)

static ocl_real model_sign(struct ocl_builtin_call *call)
{
    call->allow.either_zero |= isnan(call->x);
    return isnan(call->x) ? 0 : call->x == 0 ? call->x : copysignl(1, call->x);
}

/* Only float has limits for mix and smoothstep, in the full profile. They are absolute, so they can
 * hold only for modest operands. */
static bool has_limit(const struct ocl_builtin_call *call)
{
    return call->type == &ocl_types[OCL_FLOAT] && !call->embedded;
}

static ocl_real modest(ocl_real value, ocl_real limit)
{
    return !isfinite(value) ? limit : fabsl(value) <= limit ? value : frexpl(value, &(int){0});
}

static void steer_mix(struct ocl_builtin_call *call)
{
    call->x = modest(call->x, 64);
    call->y = modest(call->y, 64);
    call->z = fabsl(modest(call->z, 1));
}

static ocl_real model_mix(struct ocl_builtin_call *call)
{
    call->allow.anything = !has_limit(call);
    call->allow.error = 1e-3L;
    return call->x + (call->y - call->x) * call->z;
}

static void steer_smoothstep(struct ocl_builtin_call *call)
{
    const ocl_real a = modest(call->x, 64), b = modest(call->y, 64);

    call->x = fminl(a, b);
    call->y = fmaxl(a, b);
    call->z = modest(call->z, 64);
}

static ocl_real model_smoothstep(struct ocl_builtin_call *call)
{
    if (call->y - call->x < sqrtl(call->type->smallest_normal))
        return ocl_allow_anything(call);
    const ocl_real t = fminl(fmaxl((call->z - call->x) / (call->y - call->x), 0), 1);
    call->allow.anything = !has_limit(call) && t > 0 && t < 1; /* the ends are given */
    call->allow.error = 1e-5L;
    return t * t * (3 - 2 * t);
}

static const struct ocl_builtin functions[] = {
    {"gentype clamp(gentype, gentype, gentype)", .model = model_clamp, .either_zero = true},
    {"gentype clamp(gentype, sgentype, sgentype)", .model = model_clamp, .either_zero = true},
    {"gentype degrees(gentype)", .model = model_degrees, .ulps = 2, .either_zero = true},
    {"gentype radians(gentype)", .model = model_radians, .ulps = 2, .either_zero = true},
    {"gentype max(gentype, gentype)", .model = model_max, .either_zero = true},
    {"gentype max(gentype, sgentype)", .model = model_max, .either_zero = true},
    {"gentype min(gentype, gentype)", .model = model_min, .either_zero = true},
    {"gentype min(gentype, sgentype)", .model = model_min, .either_zero = true},
    {"gentype mix(gentype, gentype, gentype)", .model = model_mix, .steer = steer_mix},
    {"gentype mix(gentype, gentype, sgentype)", .model = model_mix, .steer = steer_mix},
    {"gentype step(gentype, gentype)", .model = model_step},
    {"gentype step(sgentype, gentype)", .model = model_step},
    {"gentype smoothstep(gentype, gentype, gentype)", .model = model_smoothstep,
     .steer = steer_smoothstep},
    {"gentype smoothstep(sgentype, sgentype, gentype)", .model = model_smoothstep,
     .steer = steer_smoothstep},
    {"gentype sign(gentype)", .model = model_sign},
};

OCL_BUILTIN_CASE(builtin_common, functions, OCL_ALL_FLOATS, "The common functions.")

OCL_CLAUSE("OpenCL C, Common Functions")
