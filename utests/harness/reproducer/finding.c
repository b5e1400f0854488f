#include "finding.h"

#include <string.h>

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
                 result == KIND_SVM ? call_allocated(call) : layout_span(step->mapping), value,
                 &place->offset);
}

static bool set_callback(const struct step *step, const void *user_data)
{
    return step_effect(step) == EFFECT_WATCHES &&
           step->call.words[call_find(&step->call, KIND_USER)] == (uintptr_t)user_data;
}

static bool gave_status(const struct step *step, const struct evidence_note *note)
{
    return step->has_returned && step->status == note->actual && step->call.function != CALL_memcpy &&
           (note->function == FUNCTION_COUNT || strcmp(functions[note->function].name, functions[step->call.function].name) == 0);
}

static bool waits(const struct step *step)
{
    return step->has_returned && (call_blocks(&step->call) || step->call.function == CALL_clFinish ||
                                  step->call.function == CALL_clWaitForEvents);
}

/* `is_least` tells which of the two places of a value or an address is sought. */
static bool fits(const struct evidence_note *note, bool is_least, struct place *place)
{
    const struct bytes value = {is_least ? note->value.least : note->value.actual, note->value.size};
    switch (note->kind) {
    case EVIDENCE_VALUE:
        return gave_value(value, place);
    case EVIDENCE_ADDRESS:
        return step_effect(place->step) == (is_least ? EFFECT_CREATES : EFFECT_MAPS) &&
               gave_value(value, place);
    case EVIDENCE_STATUS:
        return gave_status(place->step, note);
    case EVIDENCE_CALLBACK:
        return set_callback(place->step, note->user_data);
    case EVIDENCE_PRINTED:
        return step_effect(place->step) == EFFECT_RUNS;
    case EVIDENCE_EARLY_RETURN:
        return waits(place->step);
    default:
        return false;
    }
}

/* The latest step before `*end` that the evidence fits. `*end` becomes its index. */
static struct place find_place(const struct trace *trace, size_t *end, bool is_least)
{
    while ((*end)--) {
        struct place place = {.step = trace->steps[*end]};
        if (fits(&trace->evidence, is_least, &place))
            return place;
    }
    return (struct place){0};
}

bool finding_needs_contents(const struct finding *finding)
{
    return finding->kind == FINDING_VALUE || finding->kind == FINDING_PRINTED;
}

struct finding finding_of_failure(const struct trace *trace)
{
    static const enum finding_kind kind_for[] = {
        [EVIDENCE_STATUS] = FINDING_STATUS,     [EVIDENCE_VALUE] = FINDING_VALUE,
        [EVIDENCE_CALLBACK] = FINDING_CALLBACK, [EVIDENCE_PRINTED] = FINDING_PRINTED,
        [EVIDENCE_ADDRESS] = FINDING_ADDRESS,   [EVIDENCE_EARLY_RETURN] = FINDING_EARLY_RETURN};
    const struct evidence_note *note = &trace->evidence;
    struct finding finding = {.end = note->calls < trace->count ? note->calls : trace->count};
    size_t wrong = finding.end, least = finding.end;
    finding.wrong = find_place(trace, &wrong, false);
    if (note->value.least)
        finding.least = find_place(trace, &least, true);
    if (!finding.wrong.step || (note->value.least && !finding.least.step))
        return (struct finding){FINDING_UNKNOWN, .end = trace->count};
    finding.kind = kind_for[note->kind];
    if (finding.kind == FINDING_EARLY_RETURN)
        finding.end = wrong + 1;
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
