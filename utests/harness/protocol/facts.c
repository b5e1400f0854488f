#include "facts.h"

#include "text.h"

const struct shape phases_shape = {MAP_OF(struct phase, seconds, amount_shape)};

static const struct member work_members[] = {
    MEMBER(struct work, bytes, amount_shape),      MEMBER(struct work, flops, amount_shape),
    MEMBER(struct work, operations, amount_shape), MEMBER(struct work, items, amount_shape),
    MEMBER(struct work, traffic, amount_shape),    MEMBER(struct work, counts, text_shape),
    MEMBER(struct work, as_time, flag_shape),      MEMBER(struct work, value, amount_shape),
    MEMBER(struct work, unit, text_shape),
};
const struct shape work_shape = {RECORD_OF(struct work, work_members)};

static const struct member facts_members[] = {
    MEMBER(struct facts, work, work_shape),
    MEMBER(struct facts, details, details_shape),
    MEMBER(struct facts, phases, phases_shape),
    MEMBER(struct facts, identity, text_shape),
};
const struct shape facts_shape = {RECORD_OF(struct facts, facts_members)};

static const struct member sample_members[] = {
    MEMBER(struct sample, iterations, size_shape),
    MEMBER(struct sample, seconds, amount_shape),
    MEMBER(struct sample, phases, phases_shape),
};
const struct shape sample_shape = {RECORD_OF(struct sample, sample_members)};

void phases_add(struct phases *phases, const char *name, double seconds)
{
    size_t at = 0;
    while (at < phases->count && !text_equal(phases->items[at].name, name))
        at++;
    if (at == phases->count)
        APPEND(phases->items, phases->count, (struct phase){text_copy(name), 0});
    phases->items[at].seconds += seconds;
}
