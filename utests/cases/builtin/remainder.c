/* The remainders of the specification's section "Math Functions". */
#include "engine/function.h"

/* libm's remquo gives three bits of the quotient; OpenCL C's gives at least seven. */
static real model_quotient(struct builtin_call *call)
{
    if (isnan(remainderl(call->x, call->y)) || isinf(call->y))
        return 0;
    const real reduced = fmodl(call->x, 128 * call->y);
    return fmodl(rintl((reduced - remainderl(reduced, call->y)) / call->y), 128);
}

#define REMQUO(space)                                                                              \
    "gentype remquo(gentype, gentype, " space " intn *)",                                          \
        .expression = "remquo(x, y, out); *out %= 128", .binary = remainderl,                      \
        .stored = model_quotient

#define REMAINDERS(...)                                                                            \
    {"gentype fmod(gentype, gentype)", .binary = fmodl, __VA_ARGS__},                              \
        {"gentype remainder(gentype, gentype)", .binary = remainderl, __VA_ARGS__},                \
        {REMQUO("private"), __VA_ARGS__}, {REMQUO("local"), __VA_ARGS__},                          \
        {REMQUO("global"), __VA_ARGS__},

static const struct builtin_function functions[] = {
    REMAINDERS(.types = BUILTIN_FLOAT_ONLY) REMAINDERS(.types = BUILTIN_DOUBLE_ONLY, .widest = 4)};

BUILTIN_TABLE_CASE(builtin_remainder, functions, BUILTIN_FLOATS, "fmod, remainder and remquo.")

/* PoCL before 7 spins in these for many minutes, which a default run should not wait for. */
static const struct builtin_function wide[] = {REMAINDERS(.narrowest = 8, .known_issue = true)};

BUILTIN_TABLE_CASE(builtin_wide_remainder, wide, BUILTIN_DOUBLE_ONLY,
                   "fmod, remainder and remquo of double8 and double16.")
