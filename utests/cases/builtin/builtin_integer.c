/* The specification's section "Integer Functions". */
#include "utests/lib/builtin.h"

static int bits_of(const struct ocl_builtin_call *call)
{
    return 8 * call->type->size;
}

/* The bits of x alone, without its sign extension. */
static uint64_t pattern(const struct ocl_builtin_call *call)
{
    return ocl_to_bits(call->type, call->x) & ocl_bit_mask(call->type);
}

static ocl_real wrap(const struct ocl_builtin_call *call, unsigned __int128 value)
{
    return ocl_from_bits(call->result, value);
}

static unsigned __int128 product(const struct ocl_builtin_call *call)
{
    return (unsigned __int128)(__int128)call->x * (__int128)call->y;
}

OCL_FORMULA(model_abs_diff, fabsl(x - y))

/* A result too large for an ocl_real to hold exactly saturates anyway. */
OCL_FORMULA(model_add_sat, ocl_saturate(call->type, x + y))
OCL_FORMULA(model_sub_sat, ocl_saturate(call->type, x - y))
OCL_FORMULA(model_mad_sat, ocl_saturate(call->type, fmal(x, y, z)))
OCL_FORMULA(model_hadd, ((__int128)x + (__int128)y) >> 1)
OCL_FORMULA(model_rhadd, ((__int128)x + (__int128)y + 1) >> 1)

static void order_limits(struct ocl_builtin_call *call)
{
    const ocl_real lower = fminl(call->y, call->z);
    call->z = fmaxl(call->y, call->z);
    call->y = lower;
}

OCL_FORMULA(model_clamp, fminl(fmaxl(x, y), z))
OCL_FORMULA(model_clz, bits_of(call) - (pattern(call) ? 64 - __builtin_clzll(pattern(call)) : 0))
OCL_FORMULA(model_popcount, __builtin_popcountll(pattern(call)))

/* These two also serve mul_hi and mul24, whose z is 0. */
OCL_FORMULA(model_mad_hi, wrap(call, (product(call) >> bits_of(call)) + (__int128)z))
OCL_FORMULA(model_mad24, wrap(call, product(call) + (__int128)z))

static void keep_24_bits(struct ocl_builtin_call *call)
{
    call->x = floorl(call->x / 256);
    call->y = floorl(call->y / 256);
}

static ocl_real model_rotate(struct ocl_builtin_call *call)
{
    const int shift = ocl_to_bits(call->type, call->y) % bits_of(call);
    const unsigned __int128 shifted = (unsigned __int128)pattern(call) << shift;
    return wrap(call, shifted | shifted >> bits_of(call));
}

OCL_FORMULA(model_upsample, ldexpl(x, bits_of(call)) + y)

static const struct ocl_builtin functions[] = {
    {"ugentype abs(gentype)", .unary = fabsl},
    {"ugentype abs_diff(gentype, gentype)", .model = model_abs_diff},
    {"gentype add_sat(gentype, gentype)", .model = model_add_sat},
    {"gentype sub_sat(gentype, gentype)", .model = model_sub_sat},
    {"gentype mad_sat(gentype, gentype, gentype)", .model = model_mad_sat},
    {"gentype hadd(gentype, gentype)", .model = model_hadd},
    {"gentype rhadd(gentype, gentype)", .model = model_rhadd},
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
     .types = OCL_INTEGERS & ~OCL_64_BIT_INTEGERS},
    {"gentype mul24(gentype, gentype)", .model = model_mad24, .steer = keep_24_bits,
     .types = OCL_32_BIT_INTEGERS},
    {"gentype mad24(gentype, gentype, gentype)", .model = model_mad24, .steer = keep_24_bits,
     .types = OCL_32_BIT_INTEGERS},
};

OCL_BUILTIN_CASE(builtin_integer, functions, OCL_INTEGERS, "The integer functions.")

OCL_CLAUSE("OpenCL C, Integer Functions")
