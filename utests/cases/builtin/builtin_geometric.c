/* The specification's section "Geometric Functions", with the limits of its table of ULP values.
 * The embedded profile has none. */
#include "utests/lib/builtin.h"

enum { PRECISE, FAST };

static bool is_fast(const struct ocl_builtin_call *call)
{
    return call->function->option == FAST;
}

static ocl_real by_type(const struct ocl_builtin_call *call, ocl_real for_half, ocl_real for_float,
                        ocl_real for_double)
{
    return call->type->size == 2 ? for_half : call->type->size == 4 ? for_float : for_double;
}

/* The most that underflow takes from one operation. */
static ocl_real underflow(const struct ocl_builtin_call *call)
{
    return call->flushes ? call->type->smallest_normal : ocl_ulp(call->type, 0);
}

/* Of both operands; NaN if either holds one. */
static ocl_real largest(const struct ocl_builtin_call *call)
{
    ocl_real most = 0;

    for (int i = 0; i < call->width; i++) {
        if (isnan(call->xs[i]) || isnan(call->ys[i]))
            return NAN;
        most = fmaxl(most, fmaxl(fabsl(call->xs[i]), fabsl(call->ys[i])));
    }
    return most;
}

/* Of x - y, where y is 0 for a function of one operand. */
static ocl_real sum_of_squares(const struct ocl_builtin_call *call)
{
    ocl_real sum = 0;

    for (int i = 0; i < call->width; i++)
        sum += (call->xs[i] - call->ys[i]) * (call->xs[i] - call->ys[i]);
    return sum;
}

/* The fast functions square their operands as they are, and may flush what is small. */
static bool suits_fast(ocl_real squares)
{
    return squares < FLT_MAX / 2 && squares > FLT_MIN / FLT_EPSILON;
}

static ocl_real sum_of_products(struct ocl_builtin_call *call, ocl_real sum, int operations)
{
    /* The table for doubles gives FLT_EPSILON too. */
    const ocl_real most = largest(call), epsilon = fmaxl(ocl_ulp(call->type, 1), FLT_EPSILON);

    if (!(most * most * call->width < call->type->highest))
        return ocl_allow_anything(call);
    call->allow.error = operations * (most * most * epsilon + fmaxl(most, 1) * underflow(call));
    return sum;
}

static ocl_real model_dot(struct ocl_builtin_call *call)
{
    ocl_real sum = 0;

    for (int i = 0; i < call->width; i++)
        sum += call->xs[i] * call->ys[i];
    return sum_of_products(call, sum, 2 * call->width - 1);
}

static ocl_real model_cross(struct ocl_builtin_call *call)
{
    const int i = (call->lane + 1) % 3, j = (call->lane + 2) % 3;

    if (call->lane == 3)
        return 0;
    return sum_of_products(call, call->xs[i] * call->ys[j] - call->xs[j] * call->ys[i], 3);
}

static ocl_real root_of_squares(struct ocl_builtin_call *call, ocl_real ulps)
{
    const ocl_real squares = sum_of_squares(call);

    if (!isfinite(squares) || (is_fast(call) && !suits_fast(squares)))
        return ocl_allow_anything(call);
    call->allow.ulps = ulps;
    call->allow.error = call->flushes ? 2 * call->width * underflow(call) : 0;
    return sqrtl(squares);
}

static ocl_real model_length(struct ocl_builtin_call *call)
{
    const int n = call->width;
    return root_of_squares(
        call, is_fast(call) ? 8191.5 + n : by_type(call, 0.25 + 0.5 * n, 2.75 + 0.5 * n, 5.5 + n));
}

OCL_FORMULA(model_distance,
            root_of_squares(call, (is_fast(call) ? 8191.5 : by_type(call, 0, 2.5, 5.5)) +
                                      2 * call->width))

/* Infinite elements count as 1 and the others as 0. */
static ocl_real normalize_infinite(const struct ocl_builtin_call *call)
{
    int infinite = 0;

    for (int i = 0; i < call->width; i++)
        infinite += isinf(call->xs[i]) != 0;
    return copysignl(isinf(call->x) ? 1 / sqrtl(infinite) : 0, call->x);
}

static ocl_real model_normalize(struct ocl_builtin_call *call)
{
    const ocl_real squares = sum_of_squares(call), norm = sqrtl(squares);

    call->allow.either_zero |= is_fast(call);
    if (squares == 0)
        return call->x;
    if (is_fast(call) && !suits_fast(squares))
        return ocl_allow_anything(call);
    call->allow.ulps = call->width + (is_fast(call) ? 8192 : by_type(call, 1, 2, 4.5));
    if (isinf(squares))
        return normalize_infinite(call);
    if (call->flushes && norm < call->type->smallest_normal / ocl_ulp(call->type, 1))
        return ocl_allow_anything(call);
    if (is_fast(call) && call->flushes && fabsl(call->x) < sqrtl(FLT_MIN))
        return ocl_allow_either(call, call->x / norm, 0);
    return call->x / norm;
}

#define GEOMETRIC                                                                                  \
    .by_vector = true, .widest = 4, .embedded_ulps = INFINITY, .half_ulps.embedded = INFINITY
#define FAST_GEOMETRIC GEOMETRIC, .option = FAST, .types = 1 << OCL_FLOAT

static const struct ocl_builtin functions[] = {
    {"sgentype dot(gentype, gentype)", .model = model_dot, GEOMETRIC},
    {"gentype cross(gentype, gentype)", .model = model_cross, .narrowest = 3, .either_zero = true,
     GEOMETRIC},
    {"sgentype length(gentype)", .model = model_length, GEOMETRIC},
    {"sgentype distance(gentype, gentype)", .model = model_distance, GEOMETRIC},
    {"gentype normalize(gentype)", .model = model_normalize, GEOMETRIC},
    {"sgentype fast_length(gentype)", .model = model_length, FAST_GEOMETRIC},
    {"sgentype fast_distance(gentype, gentype)", .model = model_distance, FAST_GEOMETRIC},
    {"gentype fast_normalize(gentype)", .model = model_normalize, FAST_GEOMETRIC},
};

OCL_BUILTIN_CASE(builtin_geometric, functions, OCL_ALL_FLOATS, "The geometric functions.")

OCL_CLAUSE("OpenCL C, Geometric Functions")
