/* The addresses that the specification's "Vector Data Load and Store Functions" read and write, in
 * every address space. builtin_half_values checks their conversions. */
#include "engine/types.h"

enum { OFFSETS = 3, SHIFTS = 4, ITEMS = BUILTIN_WIDTH_COUNT * OFFSETS * SHIFTS };
enum { WINDOW = 128, GROUP = 4, WIDEST = 16 };
enum axis { TYPE, SPACE };

static const char *const spaces[] = {"global", "local", "private", "constant"};
enum { CONSTANT = 3 };

static const struct family {
    const char *suffix;
    bool halves, aligned;
} families[] = {{"", false, false}, {"_half", true, false}, {"a_half", true, true}};

/* The function's own offset counts vectors; `shift` is added to the pointer first. */
struct place {
    cl_uint width, offset, shift;
};

struct subject {
    const struct family *family;
    const struct builtin_type *type, *element;
    struct place places[ITEMS];
};

static size_t step_of(const struct subject *subject, const struct place *place)
{
    return subject->family->aligned ? builtin_padded(place->width) : place->width;
}

static size_t start_of(const struct subject *subject, const struct place *place)
{
    return place->shift + place->offset * step_of(subject, place);
}

static bool has_load(const struct family *family, const struct builtin_type *type)
{
    return !family->halves || type->size == 4;
}

static struct subject prepare(const char *name)
{
    const struct family *family = ocl_data();
    const struct builtin_type *type = &builtin_types[ocl_axis(TYPE)];
    const char *space = spaces[ocl_axis(SPACE)];
    const bool has_scalar = family->halves && !family->aligned;
    struct subject subject = {.family = family,
                              .type = type,
                              .element = family->halves ? &builtin_types[BUILTIN_HALF] : type};
    struct ocl_text options = {0};

    for (size_t i = 0; i < ITEMS; i++) {
        const int width = builtin_widths[i / (OFFSETS * SHIFTS)];
        struct place *place = &subject.places[i];
        place->width = width == 1 && !has_scalar ? 3 : width;
        place->offset = i % OFFSETS;
        place->shift = i / OFFSETS % SHIFTS * (family->aligned ? step_of(&subject, place) : 3);
    }
    ocl_append(&options, "-DSPACE=%s -DIN_%s -DELEMENT=%s -DELEMENT_BYTES=%zu", space, space,
               subject.element->name, subject.element->size);
    ocl_append(&options, " -DWINDOW=%d -DGROUP=%d -DHAS_SCALAR=%d -DSTORE=vstore%s", WINDOW, GROUP,
               has_scalar, family->suffix);
    if (has_load(family, type))
        ocl_append(&options, " -DLOAD=vload%s", family->suffix);
    builtin_build_for("builtin_vector_data.cl", type, options.chars);
    ocl_kernel(name);
    return subject;
}

static void *launch(const struct subject *subject, cl_mem input, cl_mem output)
{
    buf[0] = ocl_input_buffer(subject->places, sizeof subject->places);
    OCL_ARG(0, buf[0]);
    OCL_ARG(1, input);
    OCL_ARG(2, output);
    ocl_require_group_size(GROUP);
    globals[0] = ITEMS;
    locals[0] = GROUP;
    OCL_NDRANGE(1);
    return ocl_read(output);
}

static real value_at(const struct builtin_type *type, const void *array, size_t index)
{
    return builtin_from_bits(type, builtin_get(type, array, index));
}

static void name_place(const struct place *place)
{
    ocl_trying("width %u, offset %u, pointer + %u", place->width, place->offset, place->shift);
}

static void check_loads(void)
{
    const struct subject subject = prepare("load");
    const struct builtin_type *type = subject.type, *element = subject.element;
    const void *window = builtin_random_elements(element, WINDOW);
    const void *vectors = launch(&subject, ocl_input_buffer(window, WINDOW * element->size),
                                 ocl_output_buffer(ITEMS * WIDEST * type->size));

    for (size_t i = 0; i < ITEMS; i++) {
        const struct place *place = &subject.places[i];
        name_place(place);
        OCL_ASSERT_EACH_EQUAL(lane, place->width, value_at(type, vectors, i * WIDEST + lane),
                              value_at(element, window, start_of(&subject, place) + lane));
    }
}

static void check_stores(void)
{
    const struct subject subject = prepare("store");
    const struct builtin_type *type = subject.type, *element = subject.element;
    const size_t window_bytes = WINDOW * element->size;
    const void *values = builtin_random_elements(element, ITEMS * WIDEST);
    void *vectors = ocl_alloc(ITEMS * WIDEST * type->size);
    char *expected = ocl_random_bytes(ITEMS * window_bytes);

    for (size_t i = 0; i < ITEMS * WIDEST; i++)
        builtin_put(type, vectors, i, builtin_to_bits(type, value_at(element, values, i)));
    const char *windows = launch(&subject, ocl_input_buffer(vectors, ITEMS * WIDEST * type->size),
                                 ocl_input_buffer(expected, ITEMS * window_bytes));

    for (size_t i = 0; i < ITEMS; i++) {
        const struct place *place = &subject.places[i];
        const size_t start = i * WINDOW + start_of(&subject, place);
        /* The padding of an aligned half3 may hold anything. */
        for (size_t lane = 0; lane < step_of(&subject, place); lane++)
            builtin_put(element, expected, start + lane,
                        lane < place->width ? builtin_get(element, values, i * WIDEST + lane)
                                            : builtin_get(element, windows, start + lane));
        name_place(place);
        OCL_ASSERT_BYTES(windows + i * window_bytes, expected + i * window_bytes, window_bytes);
    }
}

static void declare(const struct family *family, int id, int space)
{
    const char *name =
        ocl_format("%s_%s_%s", family->suffix, builtin_types[id].name, spaces[space]);

    if (has_load(family, &builtin_types[id]))
        OCL_UTEST(ocl_format("vload%s", name), .data = family, .axes = {id, space});
    if (space != CONSTANT)
        OCL_UTEST(ocl_format("vstore%s", name), .data = family, .axes = {id, space},
                  .run = check_stores);
}

OCL_NAMED_CASE(builtin_vector_data, "builtin_vector_data", check_loads,
               "vloadn, vstoren and their half forms, at unaligned places in every address space.")
{
    for (const struct family *family = families; family < families + OCL_COUNT(families); family++)
        for (int id = family->halves ? BUILTIN_FLOAT : 0; id < BUILTIN_HALF; id++)
            for (int space = 0; space <= CONSTANT; space++)
                declare(family, id, space);
}
