/* The addresses that the specification's "Vector Data Load and Store Functions" read and write, in
 * every address space. builtin_half_values checks their conversions. */
#include "utests/lib/groups.h"
#include "utests/lib/types.h"

enum { OFFSETS = 3, SHIFTS = 4, PLACES = OFFSETS * SHIFTS, ITEMS = OCL_WIDTH_COUNT * PLACES };
enum { WINDOW = 128, GROUP = 4, WIDEST = 16 };

static const char *const spaces[] = {"global", "local", "private", "constant"};
enum { LOCAL = 1, CONSTANT = 3 };

static const struct family {
    const char *name; /* after "vload" or "vstore" */
    bool halves, aligned;
    cl_uint narrowest;
} families[] = {{"", false, false, 2}, {"_half", true, false, 1}, {"a_half", true, true, 2}};

/* The function's own offset counts vectors; `shift` is added to the pointer first. */
struct place {
    cl_uint width, offset, shift;
};

static size_t step_of(const struct family *family, size_t width)
{
    return family->aligned ? ocl_padded_width(width) : width;
}

static bool has_load(const struct family *family, const struct ocl_type *type)
{
    return !family->halves || type->size == 4;
}

/* The kernels of one address space, less those that `prelude` rules out. */
static const char *source_for(const char *text, const char *space, const char *prelude)
{
    return ocl_format("%s#define SPACE %s\n#define IN_%s\n#define LOADER load_%s\n"
                      "#define STORER store_%s\n%s#undef IN_%s\n",
                      prelude, space, space, space, space, text, space);
}

static void build(const struct family *family, const struct ocl_type *type,
                  const struct ocl_type *element, bool stores)
{
    const char *text = ocl_source_for_type("builtin_vector_data.cl", type);
    const char *parts[2 * OCL_COUNT(spaces) + 1] = {0};
    const size_t space = ocl_axis_value("space");
    struct ocl_text whole = {0}, options = {0};

    if (space == LOCAL)
        ocl_require_local_memory(GROUP * WINDOW * element->size);
    ocl_append(&options, "-DELEMENT=%s -DELEMENT_BYTES=%zu", element->name, element->size);
    ocl_append(&options, " -DWINDOW=%d -DGROUP=%d -DHAS_SCALAR=%d -DSTORE=vstore%s", WINDOW, GROUP,
               family->narrowest == 1, family->name);
    if (has_load(family, type))
        ocl_append(&options, " -DLOAD=vload%s", family->name);
    for (size_t i = 0; i < OCL_COUNT(spaces); i++) {
        ocl_append(&whole, "%s", source_for(text, spaces[i], ""));
        parts[2 * i] = source_for(text, spaces[i], "#define ONLY_load\n");
        parts[2 * i + 1] = source_for(text, spaces[i], "#define ONLY_store\n");
    }
    ocl_build_shared(whole.chars, parts, 2 * space + stores, options.chars);
    ocl_kernel(ocl_format("%s_%s", stores ? "store" : "load", spaces[space]));
}

static void builtin_vector_data(void)
{
    const struct family *family = ocl_axis_row("family");
    const struct ocl_type *type = ocl_axis_row("type");
    const struct ocl_type *element = family->halves ? &ocl_types[OCL_HALF] : type;
    const bool stores = ocl_axis_value("stores");
    /* Loads share the first window; each store has its own. */
    const size_t window_bytes = WINDOW * element->size, vector_bytes = WIDEST * type->size;
    char *windows = ocl_random_elements(element, ITEMS * WINDOW);
    const void *values = ocl_random_elements(element, ITEMS * WIDEST);
    void *vectors = ocl_alloc(ITEMS * vector_bytes);
    struct place places[ITEMS];

    for (size_t i = 0; i < ITEMS * WIDEST; i++)
        ocl_put_value(type, vectors, i, ocl_get_value(element, values, i));
    for (size_t i = 0; i < ITEMS; i++) {
        const size_t width = ocl_widths[i / PLACES],
                     unit = family->aligned ? step_of(family, width) : 3;
        places[i] = (struct place){width, i % OFFSETS, i / OFFSETS % SHIFTS * unit};
    }
    build(family, type, element, stores);
    buf[0] = ocl_input_buffer(places, sizeof places);
    buf[1] = stores ? ocl_input_buffer(vectors, ITEMS * vector_bytes)
                    : ocl_input_buffer(windows, window_bytes);
    buf[2] = stores ? ocl_input_buffer(windows, ITEMS * window_bytes)
                    : ocl_output_buffer(ITEMS * vector_bytes);
    OCL_ARGS(buf[0], buf[1], buf[2]);
    globals[0] = ITEMS;
    locals[0] = ocl_fit_group(GROUP);
    OCL_NDRANGE(1);

    const char *out = ocl_read(buf[2]);
    for (size_t first = family->narrowest == 1 ? 0 : PLACES; first < ITEMS; first += PLACES)
        OCL_CHECK("width%u", places[first].width) {
            for (size_t i = first; i < first + PLACES; i++) {
                const size_t width = places[i].width, step = step_of(family, width);
                const size_t start = places[i].shift + places[i].offset * step;
                ocl_trying("offset %u, pointer + %u", places[i].offset, places[i].shift);
                if (!stores) {
                    OCL_ASSERT_EACH_EQUAL(lane, width, ocl_get_value(type, out, i * WIDEST + lane),
                                          ocl_get_value(element, windows, start + lane));
                    continue;
                }
                const char *actual = out + i * window_bytes;
                char *expected = windows + i * window_bytes;
                /* The padding of an aligned half3 may hold anything. */
                for (size_t lane = 0; lane < step; lane++)
                    ocl_put_bits(element, expected, start + lane,
                                 lane < width ? ocl_get_bits(element, values, i * WIDEST + lane)
                                              : ocl_get_bits(element, actual, start + lane));
                OCL_ASSERT_BYTES(actual, expected, window_bytes);
            }
        }
}

static const char *covers_of(const struct ocl_type *type, bool stores)
{
    return stores && type->size < 4 && !type->covers ? "cl_khr_byte_addressable_store"
                                                     : type->covers;
}

OCL_CASE(builtin_vector_data,
         "vloadn, vstoren and their half forms, at unaligned places in every address space.")
{
    OCL_AXIS(family, families)
        OCL_AXIS(type, ocl_types)
            OCL_AXIS_NAMES(space, spaces)
                OCL_AXIS_NUMBERS(stores, false, true)
                    if (ocl_type_in(type, family->halves ? OCL_FLOATS : OCL_ALL_TYPES) &&
                        (stores ? space != CONSTANT : has_load(family, type)))
                        OCL_UTEST(stores ? "vstore{family}_{type}_{space}"
                                         : "vload{family}_{type}_{space}",
                                  .covers = covers_of(type, stores));
}

OCL_CLAUSE("OpenCL C, Vector Data Load and Store Functions")
