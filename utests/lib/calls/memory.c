/* The steps that make buffers and images, and move their contents. */
#include "utests/lib/calls/model.h"
#include "utests/lib/samples.h"

enum { MOST_BYTES = 6000, MOST_SIDE = 12, ATTEMPTS = 8 };

static void CL_CALLBACK count_destruction(cl_mem object, void *counter)
{
    (void)object;
    ++*(atomic_int *)counter;
}

static struct object *add_memory(struct calls *calls, const struct ocl_memory *memory,
                                 struct object *parent)
{
    if (memory->parent && !parent)
        parent = add_memory(calls, memory->parent, NULL);
    /* Only a sub-buffer is promised to keep its buffer alive. */
    if (parent && memory->format)
        parent->kept = true;

    struct object *added =
        ocl_calls_add(calls, (struct object){MEMORY, .handle = memory->object, .parent = parent,
                                             .memory = memory});
    added->kept = parent && !memory->format && !(calls->topics & OCL_CALLS_RELEASE_SUB_BUFFERS);
    OCL_CALL(clSetMemObjectDestructorCallback, memory->object, count_destruction,
             ocl_calls_counter(added));
    return added;
}

void ocl_calls_create(struct calls *calls, const struct step *step)
{
    static const cl_channel_type types[] = {CL_UNSIGNED_INT8, CL_UNSIGNED_INT8, CL_UNSIGNED_INT32};
    struct ocl_memory wanted = {step->kind, .size = {1 + ocl_calls_below(calls, MOST_BYTES)}};

    if (step->kind->type) {
        wanted.flags = CL_MEM_READ_WRITE;
        wanted.format = ocl_pixel_format(CL_RGBA, types[ocl_calls_below(calls, OCL_COUNT(types))]);
        for (int axis = 0; axis < 3; axis++)
            wanted.size[axis] = 2 + ocl_calls_below(calls, MOST_SIDE);
    }
    if (ocl_why_unsupported(&wanted))
        return;
    /* Without a host pointer, its first contents come by a blocking write. Before OpenCL 2.2 that
     * may return early, and another queue could then overtake it. */
    ocl_calls_open_gates(calls);
    add_memory(calls, ocl_track(wanted), NULL);
    if (!step->kind->flags)
        OCL_FINISH();
}

static bool is_whole_buffer(const struct object *memory, const void *unused)
{
    (void)unused;
    return !memory->parent && !memory->memory->format;
}

void ocl_calls_sub_buffer(struct calls *calls, const struct step *step)
{
    const size_t alignment = ocl_max(1, ocl_base_alignment());
    struct object *parent = ocl_calls_pick(calls, MEMORY, is_whole_buffer, step);

    if (!parent)
        return;

    const size_t whole = parent->memory->size[0];
    const size_t offset = ocl_calls_below(calls, whole) / 2 / alignment * alignment;
    add_memory(calls,
               ocl_track_view(parent->memory, offset, 1 + ocl_calls_below(calls, whole - offset)),
               parent);
}

struct wish {
    enum ocl_side_kind side;
    const struct object *other; /* the command's other side, if it is chosen */
    bool may_be_same;
};

/* Copying between two views of one allocation is undefined, or must be refused. */
static bool fits_side(const struct object *memory, const void *argument)
{
    const struct wish *wish = argument;
    const struct ocl_memory *own = memory->memory,
                            *other = wish->other ? wish->other->memory : NULL;

    if ((own->format != NULL) != (wish->side == OCL_IMAGE_SIDE))
        return false;
    if (!other || memory == wish->other)
        return !other || wish->may_be_same;
    return ocl_calls_whole(memory) != ocl_calls_whole(wish->other) &&
           (!own->format || !other->format ||
            (own->format == other->format && own->kind->type == other->kind->type));
}

static struct object *pick_side(struct calls *calls, struct wish wish)
{
    return ocl_calls_pick(calls, MEMORY, fits_side, &wish);
}

/* Often all of it, since drivers have short cuts for that. */
static size_t random_length(struct calls *calls, size_t most)
{
    const size_t length = 1 + ocl_calls_below(calls, most);

    return ocl_calls_below(calls, 4) ? length : most;
}

static struct ocl_box random_box(struct calls *calls, const struct ocl_memory *memory)
{
    struct ocl_box box = {0};

    for (int axis = 0; axis < 3; axis++) {
        box.region[axis] = random_length(calls, memory->size[axis]);
        box.origin[axis] = ocl_calls_below(calls, memory->size[axis] - box.region[axis] + 1);
    }
    return box;
}

static bool is_rectangle(cl_command_type type)
{
    return type == CL_COMMAND_READ_BUFFER_RECT || type == CL_COMMAND_WRITE_BUFFER_RECT ||
           type == CL_COMMAND_COPY_BUFFER_RECT;
}

/* Gives plain bytes an origin, and pitches where the command takes them. Host memory is made to
 * measure. False if a buffer is too small. */
static bool place_in_bytes(struct calls *calls, const struct ocl_tracked_command *transfer,
                           const struct ocl_memory *image, struct ocl_place *place)
{
    const size_t *region = transfer->region, pixel = image ? image->expected.element : 1;
    const bool rectangle = is_rectangle(transfer->type);
    /* Drivers read the pitches of a 1D array in two ways, which image_layer_pitch settles. */
    const bool has_rows =
        rectangle || (image && !place->memory && image->kind->type->dimensions > 1);
    const size_t spare_bytes = ocl_calls_below(calls, 20), spare_rows = ocl_calls_below(calls, 3);
    const size_t given = ocl_calls_below(calls, 4);

    if (has_rows && given & 1)
        place->row_pitch = (region[0] + spare_bytes) * pixel;
    if (has_rows && given & 2 && (rectangle || image->kind->type->axes == 3))
        place->slice_pitch =
            ocl_max(place->row_pitch, region[0] * pixel) * (region[1] + spare_rows);
    for (int axis = 1; rectangle && axis < 3; axis++)
        place->origin[axis] = ocl_calls_below(calls, 3);

    const struct ocl_pitched layout =
        ocl_pitched(NULL, pixel, region, place->row_pitch, place->slice_pitch);
    const size_t bytes =
        ocl_offset_of(layout, (size_t[3]){region[0], place->origin[1] + region[1] - 1,
                                          place->origin[2] + region[2] - 1});
    if (!place->memory)
        place->memory = ocl_track_host(bytes + spare_bytes * pixel);
    if (bytes > place->memory->size[0])
        return false;
    place->origin[0] = ocl_calls_below(calls, place->memory->size[0] - bytes + 1) / pixel * pixel;
    return true;
}

static bool shape_transfer(struct calls *calls, struct ocl_tracked_command *transfer)
{
    struct ocl_place *sides[] = {&transfer->from, &transfer->to};
    const struct ocl_memory *image = NULL;
    size_t most[3] = {SIZE_MAX, 1, 1};

    for (size_t i = 0; i < 2; i++)
        if (sides[i]->memory && sides[i]->memory->format) {
            for (int axis = 0; axis < 3; axis++)
                most[axis] = ocl_min(image ? most[axis] : SIZE_MAX, sides[i]->memory->size[axis]);
            image = sides[i]->memory;
        }
    for (size_t i = 0; i < 2 && !image; i++)
        most[0] = ocl_min(most[0], sides[i]->memory ? sides[i]->memory->size[0] : SIZE_MAX);
    if (is_rectangle(transfer->type))
        memcpy(most, (size_t[3]){ocl_min(most[0], 40), 5, 3}, sizeof most);
    for (int axis = 0; axis < 3; axis++)
        transfer->region[axis] = random_length(calls, most[axis]);

    for (size_t i = 0; i < 2; i++)
        if (sides[i]->memory && sides[i]->memory->format)
            for (int axis = 0; axis < 3; axis++)
                sides[i]->origin[axis] = ocl_calls_below(calls, sides[i]->memory->size[axis] -
                                                                    transfer->region[axis] + 1);
        else if (!place_in_bytes(calls, transfer, image, sides[i]))
            return false;
    return transfer->from.memory != transfer->to.memory ||
           !ocl_regions_overlap(ocl_model_at(transfer, transfer->from),
                                ocl_model_at(transfer, transfer->to), transfer->region);
}

static void send_transfer(struct calls *calls, const struct ocl_tracked_command *transfer,
                          struct object *from, struct object *to, bool blocking)
{
    if (from)
        ocl_calls_unmap_for(calls, from, false);
    if (to)
        ocl_calls_unmap_for(calls, to, true);

    struct ocl_command command = ocl_command_for(&(struct ocl_way){.name = calls->step}, transfer);
    command.blocking = blocking && !(from && to);
    ocl_copy_region(ocl_model_at(transfer, transfer->to), ocl_model_at(transfer, transfer->from),
                    transfer->region);
    ocl_calls_send(calls, &command,
                   (struct object){.reads = from,
                                   .writes = to,
                                   .memory = !from ? transfer->from.memory
                                             : !to ? transfer->to.memory
                                                   : NULL});
}

void ocl_calls_transfer(struct calls *calls, const struct step *step)
{
    const struct ocl_command_kind *kind = ocl_command_kind(step->type);
    const bool blocking = !ocl_calls_below(calls, 3) && calls->topics & OCL_CALLS_THAT_BLOCK;
    struct object *from = NULL, *to = NULL;

    if (kind->from != OCL_HOST_SIDE &&
        !(from = pick_side(calls, (struct wish){.side = kind->from})))
        return;
    if (kind->to != OCL_HOST_SIDE &&
        !(to = pick_side(calls, (struct wish){kind->to, from, !is_rectangle(step->type)})))
        return;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        struct ocl_tracked_command transfer = {step->type,
                                               {.memory = from ? from->memory : NULL},
                                               .to.memory = to ? to->memory : NULL};
        if (shape_transfer(calls, &transfer)) {
            send_transfer(calls, &transfer, from, to, blocking);
            return;
        }
    }
}

void ocl_calls_read_all(struct calls *calls, struct object *memory)
{
    const struct ocl_memory *own = memory->memory;
    const struct ocl_tracked_command transfer = {
        own->format ? CL_COMMAND_READ_IMAGE : CL_COMMAND_READ_BUFFER,
        {.memory = own},
        .to.memory = ocl_track_host(ocl_volume(own->size) * own->expected.element),
        .region = OCL_XYZ(own->size)};

    send_transfer(calls, &transfer, memory, NULL, false);
}

void ocl_calls_fill(struct calls *calls, const struct step *step)
{
    struct object *to = pick_side(calls, (struct wish){.side = ocl_command_kind(step->type)->to});

    if (!to)
        return;

    const struct ocl_memory *memory = to->memory;
    const size_t wanted = (size_t)1 << ocl_calls_below(calls, 8);
    const size_t size = memory->format ? memory->format->bytes : wanted;
    struct ocl_box box = random_box(calls, memory);
    if (!memory->format) {
        box.origin[0] -= box.origin[0] % size;
        box.region[0] -= box.region[0] % size;
    }
    if (!box.region[0])
        return;
    ocl_calls_unmap_for(calls, to, true);

    struct ocl_command command = ocl_fill_model(memory, &box, ocl_random_bytes(size), size);
    ocl_calls_send(calls, &command, (struct object){.writes = to});
    /* A buffer's pattern is the caller's again at once. */
    memset(command.from.memory, OCL_POISON, command.pattern_size);
}

/* ocl_use_mapping sends by a way, whose function has no argument for these. */
static struct {
    struct calls *calls;
    struct object planned;
} mapping;

static cl_int enqueue_map(struct ocl_command *command, cl_command_queue on, cl_uint waits,
                          const cl_event *wait_list, cl_event *event)
{
    (void)on, (void)waits, (void)wait_list, (void)event;
    command->blocking =
        ocl_calls_below(mapping.calls, 2) && mapping.calls->topics & OCL_CALLS_THAT_BLOCK;
    ocl_calls_await(mapping.calls, ocl_calls_send(mapping.calls, command, mapping.planned));
    return CL_SUCCESS;
}

void ocl_calls_map(struct calls *calls, const struct step *step)
{
    const enum ocl_side_kind side = ocl_command_kind(step->type)->from;
    struct object *memory = pick_side(calls, (struct wish){.side = side});

    if (!memory)
        return;

    const cl_map_flags flags =
        ocl_map_modes[ocl_calls_below(calls, OCL_COUNT(ocl_map_modes))].flags;
    struct ocl_box box = random_box(calls, memory->memory);
    calls->step = ocl_format("%s of %s", calls->step, memory->memory->text);
    box.way = &(struct ocl_way){calls->step, .blocking = true, .enqueue = enqueue_map};
    ocl_calls_unmap_for(calls, memory, flags != CL_MAP_READ || memory->mapping);
    mapping.calls = calls;
    mapping.planned =
        (struct object){.reads = memory, .writes = flags == CL_MAP_READ ? NULL : memory};
    memory->mapping = ocl_use_mapping(memory->memory, &box, flags);
    memory->map_flags = flags;
}

/* It counts as a write, since a driver may move the contents. */
void ocl_calls_migrate(struct calls *calls, const struct step *step)
{
    struct object *memory = ocl_calls_pick(calls, MEMORY, NULL, NULL);

    if (!memory)
        return;
    ocl_calls_unmap_for(calls, memory, true);

    /* It holds the list of objects, which the specification does not give back on return. */
    struct ocl_command *command = ocl_alloc(sizeof *command);
    *command = (struct ocl_command){step->type, .from.object = memory->handle};
    ocl_calls_send(calls, command, (struct object){.writes = memory});
}
