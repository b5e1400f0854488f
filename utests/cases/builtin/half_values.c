/* The values that the half loads and stores of the specification's section "Vector Data Load and
 * Store Functions" give. builtin_vector_data checks their addresses. */
#include "engine/function.h"

static real model_same(real x)
{
    return x;
}

static real model_to_half(struct builtin_call *call)
{
    call->allow.underflow = fabsl(call->x) < call->result->smallest_normal;
    return builtin_round(call->result, call->x, call->function->option);
}

static void require_nearest_by_default(void)
{
    if (!(ocl_device_number(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_ROUND_TO_NEAREST))
        ocl_skip("the device does not round to nearest by default");
}

#define STORE(function, rounding)                                                                  \
    "void " function "(gentype, global halfn *)",                                                  \
        .expression = function "(x, 0, (global half *)out)", .stored = model_to_half,              \
        .option = (rounding)

static const struct builtin_function functions[] = {
    {STORE("vstore_half#", BUILTIN_RTE), .require = require_nearest_by_default},
    {STORE("vstore_half#_rte", BUILTIN_RTE)},
    {STORE("vstore_half#_rtz", BUILTIN_RTZ)},
    {STORE("vstore_half#_rtp", BUILTIN_RTP)},
    {STORE("vstore_half#_rtn", BUILTIN_RTN)},
    {STORE("vstorea_half#", BUILTIN_RTE), .narrowest = 2, .require = require_nearest_by_default},
    {STORE("vstorea_half#_rte", BUILTIN_RTE), .narrowest = 2},
    {STORE("vstorea_half#_rtz", BUILTIN_RTZ), .narrowest = 2},
    {STORE("vstorea_half#_rtp", BUILTIN_RTP), .narrowest = 2},
    {STORE("vstorea_half#_rtn", BUILTIN_RTN), .narrowest = 2},
    {"gentype vload_half#(halfn)", .expression = "vload_half#(i, (global const half *)xs)",
     .unary = model_same, .types = BUILTIN_FLOAT_ONLY},
    {"gentype vloada_half#(halfn)", .expression = "vloada_half#(0, (const half *)&x)",
     .unary = model_same, .narrowest = 2, .types = BUILTIN_FLOAT_ONLY},
};

BUILTIN_TABLE_CASE(builtin_half_values, functions, BUILTIN_FLOATS,
                   "Rounding to half and widening from it, in vstore_half and vload_half.")
