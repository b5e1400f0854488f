#include "utests/lib/sampler.h"

#include "utests/lib/allowed.h"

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

struct sample {
    struct ocl_color color;
    bool uses_border;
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
static struct taps taps_on_axis(const struct ocl_memory *image, struct ocl_sampling sampling,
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

/* Opaque where the format has no alpha, no ignored channel in its place, and no intensity. */
static struct ocl_color border_color(const struct ocl_pixel_format *format)
{
    const bool transparent =
        strpbrk(format->order->stored, "ax") || format->order->id == CL_INTENSITY;

    return (struct ocl_color){{0, 0, 0, !transparent}};
}

/* The bits of `corner` say on which axes the point moves up by `slack`, and on which down. */
static struct sample sample_near(const struct ocl_memory *image, struct ocl_sampling sampling,
                                 struct ocl_point point, int corner, double slack)
{
    struct taps taps[3];
    struct sample sample = {0};

    for (int axis = 0; axis < 3; axis++)
        taps[axis] = taps_on_axis(image, sampling, axis, point.at[axis],
                                  corner >> axis & 1 ? slack : -slack);
    for (int tap = 0; tap < (sampling.filter == CL_FILTER_LINEAR ? CORNERS : 1); tap++) {
        struct ocl_point texel;
        double weight = 1;
        bool inside = true;

        for (int axis = 0; axis < 3; axis++) {
            const int side = tap >> axis & 1;

            texel.at[axis] = taps[axis].index[side];
            weight *= side ? taps[axis].second_weight : 1 - taps[axis].second_weight;
            inside &= texel.at[axis] >= 0 && texel.at[axis] < image->size[axis];
        }
        if (weight == 0)
            continue;

        const struct ocl_color color =
            inside ? ocl_color_of(image->format, ocl_expected_pixel(image, texel))
                   : border_color(image->format);
        sample.uses_border |= !inside;
        for (int i = 0; i < OCL_COMPONENTS; i++)
            sample.color.at[i] += weight * color.at[i];
    }
    return sample;
}

static double slack_of(struct ocl_sampling sampling)
{
    return sampling.normalized || sampling.filter == CL_FILTER_LINEAR ? SLACK_IN_TEXELS : 0;
}

bool ocl_is_defined_sample(const struct ocl_memory *image, struct ocl_sampling sampling,
                           struct ocl_point point)
{
    return sampling.addressing != CL_ADDRESS_NONE ||
           (!sample_near(image, sampling, point, 0, slack_of(sampling)).uses_border &&
            !sample_near(image, sampling, point, CORNERS - 1, slack_of(sampling)).uses_border);
}

static bool is_near(struct ocl_color actual, struct ocl_color exact, int components)
{
    for (int i = 0; i < components; i++)
        if (!(fabs(actual.at[i] - exact.at[i]) <= FILTER_TOLERANCE))
            return false;
    return true;
}

static bool is_valid_sample(const struct ocl_memory *image, struct ocl_sampling sampling,
                            struct ocl_point point, struct ocl_color actual, int components)
{
    if (sampling.filter == CL_FILTER_LINEAR)
        return is_near(actual, sample_near(image, sampling, point, 0, 0).color, components);
    for (int corner = 0; corner < CORNERS; corner++)
        if (ocl_is_valid_read(image->format, actual,
                              sample_near(image, sampling, point, corner, slack_of(sampling)).color,
                              components))
            return true;
    return false;
}

struct reading {
    const struct ocl_memory *image;
    struct ocl_sampling sampling;
    struct ocl_point point;
    cl_uint4 color;
    int component;
};

static bool is_right_component(const void *context, uint64_t bits)
{
    struct reading reading = *(const struct reading *)context;

    reading.color.s[reading.component] = (cl_uint)bits;
    return is_valid_sample(reading.image, reading.sampling, reading.point,
                           ocl_unpack_color(reading.image->format, reading.color),
                           reading.component + 1);
}

/* Of the first wrong component. */
static void give_evidence(const struct ocl_tally *tally, struct reading reading,
                          const cl_uint4 *actual)
{
    const struct ocl_pixel_format *format = reading.image->format;

    while (reading.component < OCL_ALPHA &&
           is_right_component(&reading, actual->s[reading.component]))
        reading.component++;

    struct ocl_evidence evidence = {&actual->s[reading.component], sizeof(cl_uint),
                                    .is_float = !ocl_is_encoded(format, OCL_AS_INTEGER)};
    for (int corner = 0; corner < CORNERS; corner++) {
        const struct sample near = sample_near(reading.image, reading.sampling, reading.point,
                                               corner, slack_of(reading.sampling));
        ocl_allow_around(&evidence, (struct ocl_value_rule){is_right_component, &reading},
                         ocl_pack_color(format, near.color).s[reading.component]);
    }
    ocl_give_evidence(tally, &evidence);
}

void ocl_check_colors(const char *name, const struct ocl_memory *image,
                      struct ocl_sampling sampling, struct ocl_points points,
                      const cl_uint4 *colors)
{
    const bool implied_alpha = !strchr(image->format->order->stored, 'a');
    struct ocl_tally color = {0}, alpha = {0};

    for (size_t i = 0; i < points.count; i++) {
        const struct ocl_point point = points.list[i];
        const struct ocl_color actual = ocl_unpack_color(image->format, colors[i]);

        if (is_valid_sample(image, sampling, point, actual, OCL_COMPONENTS))
            continue;

        struct ocl_tally *tally =
            implied_alpha && is_valid_sample(image, sampling, point, actual, OCL_ALPHA) ? &alpha
                                                                                        : &color;
        if (!tally->wrong && ocl_dumped_check())
            give_evidence(tally, (struct reading){image, sampling, point, colors[i], 0},
                          &colors[i]);
        if (tally->wrong)
            tally->wrong++;
        else
            ocl_tally_wrong(tally, "at (%.10g, %.10g, %.10g) read %s, expected %s", point.at[0],
                            point.at[1], point.at[2], ocl_color_text(actual),
                            ocl_color_text(sample_near(image, sampling, point, 0, 0).color));
    }
    OCL_CHECK_TALLY(&color, points.count, "%s", name);
    OCL_CHECK_TALLY(&alpha, implied_alpha ? points.count : 0, "%s.alpha", name);
}

void ocl_check_samples(const char *name, const struct ocl_memory *image,
                       struct ocl_sampling sampling, struct ocl_points points)
{
    cl_sampler sampler;

    ocl_trying("%s, %s filter, at %s coordinates", image->text,
               sampling.filter == CL_FILTER_LINEAR ? "linear" : "nearest",
               points.integers ? "int" : "float");
    OCL_SAMPLER_FOR(sampler, sampling);
    ocl_choose_probe("image_probe_read.cl", "sample", image);
    OCL_ARG(OCL_PROBE_ARGUMENTS, sampler);
    OCL_ARG(OCL_PROBE_ARGUMENTS + 1, (cl_int){points.integers});
    ocl_check_colors(name, image, sampling, points, ocl_read_at(image, points));
}

void ocl_check_loads(const char *name, const struct ocl_memory *image, struct ocl_points points)
{
    const struct ocl_sampling implied = {CL_ADDRESS_NONE, CL_FILTER_NEAREST, false};

    ocl_trying("%s, without a sampler", image->text);
    ocl_choose_probe("image_probe_read.cl", "load", image);
    ocl_check_colors(name, image, implied, points, ocl_read_at(image, points));
}

bool ocl_can_filter(const struct ocl_pixel_format *format)
{
    return ocl_is_encoded(format, ocl_is_embedded() && !ocl_has_version(2, 0) ? OCL_AS_NORMALIZED
                                                                              : OCL_AS_REAL);
}

struct ocl_points ocl_pixel_centers(const struct ocl_memory *image, double shift)
{
    struct ocl_points points = ocl_every_pixel(image);

    points.integers = false;
    for (size_t i = 0; i < points.count; i++)
        for (int axis = 0; axis < image->kind->type->dimensions; axis++)
            points.list[i].at[axis] += 0.5 + shift;
    return points;
}
