#include "utests/lib/builtin_models.h"

ocl_real ocl_model_powr(struct ocl_builtin_call *call)
{
    const ocl_real x = call->x, y = call->y;

    if (x < 0 || isnan(x) || isnan(y) || (y == 0 && (x == 0 || isinf(x))) || (x == 1 && isinf(y)))
        return NAN;
    call->allow.only_exact = x == 1;
    return powl(fabsl(x), y);
}

ocl_real ocl_model_rsqrt(ocl_real x)
{
    return 1 / sqrtl(x);
}

/* libm's remquo gives three bits of the quotient; OpenCL C's gives at least seven. */
ocl_real ocl_model_quotient(struct ocl_builtin_call *call)
{
    if (isnan(remainderl(call->x, call->y)) || isinf(call->y))
        return 0;
    const ocl_real reduced = fmodl(call->x, 128 * call->y);
    return fmodl(rintl((reduced - remainderl(reduced, call->y)) / call->y), 128);
}
