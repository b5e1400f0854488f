/* The specification's section "Explicit Conversions". */
#include "engine/function.h"

enum axis { FROM, TO, SATURATED };

static const char *const modes[] = {"_rte", "_rtz", "_rtp", "_rtn", ""};
enum { MODE_COUNT = OCL_COUNT(modes), DEFAULT_MODE = MODE_COUNT - 1 };

static real rounded(struct builtin_call *call)
{
    const int mode = call->function->option;
    const enum builtin_rounding by_default = call->result->digits ? BUILTIN_RTE : BUILTIN_RTZ;

    call->allow.underflow = fabsl(call->x) < call->result->smallest_normal;
    return builtin_round(call->result, call->x,
                         mode == DEFAULT_MODE ? by_default : (enum builtin_rounding)mode);
}

/* Out of range, C99 defines only the wrapping of an integer into an unsigned type. */
static real model_convert(struct builtin_call *call)
{
    const struct builtin_type *to = call->result;
    const real value = rounded(call);

    if (to->digits || (value >= to->lowest && value <= to->highest))
        return value;
    if (call->type->digits || to->lowest < 0)
        return builtin_anything(call);
    return builtin_from_bits(to, builtin_to_bits(call->type, value));
}

static real model_convert_sat(struct builtin_call *call)
{
    return isnan(call->x) ? 0 : builtin_saturate(call->result, rounded(call));
}

static void builtin_convert(void)
{
    const struct builtin_type *to = &builtin_types[ocl_axis(TO)];
    struct builtin_function functions[2 * MODE_COUNT];
    const size_t count = to->digits ? MODE_COUNT : 2 * MODE_COUNT;

    for (size_t i = 0; i < count; i++) {
        const bool saturated = i >= MODE_COUNT;
        functions[i] = (struct builtin_function){
            ocl_format("%sn convert_%s#%s%s(gentype)", to->name, to->name, saturated ? "_sat" : "",
                       modes[i % MODE_COUNT]),
            .model = saturated ? model_convert_sat : model_convert, .option = i % MODE_COUNT};
    }
    for (size_t mode = 0; mode < MODE_COUNT; mode++)
        builtin_check(functions, count, ocl_axis(SATURATED) * MODE_COUNT + mode,
                      &builtin_types[ocl_axis(FROM)]);
}

OCL_CASE(builtin_convert, "convert_ between all types, with every rounding and with saturation.")
{
    for (int from = 0; from < BUILTIN_HALF; from++)
        for (int to = 0; to < BUILTIN_HALF; to++)
            for (int saturated = 0; saturated <= !builtin_types[to].digits; saturated++)
                OCL_UTEST(ocl_format("%s_to_%s%s", builtin_types[from].name, builtin_types[to].name,
                                     saturated ? "_sat" : ""),
                          .params = BUILTIN_PARAMS, .axes = {from, to, saturated});
}
