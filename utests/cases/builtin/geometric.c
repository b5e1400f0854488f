/* The specification's section "Geometric Functions", with the limits of its table of ULP values. */
#include "engine/function.h"

enum { PRECISE, FAST };

static void require_full_profile(void)
{
    if (builtin_is_embedded())
        ocl_skip("the embedded profile sets no limits for the geometric functions");
}

static bool is_fast(const struct builtin_call *call)
{
    return call->function->option == FAST;
}

static real by_type(const struct builtin_call *call, real for_float, real for_double)
{
    return call->type->size == 4 ? for_float : for_double;
}

/* The most that underflow takes from one operation. */
static real underflow(const struct builtin_call *call)
{
    return call->flushes ? call->type->smallest_normal : builtin_ulp(call->type, 0);
}

/* Of both operands; NaN if either holds one. */
static real largest(const struct builtin_call *call)
{
    real most = 0;

    for (int i = 0; i < call->width; i++) {
        if (isnan(call->xs[i]) || isnan(call->ys[i]))
            return NAN;
        most = fmaxl(most, fmaxl(fabsl(call->xs[i]), fabsl(call->ys[i])));
    }
    return most;
}

/* Of x - y, where y is 0 for a function of one operand. */
static real sum_of_squares(const struct builtin_call *call)
{
    real sum = 0;

    for (int i = 0; i < call->width; i++)
        sum += (call->xs[i] - call->ys[i]) * (call->xs[i] - call->ys[i]);
    return sum;
}

/* The fast functions square their operands as they are, and may flush what is small. */
static bool suits_fast(real squares)
{
    return squares < FLT_MAX / 2 && squares > FLT_MIN / FLT_EPSILON;
}

static real sum_of_products(struct builtin_call *call, real sum, int operations)
{
    const real most = largest(call), epsilon = builtin_ulp(call->type, 1);

    if (!(most * most * call->width < call->type->highest))
        return builtin_anything(call);
    call->allow.error = operations * (most * most * epsilon + fmaxl(most, 1) * underflow(call));
    return sum;
}

static real model_dot(struct builtin_call *call)
{
    real sum = 0;

    for (int i = 0; i < call->width; i++)
        sum += call->xs[i] * call->ys[i];
    return sum_of_products(call, sum, 2 * call->width - 1);
}

static real model_cross(struct builtin_call *call)
{
    const int i = (call->lane + 1) % 3, j = (call->lane + 2) % 3;

    call->allow.either_zero = true;
    if (call->lane == 3)
        return 0;
    return sum_of_products(call, call->xs[i] * call->ys[j] - call->xs[j] * call->ys[i], 3);
}

static real root_of_squares(struct builtin_call *call, real ulps)
{
    const real squares = sum_of_squares(call);

    if (!isfinite(squares) || (is_fast(call) && !suits_fast(squares)))
        return builtin_anything(call);
    call->allow.ulps = ulps;
    call->allow.error = call->flushes ? 2 * call->width * underflow(call) : 0;
    return sqrtl(squares);
}

static real model_length(struct builtin_call *call)
{
    const int n = call->width;
    return root_of_squares(call,
                           is_fast(call) ? 8191.5 + n : by_type(call, 2.75 + 0.5 * n, 5.5 + n));
}

static real model_distance(struct builtin_call *call)
{
    return root_of_squares(call,
                           (is_fast(call) ? 8191.5 : by_type(call, 2.5, 5.5)) + 2 * call->width);
}

/* Infinite elements count as 1 and the others as 0. */
static real normalize_infinite(const struct builtin_call *call)
{
    int infinite = 0;

    for (int i = 0; i < call->width; i++)
        infinite += isinf(call->xs[i]) != 0;
    return copysignl(isinf(call->x) ? 1 / sqrtl(infinite) : 0, call->x);
}

static real model_normalize(struct builtin_call *call)
{
    const real squares = sum_of_squares(call), norm = sqrtl(squares);

    call->allow.either_zero |= is_fast(call);
    if (squares == 0)
        return call->x;
    if (is_fast(call) && !suits_fast(squares))
        return builtin_anything(call);
    call->allow.ulps = call->width + (is_fast(call) ? 8192 : by_type(call, 2, 4.5));
    if (isinf(squares))
        return normalize_infinite(call);
    if (call->flushes && norm < FLT_MIN / FLT_EPSILON)
        return builtin_anything(call);
    if (is_fast(call) && call->flushes && fabsl(call->x) < sqrtl(FLT_MIN))
        return builtin_either(call, call->x / norm, 0);
    return call->x / norm;
}

#define GEOMETRIC .by_vector = true, .widest = 4, .require = require_full_profile
#define FAST_GEOMETRIC GEOMETRIC, .option = FAST, .types = BUILTIN_FLOAT_ONLY

static const struct builtin_function functions[] = {
    {"sgentype dot(gentype, gentype)", .model = model_dot, GEOMETRIC},
    {"gentype cross(gentype, gentype)", .model = model_cross, .narrowest = 3, GEOMETRIC},
    {"sgentype length(gentype)", .model = model_length, GEOMETRIC},
    {"sgentype distance(gentype, gentype)", .model = model_distance, GEOMETRIC},
    {"gentype normalize(gentype)", .model = model_normalize, GEOMETRIC},
    {"sgentype fast_length(gentype)", .model = model_length, FAST_GEOMETRIC},
    {"sgentype fast_distance(gentype, gentype)", .model = model_distance, FAST_GEOMETRIC},
    {"gentype fast_normalize(gentype)", .model = model_normalize, FAST_GEOMETRIC},
};

BUILTIN_TABLE_CASE(builtin_geometric, functions, BUILTIN_FLOATS, "The geometric functions.")
