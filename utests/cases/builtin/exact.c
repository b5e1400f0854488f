/* The functions of the specification's section "Math Functions" that need no rounding. */
#include "engine/function.h"

/* C99 leaves open which of two zeros is the greater. */
static real model_maximum(struct builtin_call *call)
{
    call->allow.either_zero |= call->x == call->y;
    return fmaxl(call->x, call->y);
}

static real model_minimum(struct builtin_call *call)
{
    call->allow.either_zero |= call->x == call->y;
    return fminl(call->x, call->y);
}

static real model_maxmag(struct builtin_call *call)
{
    const real x = fabsl(call->x), y = fabsl(call->y);
    return x > y ? call->x : y > x ? call->y : model_maximum(call);
}

static real model_minmag(struct builtin_call *call)
{
    const real x = fabsl(call->x), y = fabsl(call->y);
    return x < y ? call->x : y < x ? call->y : model_minimum(call);
}

/* A NaN's sign carries no meaning. */
static real model_copy_sign(struct builtin_call *call)
{
    return builtin_either(call, copysignl(call->x, call->y),
                          copysignl(call->x, isnan(call->y) ? -call->y : call->y));
}

static real model_next_after(struct builtin_call *call)
{
    const real x = call->x, y = call->y, normal = call->type->smallest_normal;
    const real next = call->type->size == 8 ? nextafter(x, y) : nextafterf(x, y);

    call->allow.either_zero |= x != y;
    if (call->flushes && x == 0 && y != 0 && !isnan(y))
        return builtin_either(call, next, copysignl(normal, y));
    return next;
}

static real model_not_a_number(real code)
{
    return code * NAN;
}

/* The driver chooses FP_ILOGB0 and FP_ILOGBNAN, each from two values. */
static real model_integer_logb(struct builtin_call *call)
{
    if (call->x == 0)
        return builtin_either(call, INT_MIN, -INT_MAX);
    if (isnan(call->x))
        return builtin_either(call, INT_MIN, INT_MAX);
    return isinf(call->x) ? INT_MAX : ilogbl(call->x);
}

static real model_fract(struct builtin_call *call)
{
    const real x = call->x, below_one = 1 - builtin_ulp(call->type, 0.5);

    if (x == 0 || !isfinite(x))
        return isinf(x) ? copysignl(0, x) : x;
    call->allow.either_zero = true;
    return fminl(call->type->size == 8 ? (double)x - floor(x) : x - floorl(x), below_one);
}

static real model_fract_whole(struct builtin_call *call)
{
    return floorl(call->x);
}

static real model_modf_fraction(real x)
{
    real whole;
    return modfl(x, &whole);
}

static real model_modf_whole(struct builtin_call *call)
{
    return truncl(call->x);
}

static real model_significand_of(real x)
{
    int exponent;
    return frexpl(x, &exponent);
}

static real model_exponent_of(struct builtin_call *call)
{
    return isfinite(call->x) && call->x != 0 ? ilogbl(call->x) + 1 : 0;
}

static const struct builtin_function functions[] = {
    {"gentype ceil(gentype)", .unary = ceill},
    {"gentype floor(gentype)", .unary = floorl},
    {"gentype rint(gentype)", .unary = rintl},
    {"gentype round(gentype)", .unary = roundl},
    {"gentype trunc(gentype)", .unary = truncl},
    {"gentype fabs(gentype)", .unary = fabsl},
    {"gentype copysign(gentype, gentype)", .model = model_copy_sign},
    {"gentype nextafter(gentype, gentype)", .model = model_next_after},
    {"gentype nan(ugentype)", .unary = model_not_a_number},
    {"gentype logb(gentype)", .unary = logbl},
    {"intn ilogb(gentype)", .model = model_integer_logb},
    {"gentype fmax(gentype, gentype)", .model = model_maximum},
    {"gentype fmax(gentype, sgentype)", .model = model_maximum},
    {"gentype fmin(gentype, gentype)", .model = model_minimum},
    {"gentype fmin(gentype, sgentype)", .model = model_minimum},
    {"gentype maxmag(gentype, gentype)", .model = model_maxmag},
    {"gentype minmag(gentype, gentype)", .model = model_minmag},
    {"gentype fract(gentype, private gentype *)", .model = model_fract,
     .stored = model_fract_whole},
    {"gentype fract(gentype, local gentype *)", .model = model_fract, .stored = model_fract_whole},
    {"gentype fract(gentype, global gentype *)", .model = model_fract, .stored = model_fract_whole},
    {"gentype modf(gentype, private gentype *)", .unary = model_modf_fraction,
     .stored = model_modf_whole},
    {"gentype modf(gentype, local gentype *)", .unary = model_modf_fraction,
     .stored = model_modf_whole},
    {"gentype modf(gentype, global gentype *)", .unary = model_modf_fraction,
     .stored = model_modf_whole},
    {"gentype frexp(gentype, private intn *)", .unary = model_significand_of,
     .stored = model_exponent_of},
    {"gentype frexp(gentype, local intn *)", .unary = model_significand_of,
     .stored = model_exponent_of},
    {"gentype frexp(gentype, global intn *)", .unary = model_significand_of,
     .stored = model_exponent_of},
};

BUILTIN_TABLE_CASE(builtin_exact, functions, BUILTIN_FLOATS,
                   "The math functions that round to whole numbers, pick an operand or split one.")
