/* The table of steps, and the sequence that a seed stands for. */
#include "utests/api/fuzz.h"
#include "utests/lib/calls/model.h"
#include "utests/lib/queueing.h"

static void add_queue(struct calls *calls, const struct step *step)
{
    const cl_command_queue_properties properties =
        step->type & ocl_device_number(CL_DEVICE_QUEUE_PROPERTIES);

    ocl_calls_add(calls, (struct object){QUEUE, .handle = ocl_new_queue(ctx, properties),
                                         .kept = !(calls->topics & OCL_CALLS_RELEASE_QUEUES),
                                         .out_of_order = properties & OCL_OUT_OF_ORDER});
}

static void send_plain(struct calls *calls, const struct step *step)
{
    ocl_calls_send(calls, &(struct ocl_command){.type = step->type}, (struct object){0});
}

static void flush(struct calls *calls, const struct step *step)
{
    OCL_CALL(clFlush, ocl_calls_pick(calls, QUEUE, NULL, step)->handle);
}

static void await_event(struct calls *calls, const struct step *step)
{
    struct object *event = ocl_calls_pick(calls, EVENT, NULL, step);

    ocl_calls_open_gates(calls);
    if (event)
        ocl_calls_await(calls, event);
}

static void CL_CALLBACK count_completion(cl_event event, cl_int status, void *counter)
{
    (void)event;
    *(atomic_int *)counter += status == CL_COMPLETE;
}

static void watch_event(struct calls *calls, const struct step *step)
{
    struct object *event = ocl_calls_pick(calls, EVENT, NULL, step);

    if (event && !event->callbacks)
        OCL_CALL(clSetEventCallback, event->handle, CL_COMPLETE, count_completion,
                 ocl_calls_counter(event));
}

#define IMAGES OCL_CALLS_ON_IMAGES
#define VIEWS OCL_CALLS_ON_VIEWS
#define PROGRAMS OCL_CALLS_ON_PROGRAMS
#define STEP(name, ...)                                                                            \
    {                                                                                              \
        name, .run = __VA_ARGS__                                                                   \
    }
#define COMMAND(name, function, often, of, command)                                                \
    STEP(name, function, .weight = often, .topics = of, .type = CL_COMMAND_##command)

static const struct step steps[] = {
    STEP("queue", add_queue, .weight = 2),
    STEP("out_of_order", add_queue, .weight = 2, .type = OCL_OUT_OF_ORDER),
    STEP("profiling", add_queue, .weight = 1, .type = CL_QUEUE_PROFILING_ENABLE),
    STEP("sub_buffer", ocl_calls_sub_buffer, .weight = 7, .topics = VIEWS),
    COMMAND("read", ocl_calls_transfer, 4, 0, READ_BUFFER),
    COMMAND("write", ocl_calls_transfer, 4, 0, WRITE_BUFFER),
    COMMAND("copy", ocl_calls_transfer, 4, 0, COPY_BUFFER),
    COMMAND("read_rect", ocl_calls_transfer, 2, 0, READ_BUFFER_RECT),
    COMMAND("write_rect", ocl_calls_transfer, 2, 0, WRITE_BUFFER_RECT),
    COMMAND("copy_rect", ocl_calls_transfer, 2, 0, COPY_BUFFER_RECT),
    COMMAND("fill", ocl_calls_fill, 3, 0, FILL_BUFFER),
    COMMAND("map", ocl_calls_map, 3, 0, MAP_BUFFER),
    COMMAND("migrate", ocl_calls_migrate, 1, 0, MIGRATE_MEM_OBJECTS),
    COMMAND("read_image", ocl_calls_transfer, 4, IMAGES, READ_IMAGE),
    COMMAND("write_image", ocl_calls_transfer, 4, IMAGES, WRITE_IMAGE),
    COMMAND("copy_image", ocl_calls_transfer, 4, IMAGES, COPY_IMAGE),
    COMMAND("image_to_buffer", ocl_calls_transfer, 3, IMAGES, COPY_IMAGE_TO_BUFFER),
    COMMAND("buffer_to_image", ocl_calls_transfer, 3, IMAGES, COPY_BUFFER_TO_IMAGE),
    COMMAND("fill_image", ocl_calls_fill, 3, IMAGES, FILL_IMAGE),
    COMMAND("map_image", ocl_calls_map, 3, IMAGES, MAP_IMAGE),
    STEP("unmap", ocl_calls_unmap, .weight = 2),
    STEP("launch", ocl_calls_launch, .weight = 6, .type = CL_MEM_OBJECT_BUFFER),
    STEP("launch_on_image", ocl_calls_launch, 4, IMAGES, .type = CL_MEM_OBJECT_IMAGE2D),
    STEP("kernel", ocl_calls_kernel, .weight = 1, .type = CL_MEM_OBJECT_BUFFER),
    STEP("program", ocl_calls_program, 2, PROGRAMS, .type = CL_MEM_OBJECT_BUFFER),
    STEP("rebuild", ocl_calls_rebuild, 3, PROGRAMS, .type = CL_MEM_OBJECT_BUFFER),
    COMMAND("user_event", ocl_calls_gate, 4, 0, USER),
    STEP("set_user_event", ocl_calls_open_gate, .weight = 1),
    COMMAND("marker", send_plain, 1, 0, MARKER),
    COMMAND("barrier", send_plain, 1, 0, BARRIER),
    STEP("flush", flush, .weight = 2),
    STEP("finish", ocl_calls_finish, .weight = 2, .topics = OCL_CALLS_THAT_BLOCK),
    STEP("wait", await_event, .weight = 2),
    STEP("callback", watch_event, .weight = 2),
    STEP("retain", ocl_calls_retain, .weight = 2),
    STEP("release", ocl_calls_release, .weight = 6),
};

enum {
    CREATIONS = OCL_BUFFER_KINDS + OCL_IMAGE_KINDS,
    ALL_STEPS = CREATIONS + OCL_COUNT(steps),
    FIRST_CREATIONS = 5
};

/* Each seed leaves out some kinds of step altogether, so that one fault does not end every
 * sequence. The creations come first in `chosen`. */
static void choose_steps(struct step chosen[ALL_STEPS], uint64_t *random, unsigned topics)
{
    for (size_t i = 0; i < CREATIONS; i++) {
        const bool is_image = i >= OCL_BUFFER_KINDS;
        const struct ocl_memory_kind *kind =
            is_image ? &ocl_image_kinds[i - OCL_BUFFER_KINDS] : &ocl_buffer_kinds[i];

        chosen[i] = (struct step){
            ocl_format("create_%s", kind->name), ocl_calls_create, 1,
            (is_image ? IMAGES : 0) | (kind->guarded || kind->buffer ? VIEWS : 0), .kind = kind};
    }
    memcpy(chosen + CREATIONS, steps, sizeof steps);
    for (size_t i = 0; i < ALL_STEPS; i++) {
        const bool left_out = ocl_random_from(random) % 4 < (i < CREATIONS ? 2 : 1);

        if (chosen[i].topics & ~topics || (left_out && i != OCL_PLAIN_BUFFER))
            chosen[i].weight = 0;
    }
}

static const struct step *draw_step(const struct step *chosen, size_t count, uint64_t *random)
{
    size_t total = 0;

    for (size_t i = 0; i < count; i++)
        total += chosen[i].weight;
    for (size_t left = ocl_random_from(random) % ocl_max(total, 1); left >= chosen->weight;)
        left -= chosen++->weight;
    return chosen;
}

/* Shrinking keeps whatever kind of memory the seed drew, so a finer trait would split one fault
 * into a finding for each kind. */
static const char *traits_of(const struct step *step)
{
    if (!step->kind)
        return step->name;
    if (step->kind->type)
        return step->kind->buffer ? "image buffer" : "image";
    return step->kind->guarded ? "buffer sub_buffer" : "buffer";
}

void(ocl_check_call_sequence)(uint64_t seed, unsigned topics)
{
    struct step chosen[ALL_STEPS];
    struct {
        const struct step *step;
        uint64_t seed;
    } parts[CALLS_STEPS];
    struct ocl_text traits = {0};

    choose_steps(chosen, &seed, topics);
    for (size_t i = 0; i < CALLS_STEPS; i++) {
        parts[i].step = draw_step(chosen, i < FIRST_CREATIONS ? CREATIONS : ALL_STEPS, &seed);
        parts[i].seed = ocl_random_from(&seed);
        if (ocl_keeps_part(i))
            ocl_append(&traits, "%s ", traits_of(parts[i].step));
        else
            parts[i].step = NULL;
    }
    ocl_parts_chosen(traits.chars);

    struct calls *calls = ocl_alloc_zeroed(sizeof *calls);
    calls->topics = topics;
    ocl_calls_add(calls, (struct object){QUEUE, .handle = queue, .kept = true});
    for (size_t i = 0; i < CALLS_STEPS; i++)
        if (parts[i].step) {
            calls->random = parts[i].seed;
            calls->step_name = ~parts[i].seed;
            calls->step = ocl_format("step %zu, %s", i, parts[i].step->name);
            ocl_trying("%s", calls->step);
            parts[i].step->run(calls, parts[i].step);
            ocl_calls_assert_alive(calls);
        }
    calls->random = calls->step_name = seed;
    ocl_calls_end(calls);
}
