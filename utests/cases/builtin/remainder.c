/* The remainders of the specification's section "Math Functions". */
#include "engine/function.h"

/* libm's remquo gives three bits of the quotient; OpenCL C's gives at least seven. */
static real quotient(struct builtin_call *call)
{
    if (isnan(remainderl(call->x, call->y)) || isinf(call->y))
        return 0;
    const real reduced = fmodl(call->x, 128 * call->y);
    return fmodl(rintl((reduced - remainderl(reduced, call->y)) / call->y), 128);
}

/* PoCL's double8 forms spin for minutes on subnormals, so those have rows of their own, which only
 * a run with -a waits for. */
static void avoid_subnormal_doubles(struct builtin_call *call)
{
    if (fabsl(call->x) < DBL_MIN)
        call->x /= DBL_EPSILON;
    if (fabsl(call->y) < DBL_MIN)
        call->y /= DBL_EPSILON;
}

#define REMQUO                                                                                     \
    .expression = "remquo(x, y, out); *out %= 128", .binary = remainderl, .stored = quotient
#define USUAL .steer = avoid_subnormal_doubles
#define SUBNORMAL(called)                                                                          \
    .name = called "_subnormal", .types = 1 << BUILTIN_DOUBLE, .known_issue = true

static const struct builtin_function functions[] = {
    {"gentype fmod(gentype, gentype)", .binary = fmodl, USUAL},
    {"gentype remainder(gentype, gentype)", .binary = remainderl, USUAL},
    {"gentype remquo(gentype, gentype, private intn *)", REMQUO, USUAL},
    {"gentype remquo(gentype, gentype, local intn *)", REMQUO, USUAL},
    {"gentype remquo(gentype, gentype, global intn *)", REMQUO, USUAL},
    {"gentype fmod(gentype, gentype)", .binary = fmodl, SUBNORMAL("fmod")},
    {"gentype remainder(gentype, gentype)", .binary = remainderl, SUBNORMAL("remainder")},
    {"gentype remquo(gentype, gentype, private intn *)", REMQUO, SUBNORMAL("remquo")},
};

BUILTIN_TABLE_CASE(builtin_remainder, functions, BUILTIN_FLOATS, "fmod, remainder and remquo.")
