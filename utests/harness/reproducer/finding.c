#include "finding.h"

static bool holds(uint64_t start, size_t length, const struct ocl_evidence *value, size_t *offset)
{
    *offset = (uintptr_t)value->actual - start;
    return start && *offset < length && value->size <= length - *offset;
}

static bool gave_value(const struct step *step, const struct ocl_evidence *value,
                       struct finding *finding)
{
    const struct call *call = &step->call;
    for (int i = 0; i < call_arity(call); i++) {
        const enum role role = call_role(call, i);
        finding->argument = i;
        if ((role == ROLE_OUTPUT || role == ROLE_NUMBER_OUT || step_lends_memory(step, i)) &&
            holds(call->words[i], call->data[i].length, value, &finding->offset))
            return true;
    }
    finding->argument = -1;
    const enum kind result = functions[call->function].result;
    return (result == KIND_MAPPING || result == KIND_SVM) && step->made_count &&
           holds(step->made[0]->handle,
                 result == KIND_SVM ? call->words[2] : layout_span(step->mapping), value,
                 &finding->offset);
}

static bool gave_status(const struct step *step, const struct evidence_note *note)
{
    return step->has_returned && step->status == note->actual &&
           (note->function == FUNCTION_COUNT || note->function == step->call.function);
}

struct finding finding_of_failure(const struct trace *trace)
{
    const struct evidence_note *note = &trace->evidence;
    for (size_t i = trace->count; i--;) {
        struct finding finding = {note->kind == EVIDENCE_VALUE ? FINDING_VALUE : FINDING_STATUS,
                                  .step = trace->steps[i]};
        if ((note->kind == EVIDENCE_VALUE && gave_value(finding.step, &note->value, &finding)) ||
            (note->kind == EVIDENCE_STATUS && gave_status(finding.step, note)))
            return finding;
    }
    return (struct finding){.kind = FINDING_UNKNOWN};
}

struct finding finding_of_stop(const struct trace *trace, enum finding_kind kind)
{
    struct finding finding = {.kind = trace->is_full ? FINDING_UNKNOWN : kind};
    for (size_t i = 0; i < trace->count; i++)
        if (!trace->steps[i]->has_returned)
            finding.step = trace->steps[i];
    return finding;
}
