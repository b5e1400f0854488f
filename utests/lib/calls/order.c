/* Queues and events: which command must follow which, and what the host knows to have finished.
 *
 * Commands conflict if they use one allocation and either writes it. A command gets only the waits
 * that its conflicts call for, and a few random ones, so that all else is free to overlap. */
#include "utests/lib/calls/model.h"
#include "utests/lib/queueing.h"

static size_t index_of(const struct calls *calls, const struct object *object)
{
    return object - calls->objects;
}

static void follow(struct calls *calls, struct object *command, const struct object *earlier)
{
    command->follows[index_of(calls, earlier)] = true;
    for (size_t i = 0; i < index_of(calls, earlier); i++)
        command->follows[i] |= earlier->follows[i];
}

static bool is_closed_gate(const struct object *event, const void *unused)
{
    (void)unused;
    return event->type == CL_COMMAND_USER && !event->finished;
}

static bool conflict(const struct object *a, const struct object *b)
{
    return (a->writes && (a->writes == b->writes || a->writes == b->reads)) ||
           (b->writes && b->writes == a->reads);
}

static void start_command(struct calls *calls, struct object *command, struct object *on)
{
    command->kind = EVENT;
    command->parent = on;
    command->text = calls->step;
    command->follows = ocl_alloc_zeroed(CALLS_OBJECTS * sizeof *command->follows);
}

/* What the queue itself orders it after. */
static void follow_queue(struct calls *calls, struct object *command, bool follows_all)
{
    const struct object *on = command->parent;

    EACH_OBJECT(earlier, calls, EVENT)
        if (earlier->parent == on &&
            (follows_all || !on->out_of_order || earlier->type == CL_COMMAND_BARRIER))
            follow(calls, command, earlier);
}

struct object *ocl_calls_mark(struct calls *calls, struct object *on)
{
    struct object marker = {.type = CL_COMMAND_MARKER};
    cl_event event;

    start_command(calls, &marker, on);
    follow_queue(calls, &marker, true);
    OCL_CALL(clEnqueueMarkerWithWaitList, on->handle, 0, NULL, &event);
    marker.handle = ocl_own_event(event);
    return ocl_calls_add(calls, marker);
}

/* The command itself if the sequence holds its event, and else a marker behind it. */
static struct object *event_for(struct calls *calls, struct object *command)
{
    if (command->references)
        return command;
    return command->parent->references ? ocl_calls_mark(calls, command->parent)
                                       : command->parent->last_marker;
}

/* Another queue's event may be waited for only once that queue is flushed. */
static cl_event wait_for(struct calls *calls, struct object *command, struct object *earlier)
{
    const struct object *event = event_for(calls, earlier), *other = event->parent;

    if (other && other != command->parent && other->references)
        OCL_CALL(clFlush, other->handle);
    follow(calls, command, event);
    return event->handle;
}

static void note_finished(struct object *command)
{
    if (command->finished)
        return;
    command->finished = true;
    ocl_trying("%s", command->text);
    if (command->memory && command->writes)
        memset(command->memory->host.start, OCL_POISON, command->memory->size[0]);
    else if (command->memory)
        ocl_assert_memory(command->memory);
}

static void note_finished_with_earlier(struct calls *calls, struct object *command)
{
    for (size_t i = 0; i < index_of(calls, command); i++)
        if (command->follows[i])
            note_finished(&calls->objects[i]);
    note_finished(command);
    ocl_trying("%s", calls->step);
}

struct object *ocl_calls_send(struct calls *calls, struct ocl_command *command,
                              struct object planned)
{
    cl_event *waits = ocl_alloc((calls->count + 2) * sizeof(cl_event)), event = NULL;
    cl_uint count = 0;
    const bool wants_event = ocl_calls_below(calls, 3), waits_more = !ocl_calls_below(calls, 3);
    struct object *extra = ocl_calls_pick(calls, EVENT, NULL, NULL);
    struct object *gate = ocl_calls_pick(calls, EVENT, is_closed_gate, NULL);

    planned.type = command->type;
    planned.reads = ocl_calls_whole(planned.reads);
    planned.writes = ocl_calls_whole(planned.writes);
    start_command(calls, &planned, ocl_calls_pick(calls, QUEUE, NULL, NULL));
    follow_queue(calls, &planned, false);
    for (size_t i = calls->count; i-- > 0;) {
        struct object *earlier = &calls->objects[i];

        if (earlier->kind == EVENT && !earlier->finished && !planned.follows[i] &&
            conflict(&planned, earlier))
            waits[count++] = wait_for(calls, &planned, earlier);
    }
    if (waits_more && extra)
        waits[count++] = wait_for(calls, &planned, extra);
    if (ocl_calls_below(calls, 2) && gate)
        waits[count++] = wait_for(calls, &planned, gate);
    if (!count && (command->type == CL_COMMAND_MARKER || command->type == CL_COMMAND_BARRIER))
        follow_queue(calls, &planned, true);
    if (command->blocking)
        ocl_calls_open_gates(calls);

    const cl_int status = ocl_enqueue(command, planned.parent->handle, count, count ? waits : NULL,
                                      wants_event ? &event : NULL);
    if (status != CL_SUCCESS)
        ocl_fail_call(ocl_command_kind(command->type)->name, status);
    planned.handle = wants_event ? ocl_own_event(event) : NULL;

    struct object *sent = ocl_calls_add(calls, planned);
    const bool is_write = planned.memory && planned.writes;
    if (command->blocking && (!is_write || ocl_blocking_writes_complete()))
        note_finished_with_earlier(calls, sent);
    return sent;
}

static void open_gate(struct calls *calls, struct object *gate)
{
    EACH_OBJECT(held, calls, EVENT)
        if (held > gate && held->references && held->follows[index_of(calls, gate)] &&
            ocl_status_of(held->handle) == CL_COMPLETE)
            ocl_fail("a command was complete before a user event that it follows: %s", held->text);
    ocl_open_gate(gate->handle);
    gate->finished = true;
    gate->kept = false;
}

void ocl_calls_open_gates(struct calls *calls)
{
    uint64_t before = calls->random;

    for (struct object *gate; (gate = ocl_calls_pick(calls, EVENT, is_closed_gate, NULL));)
        open_gate(calls, gate);
    /* So that the step's later choices do not depend on how many there were. */
    calls->random = before;
}

void ocl_calls_await(struct calls *calls, struct object *command)
{
    if (command->finished)
        return;

    struct object *event = event_for(calls, command);
    ocl_calls_open_gates(calls);
    /* The wait flushes only this event's queue; the others were flushed when it was sent. */
    OCL_WAIT_FOR(event->handle);
    OCL_ASSERT_EQUAL(ocl_status_of(event->handle), CL_COMPLETE);
    note_finished_with_earlier(calls, event);
}

static void unmap(struct calls *calls, struct object *memory)
{
    struct ocl_command command = {CL_COMMAND_UNMAP_MEM_OBJECT, .from.memory = memory->mapping,
                                  .to.object = memory->handle};

    memory->mapping = NULL;
    ocl_calls_send(calls, &command,
                   (struct object){.reads = memory,
                                   .writes = memory->map_flags == CL_MAP_READ ? NULL : memory});
}

void ocl_calls_unmap_for(struct calls *calls, const struct object *memory, bool writing)
{
    const uint64_t before = calls->random;

    EACH_OBJECT(mapped, calls, MEMORY)
        if (mapped->mapping && ocl_calls_whole(mapped) == ocl_calls_whole(memory) &&
            (writing || mapped->map_flags != CL_MAP_READ))
            unmap(calls, mapped);
    calls->random = before;
}

static bool is_mapped(const struct object *memory, const void *unused)
{
    (void)unused;
    return memory->mapping != NULL;
}

void ocl_calls_unmap(struct calls *calls, const struct step *step)
{
    struct object *memory = ocl_calls_pick(calls, MEMORY, is_mapped, step);

    if (memory)
        unmap(calls, memory);
}

void ocl_calls_open_gate(struct calls *calls, const struct step *step)
{
    struct object *gate = ocl_calls_pick(calls, EVENT, is_closed_gate, step);

    if (gate)
        open_gate(calls, gate);
}

void ocl_calls_gate(struct calls *calls, const struct step *step)
{
    struct object gate = {.handle = ocl_new_gate(ctx), .kept = true, .type = step->type};

    start_command(calls, &gate, NULL);
    ocl_calls_add(calls, gate);
}

void ocl_calls_finish(struct calls *calls, const struct step *step)
{
    const struct object *on = ocl_calls_pick(calls, QUEUE, NULL, step);

    ocl_calls_open_gates(calls);
    OCL_CALL(clFinish, on->handle);
    EACH_OBJECT(command, calls, EVENT)
        if (command->parent == on) {
            if (command->references)
                OCL_ASSERT_EQUAL(ocl_status_of(command->handle), CL_COMPLETE);
            note_finished_with_earlier(calls, command);
        }
}
