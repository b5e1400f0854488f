#include "finding.h"

#include "text.h"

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

static bool is_about_a_handle(cl_int error)
{
    return error == CL_INVALID_DEVICE || error == CL_INVALID_CONTEXT ||
           error == CL_INVALID_COMMAND_QUEUE || error == CL_INVALID_MEM_OBJECT ||
           error == CL_INVALID_SAMPLER || error == CL_INVALID_PROGRAM ||
           error == CL_INVALID_KERNEL || error == CL_INVALID_EVENT ||
           error <= CL_PLATFORM_NOT_FOUND_KHR;
}

/* A helper may tidy up after the call that should have been refused, with calls that cannot give
 * that error. */
static bool only_tidies_up(const struct call *call, cl_int error)
{
    switch (call->function) {
    case CALL_clSetUserEventStatus:
        return call->words[1] == CL_COMPLETE && error != CL_INVALID_OPERATION &&
               error != CL_INVALID_EVENT;
    case CALL_clFinish:
    case CALL_clFlush:
        return error != CL_INVALID_COMMAND_QUEUE;
    case CALL_clWaitForEvents:
        return error != CL_INVALID_VALUE && !is_about_a_handle(error) &&
               error != CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    default:
        return text_starts_with(functions[call->function].name, "clRelease") &&
               !is_about_a_handle(error);
    }
}

static bool gave_status(const struct step *step, const struct evidence_note *note)
{
    const struct function_info *function = &functions[step->call.function];
    if (!step->has_returned || step->status != note->actual || function->result == KIND_NOTHING)
        return false;
    if (note->function < FUNCTION_COUNT)
        return text_equal(functions[note->function].name, function->name);
    return step->status != CL_SUCCESS || !only_tidies_up(&step->call, note->expected);
}

static bool waits(const struct step *step)
{
    return step->has_returned &&
           (call_blocks(&step->call) || step->call.function == CALL_clFinish ||
            step->call.function == CALL_clWaitForEvents);
}

/* `is_least` tells which of the two places of a value or an address is sought. */
static bool fits(const struct evidence_note *note, bool is_least, struct place *place)
{
    const struct bytes value = {is_least ? note->value.least : note->value.actual,
                                note->value.size};
    switch (note->kind) {
    case EVIDENCE_VALUE:
        return gave_value(value, place);
    case EVIDENCE_TEXT:
        return gave_value(value, place) && place->argument > 0 &&
               call_kind(&place->step->call, place->argument) == KIND_ANSWER;
    case EVIDENCE_OBJECT:
        return place->step->has_returned && place->step->call.function == note->function;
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

/* The place in lent host memory that the expected value points to, if any. It moves in each run. */
static struct place expected_host_address(const struct trace *trace, size_t end)
{
    const struct ocl_evidence *value = &trace->evidence.value;
    const struct bytes expected = {pointer_of(value->allowed[0].low), 1};
    const bool is_answer = step_effect(trace->steps[end]) == EFFECT_ASKS_ONLY;
    while (is_answer && value->size == sizeof(void *) && end--) {
        struct place place = {.step = trace->steps[end]};
        if (step_effect(place.step) == EFFECT_CREATES && gave_value(expected, &place) &&
            place.argument >= 0 && step_lends_memory(place.step, place.argument))
            return place;
    }
    return (struct place){0};
}

bool finding_needs_contents(const struct finding *finding)
{
    return finding->kind == FINDING_VALUE || finding->kind == FINDING_PRINTED;
}

bool finding_may_be_pending(const struct finding *finding)
{
    const struct step *step = finding->wrong.step;
    return finding_needs_contents(finding) && step_effect(step) != EFFECT_ASKS_ONLY &&
           !call_blocks(&step->call);
}

struct finding finding_of_failure(const struct trace *trace)
{
    static const enum finding_kind kind_for[] = {
        [EVIDENCE_STATUS] = FINDING_STATUS,     [EVIDENCE_VALUE] = FINDING_VALUE,
        [EVIDENCE_CALLBACK] = FINDING_CALLBACK, [EVIDENCE_PRINTED] = FINDING_PRINTED,
        [EVIDENCE_ADDRESS] = FINDING_ADDRESS,   [EVIDENCE_EARLY_RETURN] = FINDING_EARLY_RETURN,
        [EVIDENCE_OBJECT] = FINDING_OBJECT,     [EVIDENCE_TEXT] = FINDING_TEXT};
    const struct evidence_note *note = &trace->evidence;
    struct finding finding = {.end = note->calls < trace->count ? note->calls : trace->count};
    size_t wrong = finding.end, least = finding.end;
    finding.wrong = find_place(trace, &wrong, false);
    if (note->value.least)
        finding.least = find_place(trace, &least, true);
    if (!finding.wrong.step || (note->value.least && !finding.least.step))
        return (struct finding){FINDING_UNKNOWN, .end = trace->count};
    finding.kind = kind_for[note->kind];
    if (finding.kind == FINDING_VALUE && !finding.least.step) {
        finding.least = expected_host_address(trace, wrong);
        finding.kind = finding.least.step ? FINDING_ADDRESS : FINDING_VALUE;
    }
    if (finding.kind == FINDING_EARLY_RETURN || finding.kind == FINDING_OBJECT)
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
