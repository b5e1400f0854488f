#include "utests/lib/allowed.h"

/* The last right value on the way from `bits` to `limit`, by steps that grow and then shrink. */
static uint64_t end_of_run(struct ocl_value_rule rule, uint64_t bits, uint64_t limit)
{
    bool growing = true;
    for (uint64_t step = 1; step; step = growing ? 2 * step : step / 2) {
        const uint64_t next = limit > bits ? bits + step : bits - step;
        if (step <= (limit > bits ? limit - bits : bits - limit) &&
            rule.is_right(rule.context, next))
            bits = next;
        else
            growing = false;
    }
    return bits;
}

/* A run stays on one side of the sign bit, where the order of bits is that of magnitudes. */
static void add_run(struct ocl_evidence *evidence, struct ocl_value_rule rule, uint64_t bits,
                    uint64_t sign)
{
    for (int i = 0; i < evidence->count; i++)
        if (bits >= evidence->allowed[i].low && bits <= evidence->allowed[i].high)
            return;
    if (evidence->count < OCL_MAX_RANGES && rule.is_right(rule.context, bits))
        evidence->allowed[evidence->count++] = (struct ocl_range){
            end_of_run(rule, bits, bits & sign), end_of_run(rule, bits, bits | (sign - 1))};
}

void ocl_allow_around(struct ocl_evidence *evidence, struct ocl_value_rule rule, uint64_t bits)
{
    const uint64_t sign = 1ULL << (8 * evidence->size - 1), all = sign | (sign - 1);
    const uint64_t starts[] = {bits & all, (bits & all) ^ sign, 0, sign, sign - 1, all};
    for (size_t i = 0; i < (evidence->is_float ? OCL_COUNT(starts) : 1); i++)
        add_run(evidence, rule, starts[i], sign);
}
