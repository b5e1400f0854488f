/* What kernels read from each format: the channels' values and order, the border, and blends. */
#include "sampler.h"

static const struct sampling nearest_clamp = {CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, false};
static const struct sampling linear_clamp = {CL_ADDRESS_CLAMP, CL_FILTER_LINEAR, false};
static const struct sampling linear_edge = {CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_LINEAR, false};

static void for_each_type(int types, struct format_filter filter, image_check *check)
{
    size_t count = 0;

    for (int type = 0; type < types; type++)
        count += for_each_format(&image_kinds[type], CL_MEM_READ_ONLY, filter, check);
    require_formats(count);
}

/* Each pixel's centre, moved by `shift` texels in each dimension. */
static struct points shifted_centres(const struct tracked_image *image, double shift)
{
    struct points points = every_pixel(image);

    points.integers = false;
    for (size_t i = 0; i < points.count; i++)
        for (int axis = 0; axis < image->kind->type->dimensions; axis++)
            points.list[i].at[axis] += 0.5 + shift;
    return points;
}

static void check_texels(const struct tracked_image *image)
{
    assert_loads(image, every_pixel(image));
    if (image->kind->over_buffer)
        return;
    sample_and_assert(image, nearest_clamp, shifted_centres(image, 0));
    if (!is_integer_format(&image->format))
        sample_and_assert(image, linear_edge, shifted_centres(image, 0.25));
}

static void image_texel(void)
{
    for_each_type(IMAGE_TYPES, format_group(), check_texels);
}

OCL_CASE(image_texel, "All four components of each format: sampler-less, nearest and linear.")
{
    declare_format_groups();
}

static void check_border(const struct tracked_image *image)
{
    const size_t dimensions = image->kind->type->dimensions;
    struct point outside[2 * 3] = {0};
    struct points points = {2 * dimensions, outside, true};

    for (size_t axis = 0; axis < dimensions; axis++) {
        outside[2 * axis].at[axis] = -1;
        outside[2 * axis + 1].at[axis] = image->size[axis];
    }
    sample_and_assert(image, nearest_clamp, points);
    points.integers = false;
    sample_and_assert(image, nearest_clamp, points);
}

static void check_border_blend(const struct tracked_image *image)
{
    sample_and_assert(image, linear_clamp, shifted_centres(image, -0.75));
    sample_and_assert(image, linear_clamp, shifted_centres(image, 0.75));
}

static void image_border(void)
{
    const struct format_filter filter = {channel_orders[ocl_axis(0)].id, .encodings = ocl_axis(1)};

    for_each_type(SAMPLED_TYPES, filter, ocl_axis(2) ? check_border_blend : check_border);
}

OCL_CASE(image_border, "The colour outside each channel order under CLK_ADDRESS_CLAMP.")
{
    for (int i = 0; i < CHANNEL_ORDERS; i++) {
        const struct channel_order *order = &channel_orders[i];

        if (order->id == CL_sRGB) /* the specification gives it no border colour */
            continue;
        OCL_UTEST(ocl_format("%s_real", order->name), .axes = {i, REAL_ENCODINGS});
        OCL_UTEST(ocl_format("%s_linear", order->name), .axes = {i, REAL_ENCODINGS, true});
        if (order->encodings & INTEGER_ENCODINGS)
            OCL_UTEST(ocl_format("%s_integer", order->name), .axes = {i, INTEGER_ENCODINGS});
    }
}

static void check_extremes(const struct tracked_image *image)
{
    const struct sampling sampling = {ocl_axis(0), CL_FILTER_NEAREST, false};

    for (int axis = 0; axis < image_axes(image->kind->type); axis++) {
        struct point ends[2] = {0};

        ends[0].at[axis] = INT_MIN;
        ends[1].at[axis] = INT_MAX;
        sample_and_assert(image, sampling, (struct points){OCL_COUNT(ends), ends, true});
    }
}

static void image_extreme_coordinates(void)
{
    for_each_type(SAMPLED_TYPES, (struct format_filter){.order = CL_RGBA}, check_extremes);
}

OCL_CASE(image_extreme_coordinates, "INT_MIN and INT_MAX are clamped like any other coordinate.")
{
    OCL_UTEST("edge", .axes = {CL_ADDRESS_CLAMP_TO_EDGE});
    OCL_UTEST("clamp", .axes = {CL_ADDRESS_CLAMP});
}

static void check_loads(const struct tracked_image *image)
{
    assert_loads(image, every_pixel(image));
}

static void image_load(void)
{
    require_formats(for_each_format(ocl_data(), CL_MEM_READ_ONLY,
                                    (struct format_filter){.order = CL_RGBA}, check_loads));
}

OCL_CASE(image_load, "Kernels read each kind of image, whatever memory lies under it.")
{
    declare_image_kinds(IMAGE_KINDS);
}

/* Every pattern of up to 16 bits. A wider channel has each of them on top, which covers every sign
 * and exponent, over a low half of zeros, ones or random bits. */
static uint32_t nth_pattern(size_t n, int bits)
{
    const uint32_t low_halves[] = {0, UINT16_MAX, ocl_random() & UINT16_MAX};

    return bits <= 16 ? n : n << 16 | low_halves[n % 128 % 3];
}

static void load_every_value(const struct format *format)
{
    static const size_t size[3] = {128, 128, 1};
    const size_t count = pixel_count(size);
    uint8_t *pixels = ocl_alloc_zeroed(count * format->bytes);

    for (size_t i = 0; i < count; i++)
        for (int j = 0; j < format->channel_count; j++)
            set_channel_bits(pixels + i * format->bytes, format->channels[j],
                             nth_pattern(i + j * count, format->channels[j].bits));

    const struct tracked_image image =
        track_image(&image_kinds[IMAGE_2D], CL_MEM_READ_ONLY, format, size, pixels);
    check_loads(&image);
}

static void image_decode(void)
{
    const struct format_list formats =
        reported_formats(CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D,
                         (struct format_filter){ocl_axis(0), .type = ocl_axis(1)});

    require_formats(formats.count);
    for (size_t i = 0; i < formats.count; i++)
        load_every_value(&formats.at[i]);
}

OCL_CASE(image_decode, "Kernels convert every value of each channel type within its limits.")
{
    for (int i = 0; i < CHANNEL_TYPES; i++)
        OCL_UTEST(channel_types[i].name,
                  .axes = {channel_types[i].packed[RED] ? 0 : CL_RGBA, channel_types[i].id});
    OCL_UTEST("srgb", .axes = {CL_sRGBA, CL_UNORM_INT8});
}
