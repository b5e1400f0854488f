#include "finding.h"

static bool holds(uint64_t start, size_t length, struct bytes value, size_t *offset)
{
    *offset = (uintptr_t)value.start - start;
    return start && *offset < length && value.length <= length - *offset;
}

static bool gave_value(struct bytes value, struct place *place)
{
    const struct step *step = place->step;
    const struct call *call = &step->call;
    for (int i = 0; i < call_arity(call); i++) {
        const enum role role = call_role(call, i);
        place->argument = i;
        if ((role == ROLE_OUTPUT || role == ROLE_NUMBER_OUT || step_lends_memory(step, i)) &&
            holds(call->words[i], call->data[i].length, value, &place->offset))
            return true;
    }
    place->argument = -1;
    const enum kind result = functions[call->function].result;
    return (result == KIND_MAPPING || result == KIND_SVM) && step->made_count &&
           holds(step->made[0]->handle,
                 result == KIND_SVM ? call->words[2] : layout_span(step->mapping), value,
                 &place->offset);
}

static bool set_callback(const struct step *step, const void *user_data)
{
    return step_effect(step) == EFFECT_WATCHES &&
           step->call.words[call_find(&step->call, KIND_USER)] == (uintptr_t)user_data;
}

static bool gave_status(const struct step *step, const struct evidence_note *note)
{
    return step->has_returned && step->status == note->actual &&
           (note->function == FUNCTION_COUNT || note->function == step->call.function);
}

/* The latest step before `end` that the evidence fits. */
static struct place find_place(const struct trace *trace, size_t end, const void *value)
{
    const struct evidence_note *note = &trace->evidence;
    while (end--) {
        struct place place = {.step = trace->steps[end]};
        if ((note->kind == EVIDENCE_VALUE &&
             gave_value((struct bytes){value, note->value.size}, &place)) ||
            (note->kind == EVIDENCE_STATUS && gave_status(place.step, note)) ||
            (note->kind == EVIDENCE_CALLBACK && set_callback(place.step, note->user_data)))
            return place;
    }
    return (struct place){0};
}

struct finding finding_of_failure(const struct trace *trace)
{
    const struct evidence_note *note = &trace->evidence;
    struct finding finding = {note->kind == EVIDENCE_VALUE    ? FINDING_VALUE
                              : note->kind == EVIDENCE_STATUS ? FINDING_STATUS
                                                              : FINDING_CALLBACK,
                              .end = note->calls < trace->count ? note->calls : trace->count};
    finding.wrong = find_place(trace, finding.end, note->value.actual);
    if (note->value.least)
        finding.least = find_place(trace, finding.end, note->value.least);
    if (!finding.wrong.step || (note->value.least && !finding.least.step))
        return (struct finding){FINDING_UNKNOWN, .end = trace->count};
    return finding;
}

struct finding finding_of_stop(const struct trace *trace, enum finding_kind kind)
{
    struct finding finding = {trace->is_full ? FINDING_UNKNOWN : kind, .end = trace->count};
    for (size_t i = 0; i < trace->count; i++)
        if (!trace->steps[i]->has_returned)
            finding.wrong.step = trace->steps[i];
    return finding;
}
