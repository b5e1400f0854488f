/* The specification's section "Explicit Conversions". */
#include "utests/lib/builtin.h"

/* In the order of enum ocl_rounding, then the default. */
static const char *const modes[] = {"_rte", "_rtz", "_rtp", "_rtn", ""};
enum { MODES = OCL_COUNT(modes), DEFAULT_MODE = MODES - 1 };

/* A floating-point result is left for the check to round. */
static ocl_real rounded(struct ocl_builtin_call *call)
{
    if (call->function->option != DEFAULT_MODE)
        call->rounding = call->function->option;
    else if (!call->result->digits)
        call->rounding = OCL_RTZ;
    return call->result->digits ? call->x : ocl_round_to(call->result, call->x, call->rounding);
}

/* Out of range, C99 defines only the wrapping of an integer into an unsigned type. */
static ocl_real model_convert(struct ocl_builtin_call *call)
{
    const struct ocl_type *to = call->result;
    const ocl_real value = rounded(call);

    if (to->digits || (value >= to->lowest && value <= to->highest))
        return value;
    if (call->type->digits || to->lowest < 0)
        return ocl_allow_anything(call);
    return ocl_from_bits(to, ocl_to_bits(call->type, value));
}

/* Before OpenCL 3.1, a NaN only "should" become 0. */
static ocl_real model_convert_sat(struct ocl_builtin_call *call)
{
    if (isnan(call->x))
        return ocl_has_version(3, 1) ? 0 : ocl_allow_anything(call);
    return ocl_saturate(call->result, rounded(call));
}

static struct ocl_builtin row_for(const struct ocl_type *to, bool saturated, int mode)
{
    return (struct ocl_builtin){ocl_format("%sn convert_%s#%s%s(gentype)", to->name, to->name,
                                           saturated ? "_sat" : "", modes[mode]),
                                .model = saturated ? model_convert_sat : model_convert,
                                .option = mode};
}

static void builtin_convert(void)
{
    const struct ocl_type *from = ocl_axis_row("from"), *to = ocl_axis_row("to");
    struct ocl_builtin rows[2 * MODES];
    const struct ocl_builtin_table table = {rows, to->digits ? MODES : 2 * MODES,
                                            .types = OCL_ALL_TYPES, .share_kernel = true};

    ocl_require_type(from);
    ocl_require_type(to);
    for (size_t i = 0; i < table.count; i++)
        rows[i] = row_for(to, i >= MODES, i % MODES);
    for (int mode = 0; mode < MODES; mode++)
        OCL_CHECK("%s", mode == DEFAULT_MODE ? "default" : modes[mode] + 1) {
            ocl_builtin_check(&table, ocl_axis_value("saturated") * MODES + mode, from);
        }
}

/* Between integers nothing is rounded, so the default mode stands for the others. */
static void sweep(void)
{
    struct ocl_builtin rows[OCL_TYPE_COUNT * 2 * MODES];
    struct ocl_builtin_table table = {rows, .types = OCL_ALL_TYPES};

    for (const struct ocl_type *to = ocl_types; to < ocl_types + OCL_TYPE_COUNT; to++)
        for (int i = 0; i < (to->digits ? MODES : 2 * MODES); i++) {
            rows[table.count] = row_for(to, i >= MODES, i % MODES);
            rows[table.count++].types =
                to->digits || i % MODES == DEFAULT_MODE ? 0 : OCL_ALL_FLOATS;
        }
    ocl_builtin_sweep(&table, ocl_axis_row("from"));
}

static const char *covers_of(const struct ocl_type *from, const struct ocl_type *to)
{
    if (from->covers && to->covers && strcmp(from->covers, to->covers) != 0)
        return ocl_format("%s %s", from->covers, to->covers);
    return from->covers ? from->covers : to->covers;
}

OCL_CASE(builtin_convert, "convert_ between all types, with every rounding and with saturation.")
{
    OCL_AXIS(from, ocl_types)
        OCL_AXIS(to, ocl_types)
            OCL_AXIS_NUMBERS(saturated, false, true)
                if (!saturated || !to->digits)
                    OCL_UTEST(saturated ? "{from}_to_{to}_sat" : "{from}_to_{to}",
                              .params = OCL_BUILTIN_PARAMS, .harmless = true,
                              .covers = covers_of(from, to));
    OCL_AXIS(from, ocl_types)
        OCL_UTEST("sweep_{from}", .run = sweep, .harmless = true, .covers = from->covers);
}

OCL_CLAUSE("OpenCL C, Explicit Conversions")
