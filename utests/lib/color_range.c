#include "utests/lib/color_range.h"

#include "utests/lib/allowed.h"
#include "utests/lib/types.h"

#define NTH(array, n) (array)[(n) % OCL_COUNT(array)]

static double random_fraction(void)
{
    return ldexp(ocl_random_below(1 << 24), -24);
}

/* Every other value is mirrored below zero, where the format goes there. */
static double signed_integer(const struct ocl_pixel_format *format, size_t n, double value)
{
    return ocl_is_encoded(format, OCL_AS_INT) && n % 2 ? -value - 1 : value;
}

static double within(const struct ocl_pixel_format *format, size_t n)
{
    static const double units[] = {0.999, 0.5,  0.001,     1,     0,
                                   0.25,  0.75, 0.9999999, 1e-10, 0.0031308};
    /* Beside a half's ties, largest and smallest normal values, and denormals. */
    static const double reals[] = {1 + 0x1p-11, 1 + 0x3p-11, 1 + 0x1.8p-11, 2 - 0x1p-12, 65504,
                                   0x1p-14,     0x1.ffcp-15, 0x3p-24,       0x1p-26,     FLT_MIN,
                                   0,           0.999};
    const double maximum = ocl_channel_maximum(format, format->channels[0]);
    const double random = random_fraction();
    const double integers[] = {maximum, 0, 1, floor(maximum / 2) + 1, floor(random * maximum)};
    const double sign = n % 2 && !ocl_is_encoded(format, OCL_AS_UNORM) ? -1 : 1;

    if (ocl_is_encoded(format, OCL_AS_INTEGER))
        return signed_integer(format, n, NTH(integers, n));
    if (ocl_is_encoded(format, OCL_AS_NORMALIZED))
        return sign * (n / 2 < OCL_COUNT(units) ? units[n / 2] : random);
    return sign * (n / 2 < OCL_COUNT(reals) ? reals[n / 2]
                                            : ldexp(random, (int)ocl_random_below(30) - 15));
}

static double beyond(const struct ocl_pixel_format *format, size_t n)
{
    static const double units[] = {1.001, 1.5, 2, 257, 65537, 3e9, 1e30, INFINITY};
    static const double halves[] = {65519, 65520, 65536, 1e10, FLT_MAX, INFINITY};
    const double maximum = ocl_channel_maximum(format, format->channels[0]);
    const double widest = ocl_is_encoded(format, OCL_AS_INT) ? INT32_MAX : UINT32_MAX;
    const double integers[] = {maximum + 1, widest, 2 * maximum + 2, floor(widest / 2) + 1,
                               maximum + ceil(random_fraction() * (widest - maximum))};

    if (n % 7 == 6)
        return 0;
    if (ocl_is_encoded(format, OCL_AS_INTEGER))
        return signed_integer(format, n, NTH(integers, n));
    return (n % 2 ? -1 : 1) *
           (ocl_is_encoded(format, OCL_AS_NORMALIZED) ? NTH(units, n / 2) : NTH(halves, n / 2));
}

static double not_a_number(const struct ocl_pixel_format *format, size_t n)
{
    (void)format;
    return n % 3 == 2 ? 0 : copysign(NAN, n % 3 ? -1 : 1);
}

const struct ocl_color_range ocl_color_ranges[] = {
    {"", within}, {"_beyond", beyond}, {"_nan", not_a_number}};

bool ocl_type_has_range(const struct ocl_channel_type *type, const struct ocl_color_range *range)
{
    return type->encoding & OCL_AS_REAL || range->value == within ||
           (range->value == beyond && type->bits < 32);
}

const cl_uint4 *ocl_colors_in(const struct ocl_color_range *range, const struct ocl_memory *image)
{
    const size_t count = image->size[0];
    cl_uint4 *colors = ocl_alloc(count * sizeof *colors);

    for (size_t i = 0; i < count; i++) {
        struct ocl_color color;

        /* With odd strides, each component meets each value. */
        for (int component = 0; component < OCL_COMPONENTS; component++)
            color.at[component] = range->value(image->format, i * (2 * component + 1) % count);
        colors[i] = ocl_pack_color(image->format, color);
    }
    return colors;
}

struct store {
    const struct ocl_pixel_format *format;
    struct ocl_channel channel;
    ocl_store_rule *rule;
    double value;
};

static bool may_be_stored(const void *context, uint64_t bits)
{
    const struct store *store = context;
    uint8_t pixel[sizeof(cl_uint4)] = {0};

    ocl_set_channel(pixel, store->channel, bits);
    return bits >> store->channel.bits == 0 &&
           store->rule(store->format, store->channel, store->value,
                       ocl_channel_number(store->format, pixel, store->channel));
}

/* A channel of a packed format is judged as its whole pixel, without the other channels' bits. */
static void give_evidence(const struct ocl_tally *tally, struct store store, const uint8_t *pixel)
{
    const struct ocl_channel channel = store.channel;
    const struct ocl_value_rule rule = {may_be_stored, &store};
    const bool is_packed = channel.bits % CHAR_BIT;
    const int shift = is_packed ? channel.first_bit : 0;
    struct ocl_evidence evidence = {pixel + (channel.first_bit - shift) / CHAR_BIT,
                                    is_packed ? store.format->bytes
                                              : (size_t)channel.bits / CHAR_BIT,
                                    .is_float = ocl_is_encoded(store.format, OCL_AS_FLOAT)};

    if (evidence.is_float)
        ocl_allow_around(&evidence, rule, ocl_to_bits(&ocl_types[OCL_FLOAT], store.value));
    else if (channel.bits == 32)
        ocl_allow_around(&evidence, rule, (int64_t)store.value);
    else
        for (uint64_t bits = 0; bits >> channel.bits == 0; bits++)
            ocl_allow_around(&evidence, rule, bits);
    for (struct ocl_range *range = evidence.allowed; range < evidence.allowed + evidence.count;
         range++)
        *range = (struct ocl_range){range->low << shift, range->high << shift};
    if (is_packed)
        evidence.ignored = ((UINT64_C(1) << CHAR_BIT * evidence.size) - 1) ^
                           ((UINT64_C(1) << channel.bits) - 1) << shift;
    ocl_give_evidence(tally, &evidence);
}

void ocl_check_stored(const struct ocl_memory *image, const cl_uint4 *colors, ocl_store_rule *rule)
{
    const struct ocl_pixel_format *format = image->format;
    const uint8_t *pixels = ocl_read(image->object);
    const size_t count = ocl_volume(image->size);
    struct ocl_tally tally = {0};

    for (size_t x = 0; x < count; x++)
        for (int i = 0; i < format->channel_count; i++) {
            const struct ocl_channel channel = format->channels[i];
            const struct ocl_color color = ocl_unpack_color(format, colors[x]);
            const uint8_t *pixel = pixels + x * format->bytes;
            const double value = color.at[channel.component];
            const double stored = ocl_channel_number(format, pixel, channel);

            if (rule(format, channel, value, stored))
                continue;
            if (!tally.wrong && ocl_dumped_check())
                give_evidence(&tally, (struct store){format, channel, rule, value}, pixel);
            ocl_tally_wrong(&tally, "%s left %.10g in channel %c", ocl_color_text(color), stored,
                            "rgba"[channel.component]);
        }
    OCL_CHECK_TALLY(&tally, count * format->channel_count, "channels");
}
