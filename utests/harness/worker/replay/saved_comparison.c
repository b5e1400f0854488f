#include "saved_comparison.h"

#include "argument_types.h"
#include "die.h"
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
    double typical;          /* size of the floating-point numbers that the kernel wrote */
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

/* Where terms cancel, a result is far smaller than its rounding error suggests. The median of the
 * results stands for the terms, and no outlier widens it. */
static double typical_size(const struct view *view)
{
    double sizes[SAMPLED_NUMBERS];
    size_t count = 0;
    uint64_t state = 0;
    struct field number;
    for (size_t i = 0; number_at(view, i, &number); i++) {
        if (!number.type->digits ||
            bits_at(view->memory->expected, number) == bits_at(view->memory->before, number))
            continue;
        const double size = fabs((double)value_at(view->memory->expected, number));
        const size_t place = count < COUNT(sizes) ? count : ocl_random_from(&state) % (count + 1);
        if (isfinite(size) && place < COUNT(sizes))
            sizes[place] = size;
        count += isfinite(size) != 0;
    }
    return count ? median(sizes, ocl_min(count, COUNT(sizes))) : 0;
}

static double tolerance_of(const struct view *view, const struct ocl_type *type)
{
    return view->tolerance >= 0 ? view->tolerance
           : type->size == 2    ? HALF_TOLERANCE
           : type->size == 4    ? FLOAT_TOLERANCE
                                : DOUBLE_TOLERANCE;
}

static ocl_real margin_of(const struct view *view, const struct ocl_type *type, ocl_real expected)
{
    if (!type->digits)
        return view->steps;
    const double tolerance = view->share * tolerance_of(view, type);
    if (!isfinite(expected) || !tolerance)
        return 0;
    /* A device may flush what is under the smallest normal number to zero. */
    return fmaxl(tolerance * fmaxl(fabsl(expected), view->typical), type->smallest_normal);
}

static bool is_acceptable(const struct view *view, struct field number)
{
    if (bits_at(view->actual, number) == bits_at(view->memory->expected, number))
        return true;
    const ocl_real actual = value_at(view->actual, number);
    const ocl_real expected = value_at(view->memory->expected, number);
    return isnan(expected) ? isnan(actual)
                           : fabsl(actual - expected) <= margin_of(view, number.type, expected);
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
    const ocl_real margin = margin_of(view, type, expected);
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
    view.typical = typical_size(&view);
    size_t count = 0;
    struct field number;
    for (size_t i = 0; number_at(&view, i, &number); i++) {
        if (judged[number.offset])
            continue;
        count++;
        if (!is_acceptable(&view, number))
            tally_number(&view, i, number, tally);
    }
    memset(judged + view.start, true, view.end - view.start);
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

/* Each argument gives its type to the bytes that no earlier view has had. */
static size_t compare_arguments(const struct saved_launch *launch, struct view view, bool *judged,
                                struct ocl_tally *tally)
{
    size_t count = 0;
    for (cl_uint i = 0; i < launch->saved->argument_count; i++) {
        const struct saved_argument *argument = &launch->saved->arguments[i];
        if (argument->kind != ARGUMENT_MEMORY || &launch->memories[argument->memory] != view.memory)
            continue;
        view.layout = *argument_layout(launch, i);
        view.start = argument->offset;
        view.end = argument->size ? view.start + argument->size : view.memory->saved->bytes;
        if (view.layout.count)
            count += compare_view(view, judged, tally);
    }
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
