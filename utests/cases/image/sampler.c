#include "sampler.h"

/* Only unnormalized, nearest reads have a stated precision. For the rest, these limits are wide
 * enough for hardware with 8-bit weights, and far too narrow for a wrong texel or weight. */
#define SLACK_IN_TEXELS (1.0 / 64)
#define FILTER_TOLERANCE (1.0 / 32)

enum { CORNERS = 8 };

/* The two texels that one axis blends; an index outside the image means the border. */
struct taps {
    long index[2];
    double second_weight;
};

static double clamped(double value, double lowest, double highest)
{
    return fmin(fmax(value, lowest), highest);
}

static long addressed(cl_addressing_mode addressing, long index, long size)
{
    switch (addressing) {
    case CL_ADDRESS_CLAMP_TO_EDGE:
        return clamped(index, 0, size - 1);
    case CL_ADDRESS_REPEAT:
        return (index % size + size) % size;
    case CL_ADDRESS_MIRRORED_REPEAT: {
        const long in_pair = addressed(CL_ADDRESS_REPEAT, index, 2 * size);

        return in_pair < size ? in_pair : 2 * size - 1 - in_pair;
    }
    default:
        return index;
    }
}

/* `shift` moves the coordinate, in texels. */
static struct taps taps_on_axis(const struct tracked_image *image, struct sampling sampling,
                                int axis, double coordinate, double shift)
{
    const long size = image->size[axis];

    if (axis >= image->kind->type->dimensions)
        return (struct taps){{clamped(rint(coordinate), 0, size - 1)}, 0};

    const bool linear = sampling.filter == CL_FILTER_LINEAR;
    const double u = coordinate * (sampling.normalized ? size : 1) + shift - (linear ? 0.5 : 0);
    const long first = floor(u);

    return (struct taps){{addressed(sampling.addressing, first, size),
                          addressed(sampling.addressing, first + 1, size)},
                         linear ? u - first : 0};
}

static bool is_inside(const struct tracked_image *image, struct point texel)
{
    for (int axis = 0; axis < 3; axis++)
        if (texel.at[axis] < 0 || texel.at[axis] >= image->size[axis])
            return false;
    return true;
}

/* Opaque where the format has no alpha, no ignored channel in its place, and no intensity. */
static struct color border_color(const struct format *format)
{
    const bool transparent =
        strpbrk(format->order->stored, "ax") || format->order->id == CL_INTENSITY;

    return (struct color){{0, 0, 0, !transparent}};
}

struct sample {
    struct color color;
    bool uses_border;
};

static struct sample blend(const struct tracked_image *image, const struct taps taps[3])
{
    struct sample sample = {0};

    for (int corner = 0; corner < CORNERS; corner++) {
        struct point texel;
        double weight = 1;

        for (int axis = 0; axis < 3; axis++) {
            const int side = corner >> axis & 1;

            texel.at[axis] = taps[axis].index[side];
            weight *= side ? taps[axis].second_weight : 1 - taps[axis].second_weight;
        }
        if (weight == 0)
            continue;

        const bool inside = is_inside(image, texel);
        const struct color color = inside ? color_of(&image->format, expected_pixel(image, texel))
                                          : border_color(&image->format);
        sample.uses_border |= !inside;
        for (int i = 0; i < COMPONENTS; i++)
            sample.color.at[i] += weight * color.at[i];
    }
    return sample;
}

/* The bits of `corner` say on which axes the point moves up by `slack`, and on which down. */
static struct sample sample_near(const struct tracked_image *image, struct sampling sampling,
                                 struct point point, int corner, double slack)
{
    struct taps taps[3];

    for (int axis = 0; axis < 3; axis++)
        taps[axis] = taps_on_axis(image, sampling, axis, point.at[axis],
                                  corner >> axis & 1 ? slack : -slack);
    return blend(image, taps);
}

static double slack_of(struct sampling sampling)
{
    return sampling.normalized || sampling.filter == CL_FILTER_LINEAR ? SLACK_IN_TEXELS : 0;
}

bool is_defined_sample(const struct tracked_image *image, struct sampling sampling,
                       struct point point)
{
    return sampling.addressing != CL_ADDRESS_NONE ||
           (!sample_near(image, sampling, point, 0, slack_of(sampling)).uses_border &&
            !sample_near(image, sampling, point, CORNERS - 1, slack_of(sampling)).uses_border);
}

static bool is_near(struct color actual, struct color exact)
{
    for (int i = 0; i < COMPONENTS; i++)
        if (!(fabs(actual.at[i] - exact.at[i]) <= FILTER_TOLERANCE))
            return false;
    return true;
}

static bool is_valid_sample(const struct tracked_image *image, struct sampling sampling,
                            struct point point, struct color actual)
{
    if (sampling.filter == CL_FILTER_LINEAR)
        return is_near(actual, sample_near(image, sampling, point, 0, 0).color);
    for (int corner = 0; corner < CORNERS; corner++)
        if (is_valid_read(&image->format, actual,
                          sample_near(image, sampling, point, corner, slack_of(sampling)).color))
            return true;
    return false;
}

void assert_samples(const struct tracked_image *image, struct sampling sampling,
                    struct points points, const cl_uint4 *colors)
{
    struct ocl_tally tally = {0};

    for (size_t i = 0; i < points.count; i++) {
        const struct color actual = unpack_color(&image->format, colors[i]);

        if (!is_valid_sample(image, sampling, points.list[i], actual))
            tally_wrong_read(&tally, points.list[i], actual,
                             sample_near(image, sampling, points.list[i], 0, 0).color);
    }
    OCL_ASSERT_TALLY(&tally, points.count);
}

cl_sampler create_sampler(struct sampling sampling)
{
    cl_sampler sampler;

    OCL_CALL2(clCreateSampler, sampler, ctx, sampling.normalized, sampling.addressing,
              sampling.filter);
    return sampler;
}

void sample_and_assert(const struct tracked_image *image, struct sampling sampling,
                       struct points points)
{
    const cl_int integers = points.integers;
    cl_sampler sampler = create_sampler(sampling);

    ocl_trying("%s, %s filter, at %s coordinates", image_text(image),
               sampling.filter == CL_FILTER_LINEAR ? "linear" : "nearest",
               integers ? "int" : "float");
    choose_probe_kernel("image_read.cl", "sample", image);
    OCL_ARG(PROBE_ARGUMENTS, sampler);
    OCL_ARG(PROBE_ARGUMENTS + 1, integers);
    assert_samples(image, sampling, points, read_at_points(image, points));
}
