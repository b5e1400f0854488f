#include "saved_comparison.h"

#include "argument_types.h"
#include "die.h"
#include "hash.h"
#include "order.h"
#include "utests/lib/pixel_format.h"

enum { SAMPLED_NUMBERS = 1024 };
#define HALF_TOLERANCE 4e-3
#define FLOAT_TOLERANCE 1e-5
#define DOUBLE_TOLERANCE 1e-12

/* A range of a memory, taken as elements of one type. */
struct view {
    const struct live_memory *memory;
    const char *actual;
    struct element_layout layout;
    size_t start, end;
    double tolerance, share; /* the first is negative for the type's own */
    double *typical;         /* for each field, the size of the numbers that the kernel wrote */
    int steps;               /* by which an integer may be off */
};

static uint64_t bits_at(const char *contents, struct field number)
{
    return bytes_number((struct bytes){contents + number.offset, number.type->size},
                        number.type->size, 0);
}

static ocl_real value_at(const char *contents, struct field number)
{
    return ocl_from_bits(number.type, bits_at(contents, number));
}

/* False past the end. */
static bool number_at(const struct view *view, size_t index, struct field *number)
{
    *number = view->layout.fields[index % view->layout.count];
    number->offset += view->start + index / view->layout.count * view->layout.stride;
    return number->offset + number->type->size <= view->end;
}

/* Where terms cancel, a result is far smaller than its rounding error suggests, so the median of
 * the results stands for the terms. Equal ones count once: a mark such as FLT_MAX may be in most
 * places. This takes the numbers `first`, `first + step` and so on. */
static double typical_size(const struct view *view, size_t first, size_t step)
{
    double sizes[SAMPLED_NUMBERS] = {0};
    struct field number;
    for (size_t i = first; number_at(view, i, &number) && number.type->digits; i += step) {
        const uint64_t bits = bits_at(view->memory->expected, number);
        if (bits == bits_at(view->memory->before, number))
            continue;
        const double size = fabs((double)ocl_from_bits(number.type, bits));
        if (isfinite(size) && size > 0)
            sizes[random_mix(bits & ocl_bit_mask(number.type) / 2) % COUNT(sizes)] = size;
    }
    size_t count = 0;
    for (size_t i = 0; i < COUNT(sizes); i++)
        if (sizes[i] > 0)
            sizes[count++] = sizes[i];
    sort_numbers(sizes, count);
    return count ? sizes[(count - 1) / 2] : 0;
}

/* Each field has its own scale, but for the parts of a complex number: one may be all noise. */
static double *typical_sizes(const struct view *view)
{
    const struct element_layout *layout = &view->layout;
    const bool is_pair = layout->count == 2 && layout->fields[0].type == layout->fields[1].type;
    double *sizes = ocl_alloc(layout->count * sizeof *sizes);
    for (size_t i = 0; i < layout->count; i++)
        sizes[i] = is_pair && i ? sizes[0] : typical_size(view, i, is_pair ? 1 : layout->count);
    return sizes;
}

static double tolerance_of(const struct view *view, const struct ocl_type *type)
{
    return view->tolerance >= 0 ? view->tolerance
           : type->size == 2    ? HALF_TOLERANCE
           : type->size == 4    ? FLOAT_TOLERANCE
                                : DOUBLE_TOLERANCE;
}

static ocl_real margin_of(const struct view *view, size_t index, ocl_real expected)
{
    const struct ocl_type *type = view->layout.fields[index % view->layout.count].type;
    const double typical = view->typical[index % view->layout.count];
    if (!type->digits)
        return view->steps;
    const double tolerance = view->share * tolerance_of(view, type);
    /* Integers that as_float has stored look like subnormal numbers. */
    const bool holds_integers = type->size > 2 && typical > 0 && typical < type->smallest_normal;
    if (!isfinite(expected) || !tolerance ||
        (holds_integers && fabsl(expected) < type->smallest_normal))
        return 0;
    /* A device may flush what is under the smallest normal number to zero. */
    return fmaxl(tolerance * fmaxl(fabsl(expected), typical), type->smallest_normal);
}

static bool is_acceptable(const struct view *view, size_t index, struct field number)
{
    if (bits_at(view->actual, number) == bits_at(view->memory->expected, number))
        return true;
    const ocl_real actual = value_at(view->actual, number);
    const ocl_real expected = value_at(view->memory->expected, number);
    return isnan(expected) ? isnan(actual)
                           : fabsl(actual - expected) <= margin_of(view, index, expected);
}

/* The bits of negative values run apart from those of the others. */
static void allow(struct ocl_evidence *evidence, const struct ocl_type *type, ocl_real low,
                  ocl_real high)
{
    const uint64_t sign = ocl_bit_mask(type) / 2 + 1;
    if (high >= 0)
        evidence->allowed[evidence->count++] = (struct ocl_range){
            low > 0 ? ocl_to_bits(type, low) : 0, high > 0 ? ocl_to_bits(type, high) : 0};
    if (type->digits && low <= 0)
        evidence->allowed[evidence->count++] = (struct ocl_range){
            high < 0 ? ocl_to_bits(type, high) : sign, ocl_to_bits(type, low) | sign};
    else if (low < 0)
        evidence->allowed[evidence->count++] =
            (struct ocl_range){ocl_to_bits(type, low), ocl_to_bits(type, fminl(high, -1))};
}

static void tally_number(const struct view *view, size_t index, struct field number,
                         struct ocl_tally *tally)
{
    if (tally->wrong) {
        tally->wrong++;
        return;
    }
    const struct ocl_type *type = number.type;
    const ocl_real expected = value_at(view->memory->expected, number);
    const ocl_real margin = margin_of(view, index, expected);
    const uint64_t sign = ocl_bit_mask(type) / 2 + 1;
    struct ocl_evidence evidence = {view->actual + number.offset, type->size,
                                    .is_float = type->digits != 0};
    if (isnan(expected)) {
        const uint64_t first = ocl_to_bits(type, INFINITY) + 1;
        evidence.allowed[evidence.count++] = (struct ocl_range){first, sign - 1};
        evidence.allowed[evidence.count++] = (struct ocl_range){sign + first, ocl_bit_mask(type)};
    } else if (isinf(expected)) {
        allow(&evidence, type, expected, expected);
    } else {
        allow(&evidence, type, ocl_saturate(type, expected - margin),
              ocl_saturate(type, expected + margin));
    }
    ocl_give_evidence(tally, &evidence);
    const int digits = !type->digits ? 20 : type->size == 8 ? 17 : 9;
    ocl_tally_wrong(
        tally, "%s %zu of %s, at byte %zu, is %.*Lg; expected %.*Lg%s", type->name, index,
        view->memory->saved->name, number.offset, digits, value_at(view->actual, number), digits,
        expected,
        type->digits ? ocl_format(" within %.3Lg (tolerance %g)", margin, tolerance_of(view, type))
                     : "");
}

/* Returns how many numbers it has compared, and marks their elements as `judged`. */
static size_t compare_view(struct view view, bool *judged, struct ocl_tally *tally)
{
    view.end -= (view.end - view.start) % view.layout.stride;
    view.typical = typical_sizes(&view);
    size_t count = 0;
    struct field number;
    for (size_t i = 0; number_at(&view, i, &number); i++) {
        if (judged[number.offset])
            continue;
        count++;
        if (!is_acceptable(&view, i, number))
            tally_number(&view, i, number, tally);
    }
    memset(judged + view.start, true, view.end - view.start);
    ocl_free(view.typical);
    return count;
}

/* A normalized channel holds a rounded floating-point result, so it may be one step off. */
static const struct ocl_type *channel_type(const struct saved_memory *image, int *steps)
{
    const struct ocl_pixel_format *format =
        ocl_pixel_format(image->format.image_channel_order, image->format.image_channel_data_type);
    if (!format || format->type->packed[0])
        return &ocl_types[OCL_UCHAR];
    *steps = ocl_is_encoded(format, OCL_AS_NORMALIZED);
    if (ocl_is_encoded(format, OCL_AS_HALF | OCL_AS_FLOAT))
        return &ocl_types[ocl_is_encoded(format, OCL_AS_HALF) ? OCL_HALF : OCL_FLOAT];
    return ocl_integer_type(format->type->bits / 8,
                            ocl_is_encoded(format, OCL_AS_SNORM | OCL_AS_INT));
}

static bool has_floats(const struct element_layout *layout)
{
    for (size_t i = 0; i < layout->count; i++)
        if (layout->fields[i].type->digits)
            return true;
    return false;
}

/* A part comes before what holds it. Of two views of the same bytes, the exact one comes first. */
static int by_precedence(const void *a, const void *b)
{
    const struct view *first = a, *second = b;
    if (first->start != second->start)
        return first->start > second->start ? -1 : 1;
    if (first->end != second->end)
        return first->end < second->end ? -1 : 1;
    return has_floats(&first->layout) - has_floats(&second->layout);
}

/* Each argument gives its type to the bytes that no earlier view has had. */
static size_t compare_arguments(const struct saved_launch *launch, struct view view, bool *judged,
                                struct ocl_tally *tally)
{
    struct view *views = ocl_alloc((launch->saved->argument_count + 1) * sizeof *views);
    size_t view_count = 0, count = 0;
    for (cl_uint i = 0; i < launch->saved->argument_count; i++) {
        const struct saved_argument *argument = &launch->saved->arguments[i];
        if (argument->kind != ARGUMENT_MEMORY || &launch->memories[argument->memory] != view.memory)
            continue;
        view.layout = *argument_layout(launch, i);
        view.start = argument->offset;
        view.end = argument->size ? view.start + argument->size : view.memory->saved->bytes;
        if (view.layout.count)
            views[view_count++] = view;
    }
    qsort(views, view_count, sizeof *views, by_precedence);
    for (size_t i = 0; i < view_count; i++)
        count += compare_view(views[i], judged, tally);
    ocl_free(views);
    return count;
}

size_t saved_compare(const struct saved_launch *launch, const struct live_memory *memory,
                     const char *actual, double share, struct ocl_tally *tally)
{
    const struct saved_memory *saved = memory->saved;
    if (memcmp(actual, memory->expected, saved->bytes) == 0)
        return saved->bytes;
    struct view view = {memory,
                        actual,
                        saved->layout,
                        .end = saved->bytes,
                        .tolerance =
                            saved->tolerance >= 0 ? saved->tolerance : launch->saved->tolerance,
                        .share = share};
    bool *judged = ocl_alloc_zeroed(saved->bytes);
    struct field rest = {0, &ocl_types[OCL_UCHAR]};
    size_t count = 0;
    if (saved->layout.count)
        count = compare_view(view, judged, tally);
    else if (saved->kind == MEMORY_IMAGE)
        rest.type = channel_type(saved, &view.steps);
    else
        count = compare_arguments(launch, view, judged, tally);
    if (!view.tolerance)
        view.steps = 0;
    view.layout = (struct element_layout){&rest, 1, rest.type->size};
    count += compare_view(view, judged, tally);
    ocl_free(judged);
    return count;
}
