#include "slice.h"

#include <string.h>

struct slicer {
    struct trace *trace;
    const struct finding *finding;
    bool keeps_contents, keeps_counts;
    bool has_grown;
};

static void need(struct slicer *slicer, struct object *object, bool contents)
{
    if (contents && !object->root->contents_are_needed)
        object->root->contents_are_needed = slicer->has_grown = true;
    if (!object->is_needed)
        object->is_needed = slicer->has_grown = true;
}

/* A kernel may go astray on other contents, whatever is judged. */
static void keep(struct slicer *slicer, struct step *step)
{
    if (step->is_kept)
        return;
    step->is_kept = slicer->has_grown = true;
    const enum effect effect = step_effect(step);
    for (size_t i = 0; i < step->use_count; i++)
        need(slicer, step->uses[i].object,
             effect == EFFECT_SETS || (slicer->keeps_contents && effect >= EFFECT_READS));
    for (size_t i = 0; i < step->made_count; i++)
        if (step->made[i]->argument < 0)
            need(slicer, step->made[i], false);
}

static struct object *object_at(const struct step *step, int argument)
{
    return argument < 0 ? NULL : step_object(step, step->call.words[argument]);
}

static bool is_needed(const struct object *object)
{
    return object && object->is_needed;
}

static bool has_needed_contents(const struct object *object)
{
    return object && object->root->contents_are_needed;
}

static bool sets_argument(const struct step *step)
{
    return step_effect(step) == EFFECT_SETS && call_kind(&step->call, 0) == KIND_KERNEL &&
           call_kind(&step->call, 1) == KIND_UINT;
}

/* Kernels reach it through addresses, and the host uses it after any kind of wait. */
static bool has_shared_memory(const struct trace *trace)
{
    return trace->highest_address != 0;
}

/* Only OpenCL C 1.x is sure to have no variables that last from one launch to the next. */
static bool may_have_variables(const struct trace *trace, const struct object *program)
{
    if (program->creator->call.function != CALL_clCreateProgramWithSource)
        return true;
    for (size_t i = 0; i < trace->count; i++) {
        const struct step *step = trace->steps[i];
        const struct bytes options = step->call.data[3];
        if (step->call.function == CALL_clBuildProgram && object_at(step, 0) == program &&
            options.length && memmem(options.start, options.length, "-cl-std=", 8) &&
            !memmem(options.start, options.length, "-cl-std=CL1", 11))
            return true;
    }
    return false;
}

static bool launch_changes_needed_memory(const struct trace *trace, size_t launch)
{
    const struct object *kernel = object_at(trace->steps[launch], 1);
    /* A native kernel, a command buffer or a clone may reach any memory. */
    if (!kernel || kernel->kind != KIND_KERNEL || has_shared_memory(trace) ||
        kernel->creator->call.function == CALL_clCloneKernel)
        return true;
    const struct object *program = object_at(kernel->creator, 0);
    if (is_needed(program) && may_have_variables(trace, program))
        return true;
    uint64_t seen = 0;
    for (size_t i = launch; trace->steps[--i] != kernel->creator;) {
        const struct step *step = trace->steps[i];
        if (!sets_argument(step) || object_at(step, 0) != kernel)
            continue;
        const uint64_t bit = step->call.words[1] < 64 ? 1ULL << step->call.words[1] : 0;
        if (!(seen & bit) && step->use_count > 1 && has_needed_contents(step->uses[1].object))
            return true;
        seen |= bit;
    }
    return false;
}

/* Whether a kept call uses the kernel before that argument is set again. */
static bool argument_is_used(const struct trace *trace, size_t index)
{
    const struct call *setting = &trace->steps[index]->call;
    const struct object *kernel = object_at(trace->steps[index], 0);
    while (++index < trace->count) {
        const struct step *step = trace->steps[index];
        if (step_object(step, kernel->handle) != kernel)
            continue;
        if (!sets_argument(step) && step->is_kept)
            return true;
        if (sets_argument(step) && step->status == CL_SUCCESS &&
            step->call.words[1] == setting->words[1])
            return false;
    }
    return false;
}

static bool awaits_kept_command(const struct step *step)
{
    if (step->call.function != CALL_clWaitForEvents)
        return is_needed(object_at(step, 0));
    for (size_t i = 0; i < step->use_count; i++) {
        const struct step *command = step->uses[i].object->creator;
        if (command && (command->is_kept ||
                        (call_find(&command->call, KIND_MEM) < 0 &&
                         step_effect(command) == EFFECT_READS && is_needed(object_at(command, 0)))))
            return true;
    }
    return false;
}

/* A blocking command also orders its queue against the others, and against the host. */
static bool orders_queues(const struct trace *trace, const struct step *step)
{
    if (!call_blocks(&step->call) || !is_needed(object_at(step, 0)))
        return false;
    if (has_shared_memory(trace))
        return true;
    for (size_t i = 0; i < trace->object_count; i++)
        if (trace->objects[i]->kind == KIND_QUEUE && trace->objects[i]->is_needed &&
            trace->objects[i] != object_at(step, 0))
            return true;
    return false;
}

static bool command_matters(const struct trace *trace, size_t index)
{
    const struct step *step = trace->steps[index];
    const struct call *call = &step->call;
    if (orders_queues(trace, step))
        return true;
    switch (step_effect(step)) {
    case EFFECT_WRITES:
        return step->use_count > 1 && has_needed_contents(step->uses[1].object);
    case EFFECT_COPIES:
        return has_needed_contents(object_at(step, 2));
    case EFFECT_UNMAPS:
        return is_needed(object_at(step, 2)) ||
               (call->data[2].length && has_needed_contents(object_at(step, 1)));
    case EFFECT_RUNS:
        return launch_changes_needed_memory(trace, index);
    case EFFECT_ORDERS:
        return is_needed(object_at(step, 0)) || call_find(call, KIND_SEMAPHORES) >= 0;
    default:
        return false;
    }
}

static bool matters(const struct slicer *slicer, size_t index)
{
    const struct step *step = slicer->trace->steps[index];
    for (size_t i = 0; i < step->made_count; i++)
        if (step->made[i]->is_needed)
            return true;
    const enum effect effect = step_effect(step);
    /* Kernels use the default queue of the device without its handle. */
    if (step_has_property(step, CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE))
        return step->status == CL_SUCCESS && is_needed(object_at(step, 0));
    if (effect == EFFECT_SETS)
        return is_needed(object_at(step, 0)) &&
               (!sets_argument(step) || argument_is_used(slicer->trace, index));
    if (effect == EFFECT_COUNTS)
        return slicer->keeps_counts && step->use_count && is_needed(step->uses[0].object);
    if (effect == EFFECT_AWAITS)
        return awaits_kept_command(step) ||
               (has_shared_memory(slicer->trace) && step->call.function == CALL_clWaitForEvents);
    return effect >= EFFECT_READS && step->status == CL_SUCCESS &&
           command_matters(slicer->trace, index);
}

/* A driver's thread may stop in any command that has not been waited for. */
static void keep_unfinished_commands(struct slicer *slicer, enum cut cut)
{
    for (size_t i = slicer->trace->count; i--;) {
        struct step *step = slicer->trace->steps[i];
        if (step->has_returned && step->call.function == CALL_clFinish && cut == CUT_TIGHT)
            return;
        if (step_effect(step) > EFFECT_READS)
            keep(slicer, step);
    }
}

static bool has_one_queue_in_order(const struct trace *trace)
{
    size_t queues = 0;
    for (size_t i = 0; i < trace->object_count; i++) {
        const struct object *queue = trace->objects[i];
        if (queue->kind != KIND_QUEUE || !queue->is_needed)
            continue;
        const struct call *creation = &queue->creator->call;
        if (queues++ || creation->function != CALL_clCreateCommandQueue ||
            creation->words[2] & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
            return false;
    }
    return true;
}

/* Later commands wait for it anyway, and the host has no need to. */
static bool is_plain_write(const struct step *step)
{
    return step && step_effect(step) == EFFECT_WRITES &&
           (call_kind(&step->call, 1) == KIND_MEM || call_kind(&step->call, 1) == KIND_IMAGE);
}

static void drop_idle_waits(struct trace *trace, const struct finding *finding,
                            bool only_order_matters)
{
    const struct step *previous = NULL;
    bool has_commands = false;
    for (size_t i = 0; i < trace->count; i++) {
        struct step *step = trace->steps[i];
        const bool waits = step_effect(step) == EFFECT_AWAITS && step != finding->wrong.step &&
                           step->call.function != CALL_clWaitForEvents;
        const bool repeats = previous && previous->call.function == CALL_clFinish &&
                             previous->call.words[0] == step->call.words[0];
        if (waits && (!has_commands || repeats || (only_order_matters && is_plain_write(previous))))
            step->is_kept = false;
        if (step->is_kept && step_effect(step) >= EFFECT_AWAITS) {
            previous = step;
            has_commands = true;
        }
    }
}

/* The bytes of a buffer that a write or a fill replaces; none for any other call. One that waits
 * for events holds later commands back, and may never run. */
static cl_buffer_region replaced_by(const struct step *step)
{
    const struct call *call = &step->call;
    const int events = call_find(call, KIND_EVENTS);
    if (step->status != CL_SUCCESS || (events >= 0 && call->words[events]))
        return (cl_buffer_region){0};
    if (call->function == CALL_clEnqueueWriteBuffer)
        return (cl_buffer_region){call->words[3], call->words[4]};
    if (call->function == CALL_clEnqueueFillBuffer)
        return (cl_buffer_region){call->words[4], call->words[5]};
    return (cl_buffer_region){0};
}

/* Whether a later command replaces the same bytes before anything can have read them. */
static bool is_overwritten(const struct trace *trace, size_t index)
{
    const struct step *write = trace->steps[index];
    const cl_buffer_region written = replaced_by(write);
    while (written.size && ++index < trace->count) {
        const struct step *step = trace->steps[index];
        const cl_buffer_region later = replaced_by(step);
        if (!step->is_kept || step_effect(step) < EFFECT_READS)
            continue;
        if (!later.size)
            return false;
        if (object_at(step, 1) == object_at(write, 1) && later.origin <= written.origin &&
            later.origin + later.size >= written.origin + written.size)
            return true;
    }
    return false;
}

/* For one queue in order. A write's data, often most of the input, goes with it. */
static void drop_overwritten(struct trace *trace, const struct finding *finding)
{
    for (size_t i = 0; i < trace->count; i++) {
        struct step *step = trace->steps[i];
        if (step->is_kept && step != finding->wrong.step &&
            !(step->made_count && step->made[0]->is_needed) && is_overwritten(trace, i))
            step->is_kept = false;
    }
}

static bool depends_on_counts(const struct step *step)
{
    if (step_effect(step) == EFFECT_WATCHES)
        return step->call.function != CALL_clSetEventCallback;
    const int name = call_find(&step->call, KIND_NAME);
    const uint64_t query = name < 0 ? 0 : step->call.words[name];
    return step_effect(step) == EFFECT_COUNTS || query == CL_CONTEXT_REFERENCE_COUNT ||
           query == CL_QUEUE_REFERENCE_COUNT || query == CL_MEM_REFERENCE_COUNT ||
           query == CL_SAMPLER_REFERENCE_COUNT || query == CL_PROGRAM_REFERENCE_COUNT ||
           query == CL_KERNEL_REFERENCE_COUNT || query == CL_EVENT_REFERENCE_COUNT ||
           query == CL_DEVICE_REFERENCE_COUNT || query == CL_MEM_MAP_COUNT ||
           query == CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR ||
           query == CL_SEMAPHORE_REFERENCE_COUNT_KHR;
}

/* As when a case polls: the next call asks the same. */
static bool is_asked_again(const struct trace *trace, size_t index)
{
    if (index + 1 == trace->count || step_effect(trace->steps[index]) != EFFECT_ASKS_ONLY)
        return false;
    const struct call *call = &trace->steps[index]->call, *next = &trace->steps[index + 1]->call;
    return call->function == next->function && call->words[0] == next->words[0] &&
           call->words[1] == next->words[1];
}

/* Whether it is about how far commands have come. Any command may then hold the others back, or
 * wait for them, whatever memory it uses. */
static bool is_about_progress(const struct finding *finding)
{
    if (!finding->wrong.step)
        return false;
    const struct call *call = &finding->wrong.step->call;
    return finding->kind == FINDING_EARLY_RETURN || call->function == CALL_clSetEventCallback ||
           call->function == CALL_clGetEventProfilingInfo ||
           (call->function == CALL_clGetEventInfo &&
            call->words[1] == CL_EVENT_COMMAND_EXECUTION_STATUS);
}

/* The host may have waited for the value through any chain of later commands. A program with
 * releases cannot finish its queues at its end instead, and would read too early on any driver. */
static void keep_later_commands(struct slicer *slicer)
{
    struct step **steps = slicer->trace->steps;
    for (size_t i = slicer->finding->end; steps[--i] != slicer->finding->wrong.step;)
        if (step_effect(steps[i]) >= EFFECT_AWAITS && steps[i]->status == CL_SUCCESS)
            keep(slicer, steps[i]);
}

static void seed(struct slicer *slicer, enum cut cut)
{
    const struct finding *finding = slicer->finding;
    const struct ocl_evidence *value = &slicer->trace->evidence.value;
    if (finding->wrong.step)
        keep(slicer, finding->wrong.step);
    if (finding->least.step)
        keep(slicer, finding->least.step);
    if (finding->kind == FINDING_CRASH || finding->kind == FINDING_HANG)
        keep_unfinished_commands(slicer, cut);
    if (slicer->keeps_counts && finding_may_be_pending(finding))
        keep_later_commands(slicer);
    for (size_t i = 0; i < finding->end; i++) {
        struct step *step = slicer->trace->steps[i];
        /* No data shows which launch printed. */
        if ((finding->kind == FINDING_PRINTED && step_effect(step) == EFFECT_RUNS) ||
            (is_about_progress(finding) && call_is_command(&step->call)))
            keep(slicer, step);
    }
    if (finding->kind != FINDING_VALUE || !finding->wrong.step)
        return;
    if (finding->wrong.step->made_count && step_effect(finding->wrong.step) == EFFECT_CREATES)
        need(slicer, finding->wrong.step->made[0], true);
    struct object *expected = trace_object(slicer->trace, value->allowed[0].low);
    if (expected)
        need(slicer, expected, false);
}

size_t slice(struct trace *trace, const struct finding *finding, enum cut cut)
{
    /* Any call may have changed a count. */
    const bool all =
        cut == CUT_NONE || (finding->wrong.step && depends_on_counts(finding->wrong.step));
    struct slicer slicer = {trace, finding,
                            .keeps_contents = cut != CUT_TIGHT || finding_needs_contents(finding),
                            .keeps_counts = cut != CUT_TIGHT};
    for (size_t i = 0; i < trace->object_count; i++)
        trace->objects[i]->is_needed = trace->objects[i]->contents_are_needed = all;
    for (size_t i = 0; i < trace->count; i++)
        trace->steps[i]->is_kept = all && i < finding->end && !is_asked_again(trace, i);
    seed(&slicer, cut);
    while (slicer.has_grown) {
        slicer.has_grown = false;
        for (size_t i = finding->end; i--;)
            if (!trace->steps[i]->is_kept && matters(&slicer, i))
                keep(&slicer, trace->steps[i]);
    }
    const bool only_order_matters = cut == CUT_TIGHT && !all && !is_about_progress(finding) &&
                                    has_one_queue_in_order(trace) && !has_shared_memory(trace);
    if (only_order_matters)
        drop_overwritten(trace, finding);
    if (cut != CUT_NONE)
        drop_idle_waits(trace, finding, only_order_matters);
    size_t kept = 0;
    for (size_t i = 0; i < trace->count; i++)
        kept += trace->steps[i]->is_kept;
    return kept;
}
