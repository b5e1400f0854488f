/* How colours become pixels, in kernel writes and in clEnqueueFillImage: the rules are the same. */
#include "probes.h"

enum range { WITHIN, BEYOND, NOT_A_NUMBER };
enum { FILLS = 32, STORES = 512 };
/* Drivers convert these on separate paths. */
enum path { SCALAR = 1, VECTOR = 2, SRGB = 4 };

static const double unit_edges[] = {0.999, 0.5,  0.001,     1,     0,
                                    0.25,  0.75, 0.9999999, 1e-10, 0.0031308};
static const double real_edges[] = {
    /* Beside a half's ties, largest and smallest normal values, and denormals. */
    1 + 0x1p-11, 1 + 0x3p-11, 1 + 0x1.8p-11, 2 - 0x1p-12, 65504, 0x1p-14,
    0x1.ffcp-15, 0x3p-24,     0x1p-26,       FLT_MIN,     0,     0.999};
static const double beyond_unit[] = {1.001, 1.5, 2, 257, 65537, 3e9, 1e30, INFINITY};
static const double beyond_half[] = {65519, 65520, 65536, 1e10, FLT_MAX, INFINITY};

static double random_fraction(void)
{
    return ldexp(ocl_random_below(1 << 24), -24);
}

static double integer_value(const struct format *format, enum range range, size_t n)
{
    const bool is_signed = format->type->encoding == INT;
    const double maximum = channel_maximum(format, format->channels[0]);
    const double widest = is_signed ? INT32_MAX : UINT32_MAX;
    const double within[] = {maximum, 0, 1, floor(maximum / 2) + 1,
                             floor(random_fraction() * maximum)};
    const double beyond[] = {maximum + 1, widest, 2 * maximum + 2, floor(widest / 2) + 1,
                             maximum + ceil(random_fraction() * (widest - maximum))};
    const double value = (range == WITHIN ? within : beyond)[n % OCL_COUNT(within)];

    return is_signed && n % 2 ? -value - 1 : value;
}

static double real_magnitude(const struct format *format, enum range range, size_t n)
{
    const bool normalized = format->type->encoding == UNORM || format->type->encoding == SNORM;

    if (range == BEYOND)
        return normalized ? beyond_unit[n % OCL_COUNT(beyond_unit)]
                          : beyond_half[n % OCL_COUNT(beyond_half)];
    if (normalized)
        return n < OCL_COUNT(unit_edges) ? unit_edges[n] : random_fraction();
    return n < OCL_COUNT(real_edges) ? real_edges[n]
                                     : ldexp(random_fraction(), (int)ocl_random_below(30) - 15);
}

/* Real values come in pairs: one, then its negative if that is in the range too. */
static double nth_value(const struct format *format, enum range range, size_t n)
{
    if (is_integer_format(format))
        return integer_value(format, range, n);
    if (range == NOT_A_NUMBER)
        return n % 3 == 2 ? 0 : copysign(NAN, n % 3 ? -1 : 1);

    const bool negative = n % 2 && (range == BEYOND || format->type->encoding != UNORM);
    return (float)(real_magnitude(format, range, n / 2) * (negative ? -1 : 1));
}

/* Each component meets each value, as `count` is a power of two. */
static cl_uint4 *choose_colors(const struct format *format, size_t count)
{
    cl_uint4 *colors = ocl_alloc(count * sizeof *colors);

    for (size_t i = 0; i < count; i++) {
        struct color color;

        for (int component = 0; component < COMPONENTS; component++)
            color.at[component] = nth_value(format, ocl_axis(1), i * (2 * component + 1) % count);
        colors[i] = pack_color(format, fit_to_order(format, color));
    }
    return colors;
}

static void assert_encoded(const struct tracked_image *image, const cl_uint4 *colors)
{
    const struct format *format = &image->format;
    const uint8_t *pixel = ocl_read(image->object);
    struct ocl_tally tally = {0};

    for (size_t i = 0; i < image->size[0]; i++, pixel += format->bytes) {
        const struct color color = unpack_color(format, colors[i]);

        if (!is_valid_write(format, color, pixel))
            ocl_tally_wrong(&tally, "%s became %s", color_text(color), pixel_text(format, pixel));
    }
    OCL_ASSERT_TALLY(&tally, image->size[0]);
}

static void encode_by_kernel(const struct tracked_image *image, const cl_uint4 *colors)
{
    choose_probe_kernel("image_store.cl", "store", image);
    write_at_points(image, every_pixel(image), colors);
}

static void encode_by_fill(const struct tracked_image *image, const cl_uint4 *colors)
{
    for (size_t x = 0; x < image->size[0]; x++) {
        const size_t origin[3] = {x, 0, 0}, region[3] = {1, 1, 1};

        OCL_CALL(clEnqueueFillImage, queue, image->object, &colors[x], origin, region, 0, NULL,
                 NULL);
    }
}

static enum path path_of(const struct format *format)
{
    if (format->order->srgb)
        return SRGB;
    return format->channel_count == 1 ? SCALAR : VECTOR;
}

static void encode_in_each_order(cl_mem_flags access, size_t count,
                                 void (*encode)(const struct tracked_image *, const cl_uint4 *))
{
    const size_t size[3] = {count, 1, 1};
    const struct format_list formats = reported_formats(
        access, CL_MEM_OBJECT_IMAGE2D, (struct format_filter){.type = ocl_axis(0)});
    size_t tried = 0;

    for (size_t i = 0; i < formats.count; i++) {
        if (!(path_of(&formats.at[i]) & ocl_axis(2)))
            continue;

        const struct tracked_image image =
            track_image(&image_kinds[IMAGE_2D], access, &formats.at[i], size, NULL);
        const cl_uint4 *colors = choose_colors(&image.format, count);

        encode(&image, colors);
        assert_encoded(&image, colors);
        tried++;
    }
    require_formats(tried);
}

static void image_store_color(void)
{
    encode_in_each_order(CL_MEM_WRITE_ONLY, STORES, encode_by_kernel);
}

static void image_fill_color(void)
{
    encode_in_each_order(CL_MEM_READ_ONLY, FILLS, encode_by_fill);
}

static void declare_ranges(const struct channel_type *type, const char *name, int paths)
{
    const bool integer = 1U << type->encoding & INTEGER_ENCODINGS;

    OCL_UTEST(name, .axes = {type->id, WITHIN, paths});
    if (!integer || type->bits < 32)
        OCL_UTEST(ocl_format("%s_beyond", name), .axes = {type->id, BEYOND, paths});
    if (!integer)
        OCL_UTEST(ocl_format("%s_nan", name), .axes = {type->id, NOT_A_NUMBER, paths});
}

OCL_CASE(image_store_color, "Kernel writes round, saturate and treat NaN as each format requires.")
{
    for (int i = 0; i < CHANNEL_TYPES; i++) {
        const struct channel_type *type = &channel_types[i];

        declare_ranges(type, type->name, VECTOR);
        if (!type->packed[RED])
            declare_ranges(type, ocl_format("single_%s", type->name), SCALAR);
    }
    declare_ranges(describe_format(CL_sRGBA, CL_UNORM_INT8).type, "srgb", SRGB);
}

/* No sRGB: the specification bounds that conversion only for write_imagef. */
OCL_CASE(image_fill_color, "Fills round, saturate and treat NaN as each format requires.")
{
    for (int i = 0; i < CHANNEL_TYPES; i++)
        declare_ranges(&channel_types[i], channel_types[i].name, SCALAR | VECTOR);
}
