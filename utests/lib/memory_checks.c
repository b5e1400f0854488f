#include "utests/lib/memory_checks.h"

struct list {
    struct ocl_memory_check *first, *last;
    size_t turn;
};

static void add_check(struct list *list, const char *name, struct ocl_memory wanted)
{
    struct ocl_memory_check *check = ocl_alloc(sizeof *check);

    *check = (struct ocl_memory_check){name, .wanted = wanted};
    *(list->last ? &list->last->next : &list->first) = check;
    list->last = check;
}

static struct ocl_box *add_box(struct list *list)
{
    struct ocl_box *box = &list->last->boxes[list->last->box_count++];

    *box = (struct ocl_box){.region = {1, 1, 1}, .way = ocl_way(list->turn), .turn = list->turn};
    list->turn++;
    return box;
}

static void add_span(struct list *list, size_t unit, size_t offset, size_t size)
{
    struct ocl_box *span = add_box(list);

    span->origin[0] = offset / unit * unit;
    span->region[0] = ocl_round_up(size, unit);
}

const struct ocl_memory_check *ocl_span_checks(const struct ocl_memory_kind *kind, size_t unit)
{
    enum { SMALL = 300, MEDIUM = 70001, LARGE = (3 << 20) + 77 };
    /* Drivers change method at word, cache line, page and staging buffer sizes. */
    static const struct {
        const char *name;
        size_t size;
        int random_spans;
        size_t spans[12][2]; /* offset and size */
    } buffers[] = {
        {"smallest", 1, .spans = {{0, 1}}},
        {"small", SMALL,
         .spans = {{0, 1},
                   {SMALL - 1, 1},
                   {1, 2},
                   {3, 7},
                   {4, 8},
                   {16, 17},
                   {63, 66},
                   {128, 128},
                   {1, SMALL - 1},
                   {0, SMALL - 1},
                   {0, SMALL}}},
        {"medium", MEDIUM,
         .spans = {{4095, 2},
                   {4096, 4096},
                   {1, 4097},
                   {65537, 255},
                   {0, 65536},
                   {4093, 65539},
                   {0, MEDIUM}}},
        {"large", LARGE, .spans = {{4099, LARGE - 4200}}},
        {"random", MEDIUM, .random_spans = 10},
    };
    struct list list = {0};

    ocl_require_kind(kind);
    ocl_require_route(kind);
    for (size_t i = 0; i < OCL_COUNT(buffers); i++) {
        const size_t size = buffers[i].size;

        add_check(&list, buffers[i].name,
                  (struct ocl_memory){kind, .size = {ocl_round_up(size, unit)}});
        for (const size_t(*span)[2] = buffers[i].spans; (*span)[1]; span++)
            add_span(&list, unit, (*span)[0], (*span)[1]);
        for (int j = 0; j < buffers[i].random_spans; j++) {
            const size_t offset = ocl_random_below(size);

            add_span(&list, unit, offset, 1 + ocl_random_below(size - offset));
        }
    }
    return list.first;
}

static bool passes(const struct ocl_pixel_format *format, const struct ocl_image_filter *filter)
{
    return format && (!filter->order || filter->order == format->order->id) &&
           (!filter->type || filter->type == format->type->id) &&
           (!filter->encodings || ocl_is_encoded(format, filter->encodings)) &&
           (!filter->accepts || filter->accepts(format));
}

/* Adds a check for each format that the filter lets through. */
static void add_formats(struct list *list, const char *prefix, struct ocl_memory wanted,
                        const struct ocl_image_filter *filter)
{
    const cl_mem_object_type type = wanted.kind->type->id;
    cl_uint count = 0;

    if (ocl_why_unsupported(&wanted))
        return;
    OCL_CALL(clGetSupportedImageFormats, ctx, wanted.flags, type, 0, NULL, &count);

    cl_image_format *ids = ocl_alloc_zeroed(count * sizeof *ids);
    if (count)
        OCL_CALL(clGetSupportedImageFormats, ctx, wanted.flags, type, count, ids, NULL);
    for (size_t i = 0; i < count; i++) {
        const bool repeated = memmem(ids, i * sizeof *ids, &ids[i], sizeof *ids);

        wanted.format =
            ocl_pixel_format(ids[i].image_channel_order, ids[i].image_channel_data_type);
        if (!repeated && passes(wanted.format, filter) && !ocl_why_unsupported(&wanted))
            add_check(list, ocl_format("%s%s", prefix, wanted.format->name), wanted);
    }
}

const struct ocl_memory_check *ocl_image_checks(struct ocl_image_filter filter)
{
    static const char *const access_names[] = {[CL_MEM_READ_WRITE] = "read_write.",
                                               [CL_MEM_WRITE_ONLY] = "write_only.",
                                               [CL_MEM_READ_ONLY] = "read_only."};
    const size_t *size = filter.size[0] ? filter.size : (const size_t[3]){11, 6, 5};
    struct list list = {0};

    if (!filter.access)
        filter.access = CL_MEM_READ_ONLY;
    for (size_t i = 0; i < ocl_max(1, filter.kind_count); i++)
        for (cl_mem_flags access = CL_MEM_READ_WRITE; access <= CL_MEM_READ_ONLY; access <<= 1) {
            const struct ocl_memory wanted = {&filter.kind[i], access, .size = OCL_XYZ(size)};
            const char *kind = filter.kind_count > 1 ? ocl_format("%s.", wanted.kind->name) : "";

            if (filter.access & access)
                add_formats(
                    &list,
                    ocl_format("%s%s", kind, filter.access == access ? "" : access_names[access]),
                    wanted, &filter);
        }
    const char *reason = ocl_why_unsupported(&(struct ocl_memory){.kind = filter.kind});
    if (!list.first)
        ocl_skip("%s", reason ? reason : OCL_NO_SUCH_FORMAT);
    return list.first;
}

/* Inner boxes come first: a fault there could hide behind the pixels that a whole one left. */
enum shape { INNER, LAST_PIXEL, WHOLE_ROWS, WHOLE_SLICES, RANDOM, WHOLE };

static void place_box(struct ocl_box *box, enum shape shape, const struct ocl_memory *image)
{
    const int whole_axes = shape == WHOLE ? 3 : shape == WHOLE_SLICES ? 2 : shape == WHOLE_ROWS;

    for (int axis = 0; axis < image->kind->type->axes; axis++) {
        const size_t size = image->size[axis];

        if (axis < whole_axes) {
            box->region[axis] = size;
        } else if (shape == LAST_PIXEL) {
            box->origin[axis] = size - 1;
        } else if (shape == RANDOM) {
            box->origin[axis] = ocl_random_below(size);
            box->region[axis] = 1 + ocl_random_below(size - box->origin[axis]);
        } else {
            box->origin[axis] = 3 - axis;
            box->region[axis] = size - box->origin[axis] - 1;
        }
    }
}

/* A call that waits for its wait list takes seconds to show, so only one check is `gated`. */
static void add_shapes(struct list *list, const char *name, struct ocl_memory image,
                       enum shape first, enum shape last, bool gated)
{
    if (ocl_why_unsupported(&image))
        return;
    add_check(list, name, image);
    for (enum shape shape = first; shape <= last; shape++) {
        struct ocl_box *box = add_box(list);

        for (size_t turn = box->turn; box->way->behind_event != gated; turn++)
            box->way = ocl_way(turn);
        place_box(box, shape, &image);
    }
}

/* Between them, these have pixels of every size. */
static bool is_tried_thoroughly(const struct ocl_pixel_format *format)
{
    return ocl_is_encoded(format, OCL_AS_UINT) &&
           (format->type->bits < 32 || format->order->id == CL_RGBA);
}

const struct ocl_memory_check *ocl_box_checks(struct ocl_image_filter filter)
{
    /* Several tiles in each direction, for drivers that tile. */
    static const size_t large[][3] = {{2045}, {523, 131}, {67, 35, 33}};
    struct ocl_memory image;
    struct list list = {0};

    ocl_require_route(filter.kind);
    /* Only the recording is new in a command buffer, so a few formats serve. */
    if (ocl_is_recorded()) {
        filter.order = CL_RGBA;
        filter.encodings = OCL_AS_UINT | OCL_AS_FLOAT;
    }
    for (const struct ocl_memory_check *each = ocl_image_checks(filter); each; each = each->next) {
        image = each->wanted;
        add_shapes(&list, ocl_format("inner.%s", each->name), image, INNER, INNER, false);
        image.flags = CL_MEM_READ_WRITE;
        if (is_tried_thoroughly(image.format))
            add_shapes(&list, ocl_format("shapes.%s", each->name), image, INNER, WHOLE, false);
    }
    image = (struct ocl_memory){filter.kind, CL_MEM_READ_ONLY,
                                ocl_pixel_format(CL_RGBA, CL_UNSIGNED_INT32), .size = {11, 6, 5}};
    add_shapes(&list, "behind_event", image, INNER, WHOLE, true);
    memcpy(image.size, (size_t[3]){1, 1, 1}, sizeof image.size);
    add_shapes(&list, "one_pixel", image, WHOLE, WHOLE, false);
    memcpy(image.size, large[filter.kind->type->axes - 1], sizeof image.size);
    add_shapes(&list, "large", image, INNER, INNER, false);
    return list.first;
}

struct ocl_place ocl_host_place(const struct ocl_memory *image, const struct ocl_box *box)
{
    const size_t pixel = image->format->bytes, *region = box->region;
    const size_t row = (region[0] + box->turn % 2 * 3) * pixel, slice = row * (region[1] + 1);

    return (struct ocl_place){
        ocl_track_host(slice * (region[2] + 1)), .row_pitch = box->turn % 2 ? row : 0,
        .slice_pitch = box->turn % 4 > 1 && image->kind->type->axes == 3 ? slice : 0};
}

/* Every kind of image with a plain buffer, and every kind of buffer with a 2D or 3D image. */
void ocl_declare_images_with_buffers(void)
{
    OCL_AXIS_NUMBERS(odd, 0, 1)
        OCL_AXIS_OF(buffer, ocl_buffer_kinds, odd ? 1 : OCL_BUFFER_KINDS)
            OCL_AXIS(image, ocl_image_kinds) {
                const int partner = (buffer - ocl_buffer_kinds) % 2 ? OCL_IMAGE_3D : OCL_IMAGE_2D;

                if (buffer == &ocl_buffer_kinds[OCL_PLAIN_BUFFER] && !odd)
                    OCL_UTEST("{image}", .covers = image->covers);
                else if (image == &ocl_image_kinds[partner])
                    OCL_UTEST(odd ? "{image}_odd_offset" : "{image}_with_{buffer}");
            }
    OCL_AXIS_NUMBERS(odd, 0)
        OCL_AXIS_OF(buffer, ocl_buffer_kinds, 1)
            OCL_AXIS_OF(image, ocl_image_kinds, OCL_IMAGE_TYPES)
                OCL_RECORDED_UTEST("{image}");
}
