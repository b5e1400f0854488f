#include "utests/lib/tracked_command.h"

static const char *xyz_text(const size_t xyz[3])
{
    return ocl_format("(%zu, %zu, %zu)", xyz[0], xyz[1], xyz[2]);
}

static const char *place_text(struct ocl_place place)
{
    const char *text = ocl_format("%s of %s", xyz_text(place.origin), place.memory->text);

    if (!place.row_pitch && !place.slice_pitch)
        return text;
    return ocl_format("%s, with pitches %zu and %zu", text, place.row_pitch, place.slice_pitch);
}

struct ocl_pitched ocl_model_at(const struct ocl_tracked_command *transfer, struct ocl_place place)
{
    const struct ocl_pitched model = place.memory->expected;
    const size_t pixel =
        ocl_max(transfer->from.memory->expected.element, transfer->to.memory->expected.element);

    if (place.memory->format)
        return ocl_pitched_at(model, place.origin);
    return ocl_pitched_at(ocl_pitched(model.start + place.origin[0], pixel, transfer->region,
                                      place.row_pitch, place.slice_pitch),
                          (size_t[3]){0, place.origin[1], place.origin[2]});
}

static bool is_rectangle(cl_command_type type)
{
    return type == CL_COMMAND_READ_BUFFER_RECT || type == CL_COMMAND_WRITE_BUFFER_RECT ||
           type == CL_COMMAND_COPY_BUFFER_RECT;
}

/* Only the rectangle commands take an origin beside a pointer. */
static struct ocl_side side_of(cl_command_type type, struct ocl_place place)
{
    struct ocl_side side = {place.memory->object, NULL, OCL_XYZ(place.origin), place.row_pitch,
                            place.slice_pitch};

    if (!side.object)
        side.memory = place.memory->host.start + (is_rectangle(type) ? 0 : place.origin[0]);
    return side;
}

struct ocl_command ocl_command_for(const struct ocl_way *way,
                                   const struct ocl_tracked_command *transfer)
{
    const struct ocl_place from = transfer->from, to = transfer->to;
    const struct ocl_memory_kind *kind = (from.memory->kind->copy ? from : to).memory->kind;
    const cl_command_type type =
        kind->copy && !is_rectangle(transfer->type) ? kind->copy : transfer->type;

    ocl_trying("a region of %s from %s to %s, %s", xyz_text(transfer->region), place_text(from),
               place_text(to), way->name);
    return (struct ocl_command){type, side_of(type, from), side_of(type, to),
                                .region = OCL_XYZ(transfer->region)};
}

static struct ocl_pitched new_contents(const struct ocl_memory *memory, const size_t region[3])
{
    return ocl_pitched(ocl_random_pixels(memory->format, ocl_volume(region)),
                       memory->expected.element, region, 0, 0);
}

void ocl_send_tracked(const struct ocl_way *way, struct ocl_tracked_command transfer)
{
    const struct ocl_memory *from = transfer.from.memory, *to = transfer.to.memory;
    const struct ocl_pitched source = ocl_model_at(&transfer, transfer.from);

    if (to->format && !from->format) {
        ocl_copy_region(source, new_contents(to, transfer.region), transfer.region);
        ocl_write_model(from);
    }
    ocl_copy_region(ocl_model_at(&transfer, transfer.to), source, transfer.region);
    ocl_send(ocl_routed(way), ocl_command_for(way, &transfer));
    if (from->kind == &ocl_host_kind)
        memset(from->host.start, OCL_POISON, from->size[0]);
    ocl_assert_memory(to);
    if (from->kind != &ocl_host_kind)
        ocl_assert_memory(from);
}

static void trying_box(const char *action, const struct ocl_memory *memory,
                       const struct ocl_box *box)
{
    ocl_trying("%s a region of %s at %s, %s", action, xyz_text(box->region),
               place_text(OCL_BOX_IN(memory, box)), box->way->name);
}

struct ocl_side ocl_side_at(const struct ocl_memory *memory, size_t offset)
{
    return side_of(0, (struct ocl_place){memory, .origin = {offset}});
}

struct ocl_command ocl_fill_command(const struct ocl_memory *memory, size_t offset, size_t size,
                                    void *pattern, size_t pattern_size)
{
    return (struct ocl_command){memory->kind->fill ? memory->kind->fill : CL_COMMAND_FILL_BUFFER,
                                .from.memory = pattern, .to = ocl_side_at(memory, offset),
                                .region = {size, 1, 1}, .pattern_size = pattern_size};
}

struct ocl_command ocl_fill_model(const struct ocl_memory *memory, const struct ocl_box *box,
                                  uint8_t *pattern, size_t pattern_size)
{
    const struct ocl_pitched model = ocl_pitched_at(memory->expected, box->origin);

    for (size_t row = 0; row < box->region[1] * box->region[2]; row++) {
        uint8_t *start = ocl_row(model, box->region, row);

        for (size_t at = 0; at < box->region[0] * model.element; at += pattern_size)
            memcpy(start + at, pattern, pattern_size);
    }
    if (!memory->format)
        return ocl_fill_command(memory, box->origin[0], box->region[0], pattern, pattern_size);

    cl_uint4 *color = ocl_alloc(sizeof *color);
    *color = ocl_pack_color(memory->format, ocl_color_of(memory->format, pattern));
    return (struct ocl_command){CL_COMMAND_FILL_IMAGE, .from.memory = color,
                                .to = side_of(0, OCL_BOX_IN(memory, box)),
                                .region = OCL_XYZ(box->region)};
}

void ocl_fill(const struct ocl_memory *memory, const struct ocl_box *box, uint8_t *pattern,
              size_t pattern_size)
{
    trying_box("filling", memory, box);
    ocl_send(ocl_routed(box->way), ocl_fill_model(memory, box, pattern, pattern_size));
    ocl_assert_memory(memory);
}

const struct ocl_map_mode ocl_map_modes[] = {
    {"read", CL_MAP_READ},
    {"write", CL_MAP_WRITE},
    {"read_write", CL_MAP_READ | CL_MAP_WRITE},
    {"invalidate", CL_MAP_WRITE_INVALIDATE_REGION},
};

static struct ocl_pitched map(const struct ocl_memory *memory, const struct ocl_box *box,
                              cl_map_flags flags)
{
    const struct ocl_side from = side_of(0, OCL_BOX_IN(memory, box));
    const cl_command_type type = memory->format   ? CL_COMMAND_MAP_IMAGE
                                 : memory->object ? CL_COMMAND_MAP_BUFFER
                                                  : CL_COMMAND_SVM_MAP;
    const struct ocl_side side =
        OCL_SEND(box->way, type, .from = from, .region = OCL_XYZ(box->region), .map_flags = flags);
    const struct ocl_pitched host = memory->host;
    struct ocl_pitched mapped = {memory->object ? side.memory : from.memory,
                                 memory->expected.element, side.row_pitch, side.slice_pitch};

    /* The layers of a 1D array count as rows in a region, yet lie a slice pitch apart. */
    if (memory->kind->type == &ocl_image_types[OCL_IMAGE_1D_ARRAY])
        mapped.row_pitch = mapped.slice_pitch;
    if (box->region[1] > 1)
        OCL_ASSERT(mapped.row_pitch >= box->region[0] * mapped.element);
    if (box->region[2] > 1)
        OCL_ASSERT(mapped.slice_pitch >= mapped.row_pitch * box->region[1]);
    for (size_t row = 0; host.start && row < box->region[1] * box->region[2]; row++) {
        const void *actual = ocl_row(mapped, box->region, row);
        const void *expected = ocl_row(ocl_pitched_at(host, box->origin), box->region, row);
        if (actual == expected)
            continue;
        ocl_give_address(actual, expected);
        ocl_fail("row %zu of the mapping is not at its place in the host memory", row);
    }
    return mapped;
}

void *ocl_use_mapping(const struct ocl_memory *memory, const struct ocl_box *box,
                      cl_map_flags flags)
{
    trying_box(ocl_format("mapping, with flags %#x,", (unsigned)flags), memory, box);

    const size_t *region = box->region;
    const struct ocl_pitched model = ocl_pitched_at(memory->expected, box->origin);
    const struct ocl_pitched mapped = map(memory, box, flags);

    /* CL_MAP_WRITE alone also promises the latest bits. */
    if (flags != CL_MAP_WRITE_INVALIDATE_REGION)
        for (size_t row = 0; row < region[1] * region[2]; row++)
            ocl_assert_bytes("a row of the mapping", ocl_row(mapped, region, row),
                             ocl_row(model, region, row), region[0] * model.element);
    if (flags != CL_MAP_READ) {
        ocl_copy_region(model, new_contents(memory, region), region);
        ocl_copy_region(mapped, model, region);
    }
    return mapped.start;
}

struct ocl_command ocl_unmap_command(const struct ocl_memory *memory, void *mapping)
{
    return (struct ocl_command){memory->object ? CL_COMMAND_UNMAP_MEM_OBJECT : CL_COMMAND_SVM_UNMAP,
                                .from.memory = mapping, .to.object = memory->object};
}
