#include "utests/lib/memory.h"

static void create_host(struct ocl_memory *memory)
{
    const size_t skipped = memory->kind->misalignment, bytes = memory->size[0];
    uint8_t *start = (uint8_t *)ocl_alloc(skipped + bytes) + skipped;

    memory->host = ocl_pitched(memcpy(start, memory->expected.start, bytes), 1, memory->size, 0, 0);
}

static void create_buffer(struct ocl_memory *memory)
{
    if (memory->kind->flags & CL_MEM_USE_HOST_PTR)
        create_host(memory);
    OCL_CREATE_BUFFER(memory->object, memory->flags | memory->kind->flags, memory->size[0],
                      memory->host.start ? memory->host.start : memory->expected.start);
}

static void create_image_object(struct ocl_memory *image, cl_image_desc description, void *pixels)
{
    const struct ocl_image_type *type = image->kind->type;

    description.image_type = type->id;
    description.image_width = image->size[0];
    description.image_height = type->dimensions > 1 ? image->size[1] : 0;
    description.image_depth = type->dimensions > 2 ? image->size[2] : 0;
    description.image_array_size =
        type->axes > type->dimensions ? image->size[type->dimensions] : 0;
    OCL_CREATE_IMAGE(image->object, image->flags | image->kind->flags, &image->format->id,
                     &description, pixels);
}

static void create_image(struct ocl_memory *image)
{
    const struct ocl_memory_kind *kind = image->kind;
    const size_t *size = image->size, pixel = image->format->bytes;
    cl_image_desc pitches = {0};

    if (!kind->flags) {
        create_image_object(image, pitches, NULL);
        ocl_write_model(image);
        return;
    }
    if (kind->padded_axes > 0)
        pitches.image_row_pitch = (size[0] + 3) * pixel;
    if (kind->padded_axes > 1 && kind->type->axes == 3)
        pitches.image_slice_pitch = pitches.image_row_pitch * (size[1] + 2);

    struct ocl_pitched host =
        ocl_pitched(NULL, pixel, size, pitches.image_row_pitch, pitches.image_slice_pitch);
    /* A driver that accepts a box just past the image lands in the spare slice, not in the heap. */
    host.start = ocl_random_bytes(host.slice_pitch * (size[2] + 1));
    ocl_copy_region(host, image->expected, size);
    create_image_object(image, pitches, host.start);
    if (kind->flags & CL_MEM_USE_HOST_PTR)
        image->host = host;
    else
        memset(host.start, OCL_POISON, host.slice_pitch * size[2]);
}

static void create_view(struct ocl_memory *image)
{
    const struct ocl_pitched pixels = image->expected;
    size_t row_pitch = 0;

    if (image->kind->type->dimensions > 1) {
        const size_t alignment = ocl_max(1, ocl_device_number(CL_DEVICE_IMAGE_PITCH_ALIGNMENT));

        row_pitch = ocl_round_up(image->size[0] + 1, alignment) * pixels.element;
    }
    image->expected = ocl_pitched(NULL, pixels.element, image->size, row_pitch, 0);
    /* The buffer has a row to spare, which the image must leave alone. */
    image->parent =
        ocl_track_buffer(image->kind->buffer, image->expected.slice_pitch + pixels.row_pitch);
    image->expected.start = image->parent->expected.start;
    create_image_object(
        image, (cl_image_desc){.image_row_pitch = row_pitch, .buffer = image->parent->object},
        NULL);

    /* The pixels arrive through the buffer once the image exists, so a view cannot be a copy. */
    ocl_copy_region(image->expected, pixels, image->size);
    ocl_write_model(image);
}

#define COPY CL_MEM_COPY_HOST_PTR
#define USE CL_MEM_USE_HOST_PTR
#define ALLOC (CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR)

const struct ocl_memory_kind ocl_host_kind = {"host", create_host, .guarded = true};

const struct ocl_memory_kind ocl_buffer_kinds[] = {
    [OCL_PLAIN_BUFFER] = {"plain", create_buffer, .flags = COPY},
    [OCL_USE_HOST_BUFFER] = {"use_host", create_buffer, .flags = USE},
    {"use_host_unaligned", create_buffer, USE, .misalignment = 1},
    {"alloc_host", create_buffer, .flags = ALLOC},
    [OCL_SUB_BUFFER] = {"sub", create_buffer, COPY, .guarded = true},
    {"sub_use_host", create_buffer, USE, .guarded = true},
};

#define IMAGE(flags, shape) create_image, flags, .type = &ocl_image_types[OCL_IMAGE_##shape]
#define VIEW(shape, kind)                                                                          \
    create_view, 0, &ocl_image_types[OCL_IMAGE_##shape], .buffer = &ocl_buffer_kinds[kind]

const struct ocl_memory_kind ocl_image_kinds[] = {
    {"1d", IMAGE(COPY, 1D)},
    {"1d_array", IMAGE(COPY, 1D_ARRAY)},
    {"2d", IMAGE(COPY, 2D)},
    {"2d_array", IMAGE(COPY, 2D_ARRAY)},
    {"3d", IMAGE(COPY, 3D)},
    {"1d_buffer", VIEW(1D_BUFFER, OCL_PLAIN_BUFFER)},
    {"1d_use_host", IMAGE(USE, 1D), .padded_axes = 1},
    {"1d_array_use_host", IMAGE(USE, 1D_ARRAY), .padded_axes = 1},
    {"2d_use_host", IMAGE(USE, 2D), .padded_axes = 1},
    {"2d_array_use_host", IMAGE(USE, 2D_ARRAY), .padded_axes = 1},
    {"3d_use_host", IMAGE(USE, 3D), .padded_axes = 2},
    {"1d_buffer_use_host", VIEW(1D_BUFFER, OCL_USE_HOST_BUFFER)},
    {"2d_alloc_host", IMAGE(ALLOC, 2D)},
    {"1d_sub_buffer", VIEW(1D_BUFFER, OCL_SUB_BUFFER)},
    {"2d_buffer", VIEW(2D, OCL_PLAIN_BUFFER), .covers = "cl_khr_image2d_from_buffer"},
};

#define TYPE(shape) &ocl_image_kinds[OCL_IMAGE_##shape], CL_MEM_OBJECT_IMAGE##shape
#define WIDTH CL_DEVICE_IMAGE2D_MAX_WIDTH
#define HEIGHT CL_DEVICE_IMAGE2D_MAX_HEIGHT
#define LAYERS CL_DEVICE_IMAGE_MAX_ARRAY_SIZE
#define SOLID(axis) CL_DEVICE_IMAGE3D_MAX_##axis

const struct ocl_image_type ocl_image_types[] = {
    {"1d", TYPE(1D), 1, 1, {WIDTH}},
    {"1d_array", TYPE(1D_ARRAY), 1, 2, {WIDTH, LAYERS}},
    {"2d", TYPE(2D), 2, 2, {WIDTH, HEIGHT}},
    {"2d_array", TYPE(2D_ARRAY), 2, 3, {WIDTH, HEIGHT, LAYERS}},
    {"3d", TYPE(3D), 3, 3, {SOLID(WIDTH), SOLID(HEIGHT), SOLID(DEPTH)}},
    {"1d_buffer", TYPE(1D_BUFFER), 1, 1, {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE}},
};

static const char *why_no_pointers(const struct ocl_memory_kind *kind)
{
    if (kind->usm_query && !ocl_has_extension("cl_intel_unified_shared_memory"))
        return "needs cl_intel_unified_shared_memory";
    if (kind->usm_query && !ocl_device_number(kind->usm_query))
        return "needs this kind of unified shared memory";
    if (kind->svm_capability && !ocl_has_svm(kind->svm_capability))
        return "needs this kind of shared virtual memory";
    return NULL;
}

const char *ocl_why_unsupported(const struct ocl_memory *wanted)
{
    const struct ocl_memory_kind *kind = wanted->kind;

    if (!kind->type)
        return why_no_pointers(kind);
    if (!ocl_has_images())
        return "needs images";
    if (kind->type->dimensions == 3 && !ocl_has_3d_images())
        return "needs 3D images";
    if (kind->buffer && kind->type->dimensions > 1 &&
        !ocl_has_extension("cl_khr_image2d_from_buffer"))
        return "needs cl_khr_image2d_from_buffer";
    if (!wanted->format)
        return NULL;
    /* The list of 2D formats does not say whether a buffer may hold depth. */
    if ((kind->buffer && wanted->format->order->id == CL_DEPTH) ||
        !ocl_has_format(wanted->flags, kind->type->id, wanted->format->id))
        return OCL_NO_SUCH_FORMAT;
    return NULL;
}

void ocl_require_kind(const struct ocl_memory_kind *kind)
{
    const char *reason = ocl_why_unsupported(&(struct ocl_memory){.kind = kind});

    if (reason)
        ocl_skip("%s", reason);
}

size_t ocl_sub_buffer_step(void)
{
    const size_t alignment =
        ocl_max(1, ocl_device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / CHAR_BIT);

    return (ocl_divide_up(512, alignment) | 1) * alignment;
}

const struct ocl_memory *ocl_track(struct ocl_memory wanted)
{
    const struct ocl_memory_kind *kind = wanted.kind;
    const struct ocl_pixel_format *format = wanted.format;
    const size_t guard = kind->guarded ? ocl_sub_buffer_step() : 0;
    struct ocl_memory *memory = memcpy(ocl_alloc(sizeof wanted), &wanted, sizeof wanted);
    size_t *size = memory->size;
    const char *reason = ocl_why_unsupported(memory);

    if (reason)
        ocl_skip("%s", reason);
    size[0] += 2 * guard;
    for (int axis = kind->type ? kind->type->axes : 1; axis < 3; axis++)
        size[axis] = 1;
    memory->expected = ocl_pitched(ocl_random_pixels(format, ocl_volume(size)),
                                   format ? format->bytes : 1, size, 0, 0);
    memory->text = format ? ocl_format("a %zux%zux%zu %s image of %s", size[0], size[1], size[2],
                                       kind->name, format->name)
                          : ocl_format("%zu bytes of %s memory", size[0], kind->name);
    ocl_trying("creating %s", memory->text);
    kind->create(memory);
    ocl_trying("%s", memory->text);
    return guard ? ocl_track_view(memory, guard, wanted.size[0]) : memory;
}

const struct ocl_memory *ocl_track_view(const struct ocl_memory *parent, size_t offset, size_t size)
{
    struct ocl_memory *view = memcpy(ocl_alloc(sizeof *view), parent, sizeof *view);
    const cl_buffer_region region = {offset, size};

    view->parent = parent;
    view->size[0] = size;
    view->expected.start += offset;
    view->host.start = parent->host.start ? parent->host.start + offset : NULL;
    view->address = parent->address ? parent->address + offset : 0;
    view->text = ocl_format("%zu bytes of %s memory, %zu into their allocation", size,
                            parent->kind->name, offset);
    if (parent->object)
        OCL_CALL2(clCreateSubBuffer, view->object, parent->object, 0, CL_BUFFER_CREATE_TYPE_REGION,
                  &region);
    return view;
}

const struct ocl_memory *ocl_whole_of(const struct ocl_memory *memory)
{
    return memory->parent ? ocl_whole_of(memory->parent) : memory;
}

void ocl_write_model(const struct ocl_memory *memory)
{
    const struct ocl_memory *own = memory->format && memory->parent ? memory->parent : memory;
    const cl_command_type write = own->format ? CL_COMMAND_WRITE_IMAGE : CL_COMMAND_WRITE_BUFFER;

    if (own->kind == &ocl_host_kind)
        memcpy(own->host.start, own->expected.start, own->size[0]);
    else
        OCL_SEND(ocl_way(0), own->kind->copy ? own->kind->copy : write,
                 .from.memory = own->expected.start, .to.object = own->object,
                 .to.memory = own->host.start, .region = OCL_XYZ(own->size));
}

void ocl_assert_memory(const struct ocl_memory *memory)
{
    const struct ocl_memory *whole = ocl_whole_of(memory);
    const size_t count = ocl_volume(whole->size), bytes = count * whole->expected.element;
    const cl_command_type read = whole->format ? CL_COMMAND_READ_IMAGE : CL_COMMAND_READ_BUFFER;

    if (whole->kind == &ocl_host_kind) {
        ocl_assert_bytes(whole->text, whole->host.start, whole->expected.start, bytes);
        return;
    }

    uint8_t *actual = memset(ocl_alloc(bytes), OCL_POISON, bytes);
    OCL_SEND(ocl_way(0), whole->kind->copy ? whole->kind->copy : read, .from.object = whole->object,
             .from.memory = whole->host.start, .to.memory = actual, .region = OCL_XYZ(whole->size));
    ocl_clear_ignored_bits(whole->format, actual, count);
    ocl_assert_bytes(whole->text, actual, whole->expected.start, bytes);
    ocl_free(actual);
    if (whole->kind->unmapped_access)
        ocl_assert_bytes(ocl_format("%s, read in place", whole->text), whole->host.start,
                         whole->expected.start, bytes);
}
