#include "utests/lib/pixel.h"

#define SMALLEST_NORMAL_HALF 0x1p-14
#define READ_ULPS 1.5
#define EMBEDDED_READ_ULPS 2.0
#define RELAXED_READ_ULPS 3.0
#define WRITE_STEPS 0.6

union word {
    uint32_t bits;
    float real;
};

static uint64_t mask_of(struct ocl_channel channel)
{
    return (UINT64_C(1) << channel.bits) - 1;
}

static size_t bytes_touched(struct ocl_channel channel)
{
    return ocl_divide_up(channel.first_bit % CHAR_BIT + channel.bits, CHAR_BIT);
}

static uint32_t channel_bits(const uint8_t *pixel, struct ocl_channel channel)
{
    uint64_t word = 0;

    for (size_t i = 0; i < bytes_touched(channel); i++)
        word |= (uint64_t)pixel[channel.first_bit / CHAR_BIT + i] << i * CHAR_BIT;
    return word >> channel.first_bit % CHAR_BIT & mask_of(channel);
}

void ocl_set_channel(uint8_t *pixel, struct ocl_channel channel, uint32_t bits)
{
    const uint64_t flipped = ((channel_bits(pixel, channel) ^ bits) & mask_of(channel))
                             << channel.first_bit % CHAR_BIT;

    for (size_t i = 0; i < bytes_touched(channel); i++)
        pixel[channel.first_bit / CHAR_BIT + i] ^= flipped >> i * CHAR_BIT;
}

double ocl_channel_maximum(const struct ocl_pixel_format *format, struct ocl_channel channel)
{
    return mask_of(channel) >> ocl_is_encoded(format, OCL_AS_SNORM | OCL_AS_INT);
}

double ocl_channel_number(const struct ocl_pixel_format *format, const uint8_t *pixel,
                          struct ocl_channel channel)
{
    const uint32_t bits = channel_bits(pixel, channel);

    if (ocl_is_encoded(format, OCL_AS_FLOAT))
        return (union word){bits}.real;
    if (ocl_is_encoded(format, OCL_AS_HALF))
        return cl_half_to_float(bits);
    return bits > ocl_channel_maximum(format, channel) ? bits - ldexp(1, channel.bits) : bits;
}

static uint32_t random_channel(const struct ocl_pixel_format *format, struct ocl_channel channel)
{
    const uint32_t bits = ocl_random() & mask_of(channel);
    const float real = (int32_t)ocl_random() * 0x1p-31F;

    if (ocl_is_encoded(format, OCL_AS_FLOAT))
        return (union word){.real = real}.bits;
    if (ocl_is_encoded(format, OCL_AS_HALF))
        return fabsf(real) < SMALLEST_NORMAL_HALF ? 0 : cl_half_from_float(real, CL_HALF_RTE);
    return bits == ocl_channel_maximum(format, channel) + 1 ? 0 : bits;
}

uint8_t *ocl_random_pixels(const struct ocl_pixel_format *format, size_t count)
{
    uint8_t *pixels = ocl_random_bytes(count * (format ? format->bytes : 1));

    ocl_clear_ignored_bits(format, pixels, count);
    if (!format || ocl_is_encoded(format, OCL_AS_INTEGER | OCL_AS_UNORM))
        return pixels;
    for (size_t i = 0; i < count; i++)
        for (int j = 0; j < format->channel_count; j++)
            ocl_set_channel(pixels + i * format->bytes, format->channels[j],
                            random_channel(format, format->channels[j]));
    return pixels;
}

void ocl_clear_ignored_bits(const struct ocl_pixel_format *format, uint8_t *pixels, size_t count)
{
    uint8_t used[sizeof(cl_uint4)] = {0};

    for (int i = 0; format && i < format->channel_count; i++)
        ocl_set_channel(used, format->channels[i], UINT32_MAX);
    for (size_t byte = 0; format && byte < format->bytes; byte++)
        for (size_t i = 0; used[byte] != UINT8_MAX && i < count; i++)
            pixels[i * format->bytes + byte] &= used[byte];
}

static bool is_srgb(const struct ocl_pixel_format *format, int component)
{
    return format->order->srgb && component != OCL_ALPHA;
}

static double linear_from_srgb(double value)
{
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double srgb_from_linear(double value)
{
    return value < 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055;
}

/* Normalized channels are first moved `steps` away from zero. */
static struct ocl_color decode(const struct ocl_pixel_format *format, const uint8_t *pixel,
                               double steps)
{
    struct ocl_color color = {{0, 0, 0, 1}};

    for (int i = 0; i < format->channel_count; i++) {
        const struct ocl_channel channel = format->channels[i];
        double value = ocl_channel_number(format, pixel, channel);

        if (ocl_is_encoded(format, OCL_AS_NORMALIZED)) {
            value = (value + copysign(steps, value)) / ocl_channel_maximum(format, channel);
            value = fmin(fmax(value, -1), 1);
        }
        color.at[channel.component] =
            is_srgb(format, channel.component) ? linear_from_srgb(value) : value;
    }
    for (int i = 1; i <= format->order->copies_of_red; i++)
        color.at[i] = color.at[OCL_RED];
    return color;
}

struct ocl_color ocl_color_of(const struct ocl_pixel_format *format, const uint8_t *pixel)
{
    return decode(format, pixel, 0);
}

cl_uint4 ocl_color_for(const struct ocl_pixel_format *format, const uint8_t *pixel)
{
    return ocl_pack_color(format, decode(format, pixel, 0.25));
}

cl_uint4 ocl_pack_color(const struct ocl_pixel_format *format, struct ocl_color color)
{
    cl_uint4 packed;

    for (int i = 0; i < OCL_COMPONENTS; i++) {
        const double value = color.at[i <= format->order->copies_of_red ? OCL_RED : i];

        packed.s[i] = ocl_is_encoded(format, OCL_AS_INTEGER) ? (uint32_t)(int64_t)value
                                                             : (union word){.real = value}.bits;
    }
    return packed;
}

struct ocl_color ocl_unpack_color(const struct ocl_pixel_format *format, cl_uint4 packed)
{
    struct ocl_color color;

    for (int i = 0; i < OCL_COMPONENTS; i++)
        if (ocl_is_encoded(format, OCL_AS_UINT))
            color.at[i] = packed.s[i];
        else if (ocl_is_encoded(format, OCL_AS_INT))
            color.at[i] = (int32_t)packed.s[i];
        else
            color.at[i] = (union word){packed.s[i]}.real;
    return color;
}

const char *ocl_color_text(struct ocl_color color)
{
    return ocl_format("(%.10g, %.10g, %.10g, %.10g)", color.at[OCL_RED], color.at[OCL_GREEN],
                      color.at[OCL_BLUE], color.at[OCL_ALPHA]);
}

/* Equal, or both NaN, or a denormal flushed to zero. */
static bool is_preserved(double actual, double exact, double smallest_normal)
{
    return actual == exact || (isnan(actual) && isnan(exact)) ||
           (actual == 0 && fabs(exact) < smallest_normal);
}

static bool is_valid_component(const struct ocl_pixel_format *format, int component, double actual,
                               double exact)
{
    if (!ocl_is_encoded(format, OCL_AS_NORMALIZED))
        return is_preserved(actual, exact, FLT_MIN);
    if (is_srgb(format, component))
        return fabs(srgb_from_linear(actual) - srgb_from_linear(exact)) <= 0.5 / UINT8_MAX;
    if (exact == 0 || fabs(exact) == 1)
        return actual == exact;
    /* No precision is given for 5- and 6-bit channels: the value need only tell which it is. */
    if (format->type->packed[OCL_RED] == 5)
        return fabs(actual - exact) < 0x1p-7;

    const double ulps = fabs(actual - exact) / ldexp(FLT_EPSILON, ilogb(exact));
    return ulps <= READ_ULPS || (ulps <= EMBEDDED_READ_ULPS && ocl_is_embedded()) ||
           (ulps <= RELAXED_READ_ULPS && !ocl_strict_conformance());
}

bool ocl_is_valid_read(const struct ocl_pixel_format *format, struct ocl_color actual,
                       struct ocl_color exact, int components)
{
    for (int i = 0; i < components; i++)
        if (!is_valid_component(format, i, actual.at[i], exact.at[i]))
            return false;
    return true;
}

static bool is_half_of(double stored, float value, cl_half_rounding_mode rounding)
{
    return is_preserved(stored, cl_half_to_float(cl_half_from_float(value, rounding)),
                        SMALLEST_NORMAL_HALF);
}

/* How far the stored number is from the value, once that is scaled and brought into range. */
static double steps_off(const struct ocl_pixel_format *format, struct ocl_channel channel,
                        double value, double stored)
{
    const double maximum = ocl_channel_maximum(format, channel);
    const bool is_signed = ocl_is_encoded(format, OCL_AS_SNORM | OCL_AS_INT);

    if (ocl_is_encoded(format, OCL_AS_INTEGER))
        return fabs(stored - fmin(fmax(value, is_signed ? -maximum - 1 : 0), maximum));

    const double clamped = fmin(fmax(value, is_signed ? -1 : 0), 1);
    const double exact = is_srgb(format, channel.component) ? srgb_from_linear(clamped) : clamped;
    return fabs(fmax(stored, -maximum) - exact * maximum); /* the lowest two both mean -1.0 */
}

bool ocl_is_valid_write(const struct ocl_pixel_format *format, struct ocl_channel channel,
                        double value, double stored)
{
    if (ocl_is_encoded(format, OCL_AS_FLOAT))
        return is_preserved(stored, value, FLT_MIN);
    if (ocl_is_encoded(format, OCL_AS_HALF))
        return is_half_of(stored, value, CL_HALF_RTE) || is_half_of(stored, value, CL_HALF_RTZ);
    /* The sRGB rule turns NaN into 0. For other channels, that is only the preferred method. */
    if (isnan(value))
        return stored == 0 || !is_srgb(format, channel.component);
    return steps_off(format, channel, value, stored) <= WRITE_STEPS;
}

/* The conversion rules bind only kernels. A fill may round either way, and may store anything for
 * a value that lies outside an integer or normalized channel's range. */
bool ocl_is_valid_fill(const struct ocl_pixel_format *format, struct ocl_channel channel,
                       double value, double stored)
{
    if (ocl_is_encoded(format, OCL_AS_FLOAT))
        return is_preserved(stored, value, FLT_MIN);
    if (ocl_is_encoded(format, OCL_AS_HALF))
        return is_half_of(stored, value, CL_HALF_RTN) || is_half_of(stored, value, CL_HALF_RTP);

    const bool integer = ocl_is_encoded(format, OCL_AS_INTEGER);
    const double highest = integer ? ocl_channel_maximum(format, channel) : 1;
    const double lowest =
        ocl_is_encoded(format, OCL_AS_SNORM | OCL_AS_INT) ? -highest - integer : 0;
    return !(value >= lowest && value <= highest) || steps_off(format, channel, value, stored) < 1;
}
