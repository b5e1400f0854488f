/* The functions of the specification's section "Math Functions" that need no rounding. */
#include "utests/lib/builtin.h"

/* The row's fmax or fmin. C99 leaves open which of two zeros is the greater. */
static ocl_real model_pick(struct ocl_builtin_call *call)
{
    call->allow.either_zero |= call->x == call->y;
    return call->function->binary(call->x, call->y);
}

static ocl_real model_pick_by_size(struct ocl_builtin_call *call)
{
    const ocl_real x = fabsl(call->x), y = fabsl(call->y);
    return !islessgreater(x, y)                ? model_pick(call)
           : call->function->binary(x, y) == x ? call->x
                                               : call->y;
}

/* A NaN's sign carries no meaning. */
OCL_FORMULA(model_copy_sign,
            ocl_allow_either(call, copysignl(x, y), copysignl(x, isnan(y) ? -y : y)))

/* Among values of one sign, the bits count up with the size. */
static ocl_real next_after(const struct ocl_type *type, ocl_real x, ocl_real y)
{
    if (!islessgreater(x, y))
        return x == y ? y : NAN;
    if (x == 0)
        return copysignl(ocl_ulp(type, 0), y);
    return ocl_from_bits(type, ocl_to_bits(type, x) + ((y > x) == (x > 0) ? 1 : -1));
}

static ocl_real model_next_after(struct ocl_builtin_call *call)
{
    const ocl_real x = call->x, y = call->y, normal = call->type->smallest_normal;
    const ocl_real next = next_after(call->type, x, y);

    call->allow.either_zero = true; /* OpenCL C does not say which of two equal operands */
    if (call->flushes && x == 0 && y != 0 && !isnan(y))
        return ocl_allow_either(call, next, copysignl(normal, y));
    return next;
}

OCL_FORMULA(model_not_a_number, NAN)

/* The driver chooses FP_ILOGB0 and FP_ILOGBNAN, each from two values. */
static ocl_real model_integer_logb(struct ocl_builtin_call *call)
{
    if (call->x == 0)
        return ocl_allow_either(call, INT_MIN, -INT_MAX);
    if (isnan(call->x))
        return ocl_allow_either(call, INT_MIN, INT_MAX);
    return isinf(call->x) ? INT_MAX : ilogbl(call->x);
}

static ocl_real model_fract(struct ocl_builtin_call *call)
{
    const ocl_real x = call->x, below_one = 1 - ocl_ulp(call->type, 0.5);

    if (x == 0 || !isfinite(x))
        return isinf(x) ? copysignl(0, x) : x;
    call->allow.either_zero = true;
    return fminl(call->type->size == 8 ? (double)x - floor(x) : x - floorl(x), below_one);
}

OCL_FORMULA(model_floor, floorl(x))
OCL_FORMULA(model_modf, modfl(x, &(ocl_real){0}))
OCL_FORMULA(model_trunc, truncl(x))
OCL_FORMULA(model_frexp, frexpl(x, &(int){0}))
OCL_FORMULA(model_exponent, isfinite(x) && x != 0 ? ilogbl(x) + 1 : 0)

static const struct ocl_builtin functions[] = {
    {"gentype ceil(gentype)", .unary = ceill},
    {"gentype floor(gentype)", .unary = floorl},
    {"gentype rint(gentype)", .unary = rintl},
    {"gentype round(gentype)", .unary = roundl},
    {"gentype trunc(gentype)", .unary = truncl},
    {"gentype fabs(gentype)", .unary = fabsl},
    {"gentype copysign(gentype, gentype)", .model = model_copy_sign},
    {"gentype nextafter(gentype, gentype)", .model = model_next_after},
    {"gentype nan(ugentype)", .model = model_not_a_number},
    {"gentype logb(gentype)", .unary = logbl},
    {"intn ilogb(gentype)", .model = model_integer_logb},
    {"gentype fmax(gentype, gentype)", .model = model_pick, .binary = fmaxl},
    {"gentype fmax(gentype, sgentype)", .model = model_pick, .binary = fmaxl},
    {"gentype fmin(gentype, gentype)", .model = model_pick, .binary = fminl},
    {"gentype fmin(gentype, sgentype)", .model = model_pick, .binary = fminl},
    {"gentype maxmag(gentype, gentype)", .model = model_pick_by_size, .binary = fmaxl},
    {"gentype minmag(gentype, gentype)", .model = model_pick_by_size, .binary = fminl},
    {"gentype fract(gentype, private gentype *)", .model = model_fract, .stored = model_floor},
    {"gentype fract(gentype, local gentype *)", .model = model_fract, .stored = model_floor},
    {"gentype fract(gentype, global gentype *)", .model = model_fract, .stored = model_floor},
    {"gentype modf(gentype, private gentype *)", .model = model_modf, .stored = model_trunc},
    {"gentype modf(gentype, local gentype *)", .model = model_modf, .stored = model_trunc},
    {"gentype modf(gentype, global gentype *)", .model = model_modf, .stored = model_trunc},
    {"gentype frexp(gentype, private intn *)", .model = model_frexp, .stored = model_exponent},
    {"gentype frexp(gentype, local intn *)", .model = model_frexp, .stored = model_exponent},
    {"gentype frexp(gentype, global intn *)", .model = model_frexp, .stored = model_exponent},
};

OCL_BUILTIN_CASE(builtin_exact, functions, OCL_ALL_FLOATS,
                 "The math functions that round to whole numbers, pick an operand or split one.")

OCL_CLAUSE("OpenCL C, Math Functions; Relative Error as ULPs; Edge Case Behavior")
