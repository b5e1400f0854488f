/* The values that the half loads and stores of the specification's section "Vector Data Load and
 * Store Functions" give. builtin_vector_data checks their addresses. */
#include "utests/lib/builtin.h"

enum { DEFAULT_ROUNDING = -1 };

OCL_FORMULA(model_same, x)

/* Without a suffix, it is unclear whether a device that rounds to zero does so here too. */
static ocl_real model_to_half(struct ocl_builtin_call *call)
{
    if (call->function->option == DEFAULT_ROUNDING)
        return ocl_allow_either(call, call->x, ocl_round_to(call->result, call->x, OCL_RTE));
    call->rounding = call->function->option;
    return call->x;
}

#define STORE(function, rounding)                                                                  \
    "void " function "(gentype, global halfn *)",                                                  \
        .expression = function "(x, 0, (global half *)out)", .stored = model_to_half,              \
        .option = (rounding)

static const struct ocl_builtin functions[] = {
    {STORE("vstore_half#", DEFAULT_ROUNDING)},
    {STORE("vstore_half#_rte", OCL_RTE)},
    {STORE("vstore_half#_rtz", OCL_RTZ)},
    {STORE("vstore_half#_rtp", OCL_RTP)},
    {STORE("vstore_half#_rtn", OCL_RTN)},
    {STORE("vstorea_half#", DEFAULT_ROUNDING), .narrowest = 2},
    {STORE("vstorea_half#_rte", OCL_RTE), .narrowest = 2},
    {STORE("vstorea_half#_rtz", OCL_RTZ), .narrowest = 2},
    {STORE("vstorea_half#_rtp", OCL_RTP), .narrowest = 2},
    {STORE("vstorea_half#_rtn", OCL_RTN), .narrowest = 2},
    {"gentype vload_half#(halfn)", .expression = "vload_half#(i, (global const half *)xs)",
     .model = model_same, .types = 1 << OCL_FLOAT},
    {"gentype vloada_half#(halfn)", .expression = "vloada_half#(0, (const half *)&x)",
     .model = model_same, .narrowest = 2, .types = 1 << OCL_FLOAT},
};

OCL_BUILTIN_CASE(builtin_half_values, functions, OCL_FLOATS,
                 "Rounding to half and widening from it, in vstore_half and vload_half.")

OCL_CLAUSE("OpenCL C, Vector Data Load and Store Functions")
