#include "accuracy.h"

#include <fenv.h>

/* The limit without strict conformance, which is that of the half_ functions. */
static const real relaxed_ulps = 8192;
/* Covers the error of the host's own long double functions. */
static const real reference_ulps = 1.0L / 64;

struct builtin_rules builtin_rules_for(const struct builtin_signature *signature,
                                       const struct builtin_type *result, builtin_model *model)
{
    const struct builtin_function *function = signature->function;
    const uint64_t config = ocl_device_number(CL_DEVICE_SINGLE_FP_CONFIG);
    const bool single = signature->type == &builtin_types[BUILTIN_FLOAT];
    const bool flushes = !(config & CL_FP_DENORM) && !function->never_flushes;
    struct builtin_rules rules = {
        .signature = signature,
        .result = result,
        .model = model,
        .ulps = function->ulps,
        .strict = ocl_strict_conformance(),
        .flushes_float = flushes || function->always_may_flush,
        .flushes_half = flushes && builtin_is_embedded(),
        .has_inf_and_nan = !single || (config & CL_FP_INF_NAN),
    };

    if (!single && function->exact_in_double)
        rules.ulps = 0;
    if (single && function->embedded_ulps && builtin_is_embedded())
        rules.ulps = function->embedded_ulps;
    if (!rules.strict && rules.ulps)
        rules.ulps = fmaxl(rules.ulps, relaxed_ulps);
    /* An embedded device may round every operation towards zero. */
    if (result == &builtin_types[BUILTIN_FLOAT] && !(config & CL_FP_ROUND_TO_NEAREST))
        rules.ulps = fmaxl(rules.ulps, 1);
    return rules;
}

static bool flushes(const struct builtin_rules *rules, const struct builtin_type *type)
{
    return (type == &builtin_types[BUILTIN_FLOAT] && rules->flushes_float) ||
           (type == &builtin_types[BUILTIN_HALF] && rules->flushes_half);
}

static real evaluate(const struct builtin_rules *rules, struct builtin_call *call)
{
    call->function = rules->signature->function;
    call->type = rules->signature->type;
    call->result = rules->result;
    call->flushes = flushes(rules, call->type);
    if (rules->model)
        return rules->model(call);
    if (call->function->unary)
        return call->function->unary(call->x);
    return call->function->binary(call->x, call->y);
}

static bool is_true_zero(const struct builtin_rules *rules, struct builtin_call call)
{
    feclearexcept(FE_UNDERFLOW);
    return evaluate(rules, &call) == 0 && !fetestexcept(FE_UNDERFLOW);
}

/* C99's Annex F and the specification prescribe every exact zero, and the round results of a zero
 * or infinite operand, such as cos(0) and tanh(INFINITY). Those allow no error. */
static bool is_prescribed(const struct builtin_rules *rules, const struct builtin_call *call,
                          real value)
{
    const real operands[] = {call->x, call->y, call->z};

    if (!rules->strict || call->allow.error || call->allow.ulps)
        return false;
    if (call->allow.only_exact)
        return true;
    if (value == 0)
        return is_true_zero(rules, *call);
    for (int i = 0; i < BUILTIN_MAX_OPERANDS && i < rules->signature->arity; i++)
        if (isinf(operands[i]) || (operands[i] == 0 && !call->function->inexact_at_zero))
            return builtin_round(rules->result, value, BUILTIN_RTE) == value;
    return false;
}

static real tolerance(const struct builtin_rules *rules, const struct builtin_call *call,
                      real value)
{
    const real ulps = rules->ulps + call->allow.ulps;

    if (isinf(value) || !(ulps || call->allow.error) || is_prescribed(rules, call, value))
        return 0;
    return call->allow.error + (ulps + reference_ulps) * builtin_ulp(rules->result, value);
}

static bool is_finite_throughout(const struct builtin_call *call, real value)
{
    return isfinite(call->x) && isfinite(call->y) && isfinite(call->z) &&
           fabsl(value) <= call->result->highest;
}

static bool float_matches(const struct builtin_rules *rules, const struct builtin_call *call,
                          real value, real actual)
{
    const struct builtin_type *type = rules->result;

    if (!rules->has_inf_and_nan && !is_finite_throughout(call, value))
        return true;
    if (isnan(value))
        return isnan(actual);
    const real allowed = tolerance(rules, call, value);
    if (isinf(allowed))
        return true;
    if (actual == 0 && value != 0 && flushes(rules, type) &&
        (call->allow.underflow || fabsl(value) - allowed < type->smallest_normal))
        return true;
    if (allowed == 0)
        return actual == builtin_round(type, value, BUILTIN_RTE) &&
               (!signbit(actual) == !signbit(value) || call->allow.either_zero || !rules->strict);
    /* Infinity stands for all that lies beyond the largest value. */
    if (isinf(actual))
        return (actual > 0 ? value : -value) + allowed > type->highest;
    return fabsl(actual - value) <= allowed;
}

static bool matches(const struct builtin_rules *rules, struct builtin_call call, real actual)
{
    const real value = evaluate(rules, &call);

    if (call.allow.anything)
        return true;
    if (!rules->result->digits)
        return actual == value || (call.allow.has_other && actual == call.allow.other) ||
               (!rules->has_inf_and_nan && !is_finite_throughout(&call, 0));
    return float_matches(rules, &call, value, actual) ||
           (call.allow.has_other && float_matches(rules, &call, call.allow.other, actual));
}

/* Each subnormal operand may be kept, or become either zero. */
static bool matches_flushed(const struct builtin_rules *rules, const struct builtin_call *call,
                            real actual)
{
    for (int choices = 0; choices < 3 * 3 * 3; choices++) {
        struct builtin_call flushed = *call;
        real *operands[] = {&flushed.x, &flushed.y, &flushed.z};
        bool any_subnormal = false;
        for (int i = 0, rest = choices; i < BUILTIN_MAX_OPERANDS; i++, rest /= 3) {
            const struct builtin_type *type = rules->signature->operands[i].type;
            const real fates[] = {*operands[i], 0.0L, -0.0L};
            if (flushes(rules, type) && fates[0] != 0 && fabsl(fates[0]) < type->smallest_normal) {
                *operands[i] = fates[rest % 3];
                any_subnormal = true;
            }
        }
        if (!any_subnormal)
            return false;
        flushed.allow.either_zero = true;
        if (matches(rules, flushed, actual))
            return true;
    }
    return false;
}

bool builtin_accepts(const struct builtin_rules *rules, const struct builtin_call *call,
                     real actual)
{
    return matches(rules, *call, actual) ||
           (rules->flushes_float && matches_flushed(rules, call, actual));
}

static void append_value(struct ocl_text *text, const struct builtin_type *type, real value)
{
    const int decimal_digits = !type->digits ? 20 : type->size == 8 ? 17 : 9;
    ocl_append(text, "%.*Lg", decimal_digits, value);
}

static void append_operands(struct ocl_text *text, const struct builtin_signature *signature,
                            const struct builtin_call *call)
{
    const real operands[] = {call->x, call->y, call->z};
    const real *vectors[] = {call->xs, call->ys, NULL};

    for (int i = 0; i < BUILTIN_MAX_OPERANDS && i < signature->arity; i++) {
        const bool whole = signature->function->by_vector && vectors[i] && call->width > 1;
        ocl_append(text, "%s%s", i ? ", " : "", whole ? "(" : "");
        for (int lane = 0; lane < (whole ? call->width : 1); lane++) {
            ocl_append(text, "%s", lane ? ", " : "");
            append_value(text, signature->operands[i].type, whole ? vectors[i][lane] : operands[i]);
        }
        ocl_append(text, "%s", whole ? ")" : "");
    }
}

const char *builtin_describe(const struct builtin_rules *rules, const struct builtin_call *call,
                             real actual)
{
    const struct builtin_signature *signature = rules->signature;
    struct builtin_call evaluated = *call;
    const real value = evaluate(rules, &evaluated);
    const bool stored = rules->model && rules->model == signature->function->stored;
    struct ocl_text text = {0};

    ocl_append(&text, "%s(", signature->name);
    append_operands(&text, signature, call);
    ocl_append(&text, ") %s ", stored ? "stored" : "gave");
    append_value(&text, rules->result, actual);
    ocl_append(&text, ", not ");
    append_value(&text, rules->result, builtin_round(rules->result, value, BUILTIN_RTE));
    if (rules->result->digits && isfinite(value - actual) && tolerance(rules, &evaluated, value)) {
        const real ulp = builtin_ulp(rules->result, value);
        ocl_append(&text, " (%.4Lg ulp off, %.4Lg allowed)", fabsl(actual - value) / ulp,
                   tolerance(rules, &evaluated, value) / ulp - reference_ulps);
    }
    ocl_append(&text, ", in lane %d of %s%s", call->lane, signature->type->name,
               builtin_width_suffix(call->width));
    return text.chars;
}
