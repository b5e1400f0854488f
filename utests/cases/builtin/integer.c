/* The specification's section "Integer Functions". */
#include "engine/function.h"

static int bits_of(const struct builtin_call *call)
{
    return 8 * call->type->size;
}

/* The bits of x alone, without its sign extension. */
static uint64_t pattern(const struct builtin_call *call)
{
    return builtin_to_bits(call->type, call->x) & UINT64_MAX >> (64 - bits_of(call));
}

static real wrap(const struct builtin_call *call, unsigned __int128 value)
{
    return builtin_from_bits(call->result, value);
}

static unsigned __int128 product(const struct builtin_call *call)
{
    return (unsigned __int128)(__int128)call->x * (__int128)call->y;
}

static real model_abs_diff(real x, real y)
{
    return fabsl(x - y);
}

/* A result too large for a real to hold exactly saturates anyway. */
static real model_add_sat(struct builtin_call *call)
{
    return builtin_saturate(call->type, call->x + call->y);
}

static real model_sub_sat(struct builtin_call *call)
{
    return builtin_saturate(call->type, call->x - call->y);
}

static real model_mad_sat(struct builtin_call *call)
{
    return builtin_saturate(call->type, fmal(call->x, call->y, call->z));
}

static real model_hadd(real x, real y)
{
    return ((__int128)x + (__int128)y) >> 1;
}

static real model_rhadd(real x, real y)
{
    return ((__int128)x + (__int128)y + 1) >> 1;
}

static void order_limits(struct builtin_call *call)
{
    const real lower = fminl(call->y, call->z);
    call->z = fmaxl(call->y, call->z);
    call->y = lower;
}

static real model_clamp(struct builtin_call *call)
{
    return fminl(fmaxl(call->x, call->y), call->z);
}

static real model_clz(struct builtin_call *call)
{
    return bits_of(call) - (pattern(call) ? 64 - __builtin_clzll(pattern(call)) : 0);
}

static real model_popcount(struct builtin_call *call)
{
    return __builtin_popcountll(pattern(call));
}

/* These two also serve mul_hi and mul24, whose z is 0. */
static real model_mad_hi(struct builtin_call *call)
{
    return wrap(call, (product(call) >> bits_of(call)) + (__int128)call->z);
}

static real model_mad24(struct builtin_call *call)
{
    return wrap(call, product(call) + (__int128)call->z);
}

static void keep_24_bits(struct builtin_call *call)
{
    call->x = floorl(call->x / 256);
    call->y = floorl(call->y / 256);
}

static real model_rotate(struct builtin_call *call)
{
    const int shift = builtin_to_bits(call->type, call->y) % bits_of(call);
    const unsigned __int128 shifted = (unsigned __int128)pattern(call) << shift;
    return wrap(call, shifted | shifted >> bits_of(call));
}

static real model_upsample(struct builtin_call *call)
{
    return ldexpl(call->x, bits_of(call)) + call->y;
}

static const struct builtin_function functions[] = {
    {"ugentype abs(gentype)", .unary = fabsl},
    {"ugentype abs_diff(gentype, gentype)", .binary = model_abs_diff},
    {"gentype add_sat(gentype, gentype)", .model = model_add_sat},
    {"gentype sub_sat(gentype, gentype)", .model = model_sub_sat},
    {"gentype mad_sat(gentype, gentype, gentype)", .model = model_mad_sat},
    {"gentype hadd(gentype, gentype)", .binary = model_hadd},
    {"gentype rhadd(gentype, gentype)", .binary = model_rhadd},
    {"gentype clamp(gentype, gentype, gentype)", .model = model_clamp, .steer = order_limits},
    {"gentype clamp(gentype, sgentype, sgentype)", .model = model_clamp, .steer = order_limits},
    {"gentype max(gentype, gentype)", .binary = fmaxl},
    {"gentype max(gentype, sgentype)", .binary = fmaxl},
    {"gentype min(gentype, gentype)", .binary = fminl},
    {"gentype min(gentype, sgentype)", .binary = fminl},
    {"gentype clz(gentype)", .model = model_clz},
    {"gentype popcount(gentype)", .model = model_popcount},
    {"gentype mul_hi(gentype, gentype)", .model = model_mad_hi},
    {"gentype mad_hi(gentype, gentype, gentype)", .model = model_mad_hi},
    {"gentype rotate(gentype, gentype)", .model = model_rotate},
    {"wgentype upsample(gentype, ugentype)", .model = model_upsample,
     .types = BUILTIN_INTEGERS & ~BUILTIN_64_BIT_INTEGERS},
    {"gentype mul24(gentype, gentype)", .model = model_mad24, .steer = keep_24_bits,
     .types = BUILTIN_32_BIT_INTEGERS},
    {"gentype mad24(gentype, gentype, gentype)", .model = model_mad24, .steer = keep_24_bits,
     .types = BUILTIN_32_BIT_INTEGERS},
};

BUILTIN_TABLE_CASE(builtin_integer, functions, BUILTIN_INTEGERS, "The integer functions.")
