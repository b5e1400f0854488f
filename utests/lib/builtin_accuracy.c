#include "utests/lib/builtin_accuracy.h"
#include "utests/lib/number_output.h"

#include "utests/lib/allowed.h"

#include <fenv.h>

/* The limit without strict conformance, which is that of the half_ functions. */
static const ocl_real relaxed_ulps = 8192;
/* Covers the error of the host's own long double functions. */
static const ocl_real reference_ulps = 1.0L / 64;

static ocl_real ulps_for(const struct ocl_builtin *function, const struct ocl_type *type,
                         bool embedded)
{
    if (type == &ocl_types[OCL_DOUBLE])
        return function->exact_in_double ? 0 : function->ulps;
    const bool is_half = type == &ocl_types[OCL_HALF];
    const float full =
        is_half && function->half_ulps.full ? function->half_ulps.full : function->ulps;
    const float laxer = is_half ? function->half_ulps.embedded : function->embedded_ulps;
    return embedded && laxer ? laxer : full;
}

struct ocl_builtin_rules ocl_builtin_rules_for(const struct ocl_signature *signature, bool stored)
{
    const struct ocl_builtin *function = signature->function;
    const struct ocl_type *result = stored ? signature->stored.type : signature->result.type;
    const struct ocl_type *half = &ocl_types[OCL_HALF];
    /* vload_half and vstore_half only move halves, and follow the rules for float. */
    const bool uses_half = signature->type == half || signature->result.type == half;
    const uint64_t single_config = ocl_device_number(CL_DEVICE_SINGLE_FP_CONFIG);
    const uint64_t config = uses_half ? ocl_device_number(CL_DEVICE_HALF_FP_CONFIG) : single_config;
    const bool embedded = ocl_is_embedded(), short_result = result->digits && result->size < 8;
    struct ocl_builtin_rules rules = {
        .signature = signature,
        .result = result,
        .model = stored ? function->stored : function->model,
        .ulps = result->digits ? ulps_for(function, signature->type, embedded) : 0,
        .rounding = short_result && !(config & CL_FP_ROUND_TO_NEAREST) ? OCL_RTZ : OCL_RTE,
        .embedded = embedded,
        .strict = ocl_strict_conformance(),
        .has_inf_and_nan =
            (signature->type == &ocl_types[OCL_DOUBLE] && !uses_half) || config & CL_FP_INF_NAN,
        .has_negative_zero = !embedded || !short_result || function->never_flushes,
    };

    if (function->always_may_flush || !(function->never_flushes || single_config & CL_FP_DENORM))
        rules.flushed_types |= 1 << OCL_FLOAT;
    if (uses_half ? !(function->never_flushes || config & CL_FP_DENORM) : embedded)
        rules.flushed_types |= 1 << OCL_HALF;
    if (!rules.strict && rules.ulps)
        rules.ulps = fmaxl(rules.ulps, relaxed_ulps);
    return rules;
}

static ocl_real evaluate(const struct ocl_builtin_rules *rules, struct ocl_builtin_call *call)
{
    call->function = rules->signature->function;
    call->type = rules->signature->type;
    call->result = rules->result;
    call->flushes = ocl_type_in(call->type, rules->flushed_types);
    call->allow.either_zero |= call->function->either_zero;
    call->embedded = rules->embedded;
    call->rounding = rules->rounding;
    if (rules->model)
        return rules->model(call);
    if (call->function->unary)
        return call->function->unary(call->x);
    return call->function->binary(call->x, call->y);
}

/* C99's Annex F and the specification prescribe every exact zero, and the round results of a zero
 * or infinite operand, such as cos(0) and tanh(INFINITY). Those allow no error. */
static bool is_prescribed(const struct ocl_builtin_rules *rules, struct ocl_builtin_call call,
                          ocl_real value)
{
    const ocl_real operands[] = {call.x, call.y, call.z};

    if (!rules->strict || call.allow.error || call.allow.ulps)
        return false;
    if (call.allow.only_exact)
        return true;
    if (value == 0) {
        feclearexcept(FE_UNDERFLOW);
        return evaluate(rules, &call) == 0 && !fetestexcept(FE_UNDERFLOW);
    }
    for (int i = 0; i < OCL_MAX_OPERANDS && i < rules->signature->arity; i++)
        if (isinf(operands[i]) || (operands[i] == 0 && !call.function->inexact_at_zero))
            return ocl_round_to(rules->result, value, OCL_RTE) == value;
    return false;
}

static ocl_real tolerance(const struct ocl_builtin_rules *rules,
                          const struct ocl_builtin_call *call, ocl_real value)
{
    const ocl_real ulps = rules->ulps + call->allow.ulps;

    if (!isfinite(value) || !(ulps || call->allow.error) || is_prescribed(rules, *call, value))
        return 0;
    return call->allow.error + (ulps + reference_ulps) * ocl_ulp(rules->result, value);
}

static bool is_open(const struct ocl_builtin_rules *rules, const struct ocl_builtin_call *call,
                    ocl_real value)
{
    const bool overflows = call->result->digits && !(fabsl(value) <= call->result->highest);

    if (!rules->has_inf_and_nan && (overflows || !isfinite(call->x + call->y + call->z)))
        return true;
    return call->allow.anything || (isinf(rules->ulps) && isinf(tolerance(rules, call, value)));
}

static bool is_near(const struct ocl_builtin_rules *rules, const struct ocl_builtin_call *call,
                    ocl_real value, ocl_real actual)
{
    const struct ocl_type *type = rules->result;

    if (!type->digits || isnan(value))
        return actual == value || (isnan(value) && isnan(actual));
    const ocl_real allowed = tolerance(rules, call, value);
    if (actual == 0 && value != 0 && ocl_type_in(type, rules->flushed_types) &&
        fabsl(value) - allowed < type->smallest_normal)
        return true;
    /* Infinity stands for all beyond the largest value, as does that value if rounding is to 0. */
    if (isinf(actual) ? allowed
                      : call->rounding == OCL_RTZ && rules->ulps && fabsl(actual) == type->highest)
        return (actual > 0 ? value : -value) + allowed > type->highest;
    if (allowed)
        return fabsl(actual - value) <= allowed;
    return actual == ocl_round_to(type, value, call->rounding) &&
           (!signbit(actual) == !signbit(value) || call->allow.either_zero || !rules->strict ||
            (!rules->has_negative_zero && !signbit(actual)));
}

static enum ocl_judgement judge(const struct ocl_builtin_rules *rules, struct ocl_builtin_call call,
                                ocl_real actual)
{
    const ocl_real value = evaluate(rules, &call);

    if (is_open(rules, &call, value))
        return OCL_OPEN;
    return is_near(rules, &call, value, actual) ||
                   (call.allow.has_other && is_near(rules, &call, call.allow.other, actual))
               ? OCL_RIGHT
               : OCL_WRONG;
}

enum ocl_judgement ocl_builtin_expect(const struct ocl_builtin_rules *rules,
                                      struct ocl_builtin_call call, ocl_real *expected)
{
    const ocl_real value = evaluate(rules, &call);

    *expected = rules->result->digits ? ocl_round_to(rules->result, value, call.rounding) : value;
    return is_open(rules, &call, value) ? OCL_OPEN : OCL_RIGHT;
}

enum ocl_judgement ocl_builtin_judge(const struct ocl_builtin_rules *rules,
                                     const struct ocl_builtin_call *call, ocl_real actual)
{
    const enum ocl_judgement as_given = judge(rules, *call, actual);

    /* A device that flushes may keep each subnormal operand, or take it for either zero. The sign
     * of a zero result is then open. */
    for (int fates = 0; as_given == OCL_WRONG && fates < 3 * 3 * 3; fates++) {
        struct ocl_builtin_call flushed = *call;
        ocl_real *operands[] = {&flushed.x, &flushed.y, &flushed.z};
        for (int i = 0, rest = fates; i < OCL_MAX_OPERANDS; i++, rest /= 3) {
            const struct ocl_type *type = rules->signature->operands[i].type;
            if (type && ocl_type_in(type, rules->flushed_types) && *operands[i] != 0 &&
                fabsl(*operands[i]) < type->smallest_normal) {
                *operands[i] = (ocl_real[]){*operands[i], 0.0L, -0.0L}[rest % 3];
                flushed.allow.either_zero = true;
            }
        }
        if (flushed.allow.either_zero && judge(rules, flushed, actual) != OCL_WRONG)
            return OCL_RIGHT;
    }
    return as_given;
}

struct judged_call {
    const struct ocl_builtin_rules *rules;
    const struct ocl_builtin_call *call;
};

static bool is_right(const void *context, uint64_t bits)
{
    const struct judged_call *judged = context;

    return ocl_builtin_judge(judged->rules, judged->call,
                             ocl_from_bits(judged->rules->result, bits)) != OCL_WRONG;
}

struct ocl_evidence ocl_builtin_evidence(const struct ocl_builtin_rules *rules,
                                         const struct ocl_builtin_call *call, const void *actual)
{
    const struct ocl_type *type = rules->result;
    const struct judged_call judged = {rules, call};
    struct ocl_evidence evidence = {actual, type->size, .is_float = type->digits};

    /* Each bit of `zeroed` takes one operand for zero, as a device that flushes may. */
    for (int zeroed = 0; zeroed < 1 << rules->signature->arity; zeroed++) {
        struct ocl_builtin_call tried = *call;
        ocl_real *operands[] = {&tried.x, &tried.y, &tried.z};
        for (int i = 0; i < OCL_MAX_OPERANDS && i < rules->signature->arity; i++)
            if (zeroed >> i & 1 &&
                fabsl(*operands[i]) < rules->signature->operands[i].type->smallest_normal)
                *operands[i] = copysignl(0, *operands[i]);
        const ocl_real value = evaluate(rules, &tried);
        const ocl_real values[] = {value, tried.allow.has_other ? tried.allow.other : value};
        for (size_t i = 0; i < OCL_COUNT(values); i++)
            ocl_allow_around(&evidence, (struct ocl_value_rule){is_right, &judged},
                             ocl_to_bits(type, type->digits
                                                   ? ocl_round_to(type, values[i], tried.rounding)
                                                   : values[i]));
    }
    return evidence;
}

static const char *as_text(const struct ocl_type *type, ocl_real value)
{
    return ocl_format("%.*Lg", !type->digits ? 20 : type->size == 8 ? 17 : 9, value);
}

const char *ocl_builtin_describe(const struct ocl_builtin_rules *rules,
                                 struct ocl_builtin_call call, uint64_t actual_bits)
{
    const struct ocl_signature *signature = rules->signature;
    const struct ocl_type *type = rules->result;
    const ocl_real value = evaluate(rules, &call), actual = ocl_from_bits(type, actual_bits);
    const ocl_real allowed = tolerance(rules, &call, value);
    const ocl_real *vectors[] = {call.xs, call.ys, call.zs};
    const bool stored = rules->model && rules->model == call.function->stored;
    const bool poison = actual_bits == (OCL_NUMBER_POISON & ocl_bit_mask(type));
    struct ocl_text text = {0};

    ocl_append(&text, "%s %s %s%s in lane %d, not %s", signature->name, stored ? "stored" : "gave",
               as_text(type, actual), poison ? " (poison: never written?)" : "", call.lane,
               as_text(type, ocl_round_to(type, value, call.rounding)));
    if (allowed)
        ocl_append(&text, " (%.4Lg ulp off, %.4Lg allowed)",
                   isnan(actual) ? INFINITY : fabsl(actual - value) / ocl_ulp(type, value),
                   allowed / ocl_ulp(type, value) - reference_ulps);
    else
        ocl_append(&text, " (no error allowed)");
    for (int i = 0; i < OCL_MAX_OPERANDS && i < signature->arity; i++) {
        const struct ocl_operand *operand = &signature->operands[i];
        const int width = operand->is_scalar ? 1 : call.width;
        ocl_append(&text, "%s (%s)", i ? "," : ", for", ocl_vector_name(operand->type, width));
        for (int lane = 0; lane < width; lane++)
            ocl_append(&text, "%s%s", lane ? ", " : "(", as_text(operand->type, vectors[i][lane]));
        ocl_append(&text, ")");
    }
    return text.chars;
}
