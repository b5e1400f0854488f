/* Kernel reads with every sampler, at edges, ties and far outside. */
#include "sampler.h"

enum { RANDOM_POINTS = 100, MAX_POINTS = 1024, MAX_VALUES = 128 };
enum coordinates { INTEGERS, FLOATS, NORMALIZED, COORDINATE_KINDS };

static const char *const coordinate_names[COORDINATE_KINDS] = {"integers", "floats", "normalized"};
static const char *const addressing_names[] = {"none", "edge", "clamp", "repeat", "mirror"};

static const size_t sizes[][3] = {{7, 5, 3}, {8, 4, 2}, {1, 1, 1}};

/* Texel positions worth trying on an axis: centres, boundaries and what lies just beside them. */
static size_t edge_values(enum coordinates kind, double size, double values[MAX_VALUES])
{
    const double boundaries[] = {-2 * size, -size, -1, 0, 1, size - 1, size, size + 1, 2 * size};
    const double far = kind == NORMALIZED ? 5 * size + 1.25 : 1e6;
    size_t count = 0;

    for (size_t i = 0; i < OCL_COUNT(boundaries); i++) {
        const float at = boundaries[i];
        /* No denormals beside zero: a device may flush them. */
        const float below = at ? nextafterf(at, -INFINITY) : -FLT_EPSILON;

        values[count++] = at;
        if (kind == INTEGERS)
            continue;
        values[count++] = below;
        for (int quarter = -2; quarter <= 2; quarter++)
            if (quarter)
                values[count++] = at + quarter / 4.0;
    }
    values[count++] = far;
    values[count++] = -far;
    return count;
}

/* Inside the image, or up to `reach` image sizes around it. The choice of layer is left to
 * layers.c: here it is one that a driver gets right even if it wrongly scales or rounds it. */
static struct point random_point(const struct tracked_image *image, enum coordinates kind,
                                 size_t reach)
{
    struct point point;

    for (int axis = 0; axis < 3; axis++) {
        const size_t size = image->size[axis];
        const double texel = (double)ocl_random_below((2 * reach + 1) * size) - reach * size;

        if (axis >= image->kind->type->dimensions)
            point.at[axis] = kind == NORMALIZED ? 0 : ocl_random_below(size);
        else
            point.at[axis] = texel + (kind == INTEGERS ? 0 : ocl_random_below(1024) / 1024.0);
    }
    return point;
}

static void add_point(struct points *points, const struct tracked_image *image,
                      struct sampling sampling, struct point in_texels)
{
    struct point point = in_texels;

    if (sampling.normalized)
        for (int axis = 0; axis < image->kind->type->dimensions; axis++)
            point.at[axis] = (float)(in_texels.at[axis] / image->size[axis]);
    if (is_defined_sample(image, sampling, point))
        points->list[points->count++] = point;
}

static struct points choose_points(const struct tracked_image *image, struct sampling sampling,
                                   enum coordinates kind)
{
    struct points points = {0, ocl_alloc(MAX_POINTS * sizeof *points.list), kind == INTEGERS};

    for (int axis = 0; axis < image->kind->type->dimensions; axis++) {
        double values[MAX_VALUES];
        const size_t count = edge_values(kind, image->size[axis], values);

        for (size_t i = 0; i < count; i++) {
            struct point point = random_point(image, kind, 0);

            point.at[axis] = values[i];
            add_point(&points, image, sampling, point);
        }
    }
    for (size_t i = 0; i < RANDOM_POINTS; i++)
        add_point(&points, image, sampling, random_point(image, kind, i % 2));
    return points;
}

static struct sampling variant_sampling(void)
{
    return (struct sampling){CL_ADDRESS_NONE + ocl_axis(1), ocl_axis(2), ocl_axis(3) == NORMALIZED};
}

static void sample_with_constant(const struct tracked_image *image, struct sampling sampling,
                                 struct points points)
{
    const cl_int choice = 2 * ocl_axis(1) + (sampling.filter == CL_FILTER_LINEAR);

    ocl_trying("%s, with a constant sampler", image_text(image));
    choose_probe_kernel("image_constant_samplers.cl", coordinate_names[ocl_axis(3)], image);
    OCL_ARG(PROBE_ARGUMENTS, choice);
    assert_samples(image, sampling, points, read_at_points(image, points));
}

static void try_sizes(cl_channel_type type,
                      void (*check)(const struct tracked_image *, struct sampling, struct points))
{
    const struct image_kind *kind = &image_kinds[ocl_axis(0)];
    const struct format format = describe_format(CL_RGBA, type);
    const struct sampling sampling = variant_sampling();

    ocl_require_format(CL_MEM_READ_ONLY, kind->type->id, format.id);
    for (size_t i = 0; i < OCL_COUNT(sizes); i++) {
        const struct tracked_image image =
            track_image(kind, CL_MEM_READ_ONLY, &format, sizes[i], NULL);
        const struct points points = choose_points(&image, sampling, ocl_axis(3));

        if (points.count)
            check(&image, sampling, points);
    }
}

static void image_sample(void)
{
    try_sizes(CL_FLOAT, sample_and_assert);
    try_sizes(CL_UNORM_INT8, sample_and_assert);
    if (variant_sampling().filter == CL_FILTER_NEAREST) {
        try_sizes(CL_SIGNED_INT16, sample_and_assert);
        try_sizes(CL_UNSIGNED_INT32, sample_and_assert);
    }
    try_sizes(ocl_axis(3) == INTEGERS ? CL_UNSIGNED_INT8 : CL_FLOAT, sample_with_constant);
}

static void declare_sampler(int type, int addressing, enum coordinates kind)
{
    const char *name = ocl_format("%s_%s_%s", image_types[type].name, coordinate_names[kind],
                                  addressing_names[addressing]);

    OCL_UTEST(ocl_format("%s_nearest", name), .axes = {type, addressing, CL_FILTER_NEAREST, kind});
    if (kind != INTEGERS)
        OCL_UTEST(ocl_format("%s_linear", name),
                  .axes = {type, addressing, CL_FILTER_LINEAR, kind});
}

OCL_CASE(image_sample, "Each sampler, as an object and as a constant, against a host sampler.")
{
    for (int type = 0; type < SAMPLED_TYPES; type++)
        for (int kind = 0; kind < COORDINATE_KINDS; kind++) {
            /* Only normalized coordinates may repeat. */
            const int last = kind == NORMALIZED ? CL_ADDRESS_MIRRORED_REPEAT : CL_ADDRESS_CLAMP;

            for (int addressing = 0; addressing <= last - CL_ADDRESS_NONE; addressing++)
                declare_sampler(type, addressing, kind);
        }
}
