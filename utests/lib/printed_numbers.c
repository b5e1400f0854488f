/* A launch makes one call of printf, on a value from memory. So one kernel serves every format and
 * value, and a call that goes wrong spoils no other's text. */
#include "printed.h"

enum { MAX_VALUES = 8 };

struct values {
    const char *name;
    size_t count;
    ocl_real each[MAX_VALUES];
};
#define VALUES(name, ...)                                                                          \
    {                                                                                              \
        name, OCL_COUNT(((ocl_real[]){__VA_ARGS__})),                                              \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

static const char *specification_of(const struct ocl_number_print *print)
{
    static const char *const lengths[] = {[1] = "hh", [2] = "h", [4] = "hl", [8] = "l"};
    const struct ocl_print_form *form = print->form;
    const bool is_vector = print->width > 1;
    const bool has_length = is_vector || (!print->type->digits && print->type->size != 4);

    return ocl_format("%%%s%.0d%s%s%s%s%c", form->flags, form->width, form->precision,
                      is_vector ? "v" : "", ocl_width_suffix(print->width),
                      has_length ? lengths[print->type->size] : "", print->conversion);
}

/* Nothing goes before a vector: a driver that drops such text would fail every check here, and
 * printf_text/mixed tries it. */
static const char *opening_of(const struct ocl_number_print *print)
{
    return print->width > 1 ? "" : "[";
}

/* The kernel with the calls of one variant, or with all of them for NULL. It has no switch,
 * which some compilers turn into branches nested deeper than they can run. */
static const char *source_of(const struct ocl_number_print *prints, size_t count,
                             const char *variant)
{
    struct ocl_text source = {0};

    ocl_append(&source, "%s%skernel void print(global const uchar *value, uint call)\n{\n",
               ocl_type_pragma(&ocl_types[OCL_DOUBLE]), ocl_type_pragma(&ocl_types[OCL_HALF]));
    for (size_t i = 0; i < count; i++)
        if (!variant || strcmp(prints[i].variant, variant) == 0)
            ocl_append(&source,
                       "    if (call == %zu) printf(\"%s%s]\\n\", *(global const %s *)value);\n", i,
                       opening_of(&prints[i]), specification_of(&prints[i]),
                       ocl_vector_name(prints[i].type, prints[i].width));
    ocl_append(&source, "}\n");
    return source.chars;
}

static void build(const struct ocl_number_print *prints, size_t count, const char *variant)
{
    const char **parts = ocl_alloc_zeroed((count + 1) * sizeof *parts);
    size_t part_count = 0, own = 0;

    for (size_t i = 0; i < count; i++) {
        if (i > 0 && strcmp(prints[i].variant, prints[i - 1].variant) == 0)
            continue;
        if (strcmp(prints[i].variant, variant) == 0)
            own = part_count;
        parts[part_count++] = source_of(prints, count, prints[i].variant);
    }
    ocl_build_shared(source_of(prints, count, NULL), parts, own, NULL);
    ocl_kernel("print");
}

static bool is_right(const struct ocl_number_print *print, const void *elements, const char *text,
                     struct ocl_text *example)
{
    const size_t length = strlen(text), start = strlen(opening_of(print));
    bool right = length >= start + 2 && strncmp(text, opening_of(print), start) == 0 &&
                 strcmp(text + length - 2, "]\n") == 0;
    char *rest = right ? ocl_format("%.*s", (int)(length - start - 2), text + start) : NULL;

    for (size_t i = 0; i < print->width; i++) {
        const char *field = strsep(&rest, ","), *allowed;
        right &= ocl_may_print_as(print->form, print->conversion, print->type,
                                  ocl_get_value(print->type, elements, i), field ? field : "?",
                                  &allowed);
        ocl_append(example, "%s%s", i ? "," : "", allowed);
    }
    return right && !rest;
}

static void check_values(const struct ocl_number_print *print, const struct values *values)
{
    const size_t bytes = OCL_MAX_WIDTH * print->type->size;
    void *elements = ocl_alloc_zeroed(bytes);
    struct ocl_tally tally = {0};
    size_t launches = 0;
    const char *check = ocl_format("%s.%s", print->check, values->name);
    const char *dumped = ocl_dumped_check();

    /* In a reproducer, another check's launch could print the text that this one lacks. */
    if (dumped && *dumped && strcmp(dumped, check) != 0)
        return;
    for (size_t first = 0; first < values->count; first += print->width, launches++) {
        struct ocl_text example = {0};
        for (size_t i = 0; i < print->width; i++) {
            /* Past the list's end the values change, to show an element that is out of place. */
            const size_t lap = (first + i) / values->count;
            const ocl_real value = values->each[(first + i) % values->count];
            ocl_put_value(print->type, elements, i,
                          values->count == MAX_VALUES ? value + lap : value);
        }
        buf[0] = ocl_input_buffer(elements, bytes);
        OCL_ARG(0, buf[0]);
        const char *text = ocl_printed_by_launch(1, 1);
        if (is_right(print, elements, text, &example))
            continue;
        ocl_give_printed(&tally, ocl_format("\n%s%s]\n", opening_of(print), example.chars));
        ocl_tally_wrong(&tally, "\"%s%s]\" of %s should print %s%s], but printed %.600s",
                        opening_of(print), specification_of(print),
                        ocl_vector_name(print->type, print->width), opening_of(print),
                        example.chars, *text ? text : "nothing");
    }
    OCL_CHECK_TALLY(&tally, launches, "%s", check);
}

static void check_integers(const struct ocl_number_print *print)
{
    const struct ocl_type *type = print->type;
    const ocl_real mixed = ocl_from_bits(type, UINT64_C(0x1a2b3c4d5e6f7a5b));
    const struct values classes[] = {
        VALUES("ordinary", 1, -1, 9, 10, -42, 100, mixed, -mixed),
        VALUES("zero", 0),
        VALUES("extreme", type->highest, type->lowest < 0 ? type->lowest : type->highest - 1),
    };

    for (size_t i = 0; i < OCL_COUNT(classes); i++)
        check_values(print, &classes[i]);
}

static void check_reals(const struct ocl_number_print *print)
{
    const struct ocl_type *type = print->type;
    const struct values classes[] = {
        VALUES("ordinary", 1, -2.75, 0.4375, 12.125, -100, 3.140625, 1234, 0.0123),
        VALUES("zero", 0.0, -0.0),
        /* Rounding carries into a new digit, meets a tie, or leaves no digit at all. */
        VALUES("rounding", 9.9999999, 0.999, 99.96, 2.5, -0.0001),
        VALUES("infinity", INFINITY, -INFINITY),
        VALUES("nan", NAN),
        VALUES("extreme", type->highest, -type->smallest_normal),
    };
    /* Digits past those that tell two values apart are not fixed, and %f would show them. */
    const size_t count = OCL_COUNT(classes) - (strchr("fF", print->conversion) != NULL);

    for (size_t i = 0; i < count; i++)
        if (isfinite(classes[i].each[0]) ||
            ocl_device_number(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_INF_NAN)
            check_values(print, &classes[i]);
}

void(ocl_check_number_prints)(const struct ocl_number_print *prints, size_t count,
                              const char *variant)
{
    ocl_require_version(1, 2);
    build(prints, count, variant);
    for (cl_uint call = 0; call < count; call++) {
        if (strcmp(prints[call].variant, variant) != 0)
            continue;
        ocl_trying("%s", specification_of(&prints[call]));
        OCL_ARG(1, call);
        (prints[call].type->digits ? check_reals : check_integers)(&prints[call]);
    }
}
