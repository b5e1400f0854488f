#include "pixel.h"

#define SMALLEST_NORMAL_HALF 0x1p-14
#define READ_ULPS 1.5
#define RELAXED_READ_ULPS 3.0
#define WRITE_STEPS 0.6

static uint64_t mask_of(struct channel channel)
{
    return (UINT64_C(1) << channel.bits) - 1;
}

static size_t bytes_touched(struct channel channel)
{
    return ocl_divide_up(channel.first_bit % CHAR_BIT + channel.bits, CHAR_BIT);
}

uint32_t channel_bits(const uint8_t *pixel, struct channel channel)
{
    const uint8_t *bytes = pixel + channel.first_bit / CHAR_BIT;
    uint64_t word = 0;

    for (size_t i = 0; i < bytes_touched(channel); i++)
        word |= (uint64_t)bytes[i] << i * CHAR_BIT;
    return word >> channel.first_bit % CHAR_BIT & mask_of(channel);
}

void set_channel_bits(uint8_t *pixel, struct channel channel, uint32_t bits)
{
    uint8_t *bytes = pixel + channel.first_bit / CHAR_BIT;
    const uint64_t flipped = ((channel_bits(pixel, channel) ^ bits) & mask_of(channel))
                             << channel.first_bit % CHAR_BIT;

    for (size_t i = 0; i < bytes_touched(channel); i++)
        bytes[i] ^= flipped >> i * CHAR_BIT;
}

static bool is_signed(const struct format *format)
{
    return format->type->encoding == SNORM || format->type->encoding == INT;
}

static bool is_normalized(const struct format *format)
{
    return format->type->encoding == UNORM || format->type->encoding == SNORM;
}

static bool is_srgb(const struct format *format, int component)
{
    return format->order->srgb && component != ALPHA;
}

double channel_maximum(const struct format *format, struct channel channel)
{
    return mask_of(channel) >> is_signed(format);
}

static double linear_from_srgb(double value)
{
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double srgb_from_linear(double value)
{
    return value < 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055;
}

union word {
    uint32_t bits;
    float real;
};

static uint32_t random_channel(const struct format *format, struct channel channel)
{
    const uint32_t bits = ocl_random() & mask_of(channel);
    const float real = (int32_t)ocl_random() * 0x1p-31F;

    switch (format->type->encoding) {
    case FLOAT:
        return (union word){.real = real}.bits;
    case HALF:
        return fabsf(real) < SMALLEST_NORMAL_HALF ? 0 : cl_half_from_float(real, CL_HALF_RTE);
    case SNORM:
        return bits == channel_maximum(format, channel) + 1 ? 0 : bits;
    default:
        return bits;
    }
}

static bool has_ignored_bits(const struct format *format)
{
    size_t used = 0;

    for (int i = 0; i < format->channel_count; i++)
        used += format->channels[i].bits;
    return used < format->bytes * CHAR_BIT;
}

uint8_t *random_pixels(const struct format *format, size_t count)
{
    uint8_t *pixels = ocl_random_bytes(count * format->bytes);

    clear_ignored_bits(format, pixels, count);
    if (is_integer_format(format) || format->type->encoding == UNORM)
        return pixels;
    for (size_t i = 0; i < count; i++)
        for (int j = 0; j < format->channel_count; j++)
            set_channel_bits(pixels + i * format->bytes, format->channels[j],
                             random_channel(format, format->channels[j]));
    return pixels;
}

void clear_ignored_bits(const struct format *format, uint8_t *pixels, size_t count)
{
    uint8_t mask[MAX_PIXEL_BYTES] = {0};

    if (!has_ignored_bits(format))
        return;
    for (int i = 0; i < format->channel_count; i++)
        set_channel_bits(mask, format->channels[i], UINT32_MAX);
    for (size_t i = 0; i < count * format->bytes; i++)
        pixels[i] &= mask[i % format->bytes];
}

/* The number in a channel, before any normalization. */
static double stored_number(const struct format *format, const uint8_t *pixel,
                            struct channel channel)
{
    const uint32_t bits = channel_bits(pixel, channel);

    if (format->type->encoding == FLOAT)
        return (union word){bits}.real;
    if (format->type->encoding == HALF)
        return cl_half_to_float(bits);
    return bits > channel_maximum(format, channel) ? bits - ldexp(1, channel.bits) : bits;
}

struct color fit_to_order(const struct format *format, struct color color)
{
    for (int i = 1; i <= format->order->copies_of_red; i++)
        color.at[i] = color.at[RED];
    return color;
}

/* Normalized channels are first moved `steps` away from zero. */
static struct color decode(const struct format *format, const uint8_t *pixel, double steps)
{
    struct color color = {{0, 0, 0, 1}};

    for (int i = 0; i < format->channel_count; i++) {
        const struct channel channel = format->channels[i];
        double value = stored_number(format, pixel, channel);

        if (is_normalized(format)) {
            value = (value + copysign(steps, value)) / channel_maximum(format, channel);
            value = fmin(fmax(value, -1), 1);
        }
        color.at[channel.component] =
            is_srgb(format, channel.component) ? linear_from_srgb(value) : value;
    }
    return fit_to_order(format, color);
}

struct color color_of(const struct format *format, const uint8_t *pixel)
{
    return decode(format, pixel, 0);
}

struct color color_for(const struct format *format, const uint8_t *pixel)
{
    return decode(format, pixel, 0.25);
}

cl_uint4 pack_color(const struct format *format, struct color color)
{
    cl_uint4 packed;

    for (int i = 0; i < COMPONENTS; i++)
        packed.s[i] = is_integer_format(format) ? (uint32_t)(int64_t)color.at[i]
                                                : (union word){.real = color.at[i]}.bits;
    return packed;
}

struct color unpack_color(const struct format *format, cl_uint4 packed)
{
    struct color color;

    for (int i = 0; i < COMPONENTS; i++)
        if (format->type->encoding == UINT)
            color.at[i] = packed.s[i];
        else if (format->type->encoding == INT)
            color.at[i] = (int32_t)packed.s[i];
        else
            color.at[i] = (union word){packed.s[i]}.real;
    return color;
}

/* Equal, or both NaN, or a denormal flushed to zero. */
static bool is_preserved(double actual, double exact, double smallest_normal)
{
    return actual == exact || (isnan(actual) && isnan(exact)) ||
           (actual == 0 && fabs(exact) < smallest_normal);
}

static bool is_valid_component(const struct format *format, int component, double actual,
                               double exact)
{
    if (!is_normalized(format))
        return is_preserved(actual, exact, FLT_MIN);
    if (is_srgb(format, component))
        return fabs(srgb_from_linear(actual) - srgb_from_linear(exact)) <= 0.5 / UINT8_MAX;
    if (exact == 0 || fabs(exact) == 1)
        return actual == exact;
    /* No precision is given for 5- and 6-bit channels: the value need only tell which it is. */
    if (format->type->packed[RED] == 5)
        return fabs(actual - exact) < 0x1p-7;

    const double ulp = ldexp(FLT_EPSILON, ilogb(exact));
    const double error = fabs(actual - exact) / ulp;
    return error <= READ_ULPS || (error <= RELAXED_READ_ULPS && !ocl_strict_conformance());
}

bool is_valid_read(const struct format *format, struct color actual, struct color exact)
{
    for (int i = 0; i < COMPONENTS; i++)
        if (!is_valid_component(format, i, actual.at[i], exact.at[i]))
            return false;
    return true;
}

static bool is_valid_half(double stored, float value)
{
    const float to_nearest = cl_half_to_float(cl_half_from_float(value, CL_HALF_RTE));
    const float toward_zero = cl_half_to_float(cl_half_from_float(value, CL_HALF_RTZ));

    return is_preserved(stored, to_nearest, SMALLEST_NORMAL_HALF) ||
           is_preserved(stored, toward_zero, SMALLEST_NORMAL_HALF);
}

static bool is_valid_channel(const struct format *format, struct channel channel, double value,
                             double stored)
{
    const double maximum = channel_maximum(format, channel);
    const double minimum = is_signed(format) ? -maximum - 1 : 0;

    if (format->type->encoding == FLOAT)
        return is_preserved(stored, value, FLT_MIN);
    if (format->type->encoding == HALF)
        return is_valid_half(stored, value);
    if (is_integer_format(format))
        return stored == fmin(fmax(value, minimum), maximum);

    if (isnan(value))
        return stored == 0;
    /* The lowest two signed values both mean -1.0. */
    const double lowest = is_signed(format) ? -1 : 0;
    const double clamped = fmin(fmax(value, lowest), 1);
    const double exact = is_srgb(format, channel.component) ? srgb_from_linear(clamped) : clamped;
    return fabs(fmax(stored, -maximum) - exact * maximum) <= WRITE_STEPS;
}

bool is_valid_write(const struct format *format, struct color color, const uint8_t *pixel)
{
    for (int i = 0; i < format->channel_count; i++) {
        const struct channel channel = format->channels[i];

        if (!is_valid_channel(format, channel, color.at[channel.component],
                              stored_number(format, pixel, channel)))
            return false;
    }
    return true;
}

const char *color_text(struct color color)
{
    return ocl_format("(%.10g, %.10g, %.10g, %.10g)", color.at[RED], color.at[GREEN],
                      color.at[BLUE], color.at[ALPHA]);
}

const char *pixel_text(const struct format *format, const uint8_t *pixel)
{
    struct ocl_text text = {0};

    for (int i = 0; i < format->channel_count; i++)
        ocl_append(&text, "%s%c=%.10g", i ? " " : "", "rgba"[format->channels[i].component],
                   stored_number(format, pixel, format->channels[i]));
    return text.chars;
}
