/* Reads with every sampler, at edges, ties and far outside, give what a host sampler gives. */
#include "utests/lib/sampler.h"

enum { RANDOM_POINTS = 100, MAX_POINTS = 1024 };

static const struct coordinates {
    const char *name;
    bool integers, normalized;
} coordinate_kinds[] = {
    {"integers", true, false}, {"floats", false, false}, {"normalized", false, true}};

/* Both are in the order of their values, from CL_ADDRESS_NONE and CL_FILTER_NEAREST on. */
static const char *const addressings[] = {"none", "edge", "clamp", "repeat", "mirror"};
static const char *const filters[] = {"nearest", "linear"};
enum { FIRST_REPEATING = CL_ADDRESS_REPEAT - CL_ADDRESS_NONE };

struct reads {
    const struct ocl_memory *image;
    struct ocl_sampling sampling;
    struct ocl_points points;
};

/* Adds a random point inside the image, or up to `reach` image sizes around it, but at `texel` on
 * `fixed_axis`. image_layer tries the layers: here they are ones that a driver gets right even if
 * it wrongly scales or rounds them. */
static void add_point(struct reads *reads, size_t reach, int fixed_axis, double texel)
{
    const bool normalized = reads->sampling.normalized;
    struct ocl_point point;

    for (int axis = 0; axis < 3; axis++) {
        const size_t size = reads->image->size[axis];
        const double whole = (double)ocl_random_below((2 * reach + 1) * size) - reach * size;
        const double fraction = reads->points.integers ? 0 : ocl_random_below(1024) / 1024.0;
        const double at = axis == fixed_axis ? texel : whole + fraction;

        if (axis >= reads->image->kind->type->dimensions)
            point.at[axis] = normalized ? 0 : ocl_random_below(size);
        else
            point.at[axis] = normalized ? (float)(at / size) : at;
    }
    if (ocl_is_defined_sample(reads->image, reads->sampling, point))
        reads->points.list[reads->points.count++] = point;
}

/* Centres, boundaries and what lies just beside them. */
static void add_edges(struct reads *reads, int axis)
{
    const double size = reads->image->size[axis];
    const double boundaries[] = {-2 * size, -size, -1, 0, 1, size - 1, size, size + 1, 2 * size};
    const double far = reads->sampling.normalized ? 5 * size + 1.25 : 1e6;

    for (size_t i = 0; i < OCL_COUNT(boundaries); i++) {
        const float at = boundaries[i];
        /* No denormals beside zero: a device may flush them. */
        const float below = at ? nextafterf(at, -INFINITY) : -FLT_EPSILON;
        const double texels[] = {at, below, at - 0.5, at - 0.25, at + 0.25, at + 0.5};

        for (size_t j = 0; j < (reads->points.integers ? 1 : OCL_COUNT(texels)); j++)
            add_point(reads, 0, axis, texels[j]);
    }
    add_point(reads, 0, axis, far);
    add_point(reads, 0, axis, -far);
}

static void check_size(const struct ocl_memory *image, bool constant)
{
    const struct coordinates *kind = ocl_axis_row("coordinates");
    const int addressing = ocl_axis_value("addressing"), linear = ocl_axis_value("linear");
    const char *name = ocl_format("%zu_wide", image->size[0]);
    struct reads reads = {
        image,
        {CL_ADDRESS_NONE + addressing, CL_FILTER_NEAREST + linear, kind->normalized},
        {0, ocl_alloc(MAX_POINTS * sizeof(struct ocl_point)), kind->integers}};

    for (int axis = 0; axis < image->kind->type->dimensions; axis++)
        add_edges(&reads, axis);
    for (size_t i = 0; i < RANDOM_POINTS; i++)
        add_point(&reads, i % 2, -1, 0);
    if (!reads.points.count) /* without addressing, one pixel cannot be filtered */
        return;
    if (constant) {
        ocl_choose_probe("image_sample.cl",
                         addressing >= FIRST_REPEATING ? "repeating" : kind->name, image);
        OCL_ARG(OCL_PROBE_ARGUMENTS, (cl_int){2 * addressing + linear});
        ocl_check_colors(name, image, reads.sampling, reads.points,
                         ocl_read_at(image, reads.points));
    } else {
        ocl_check_samples(name, image, reads.sampling, reads.points);
    }
}

/* A constant sampler is one that the program declares; the others are objects. */
static void check_type(cl_channel_type channel_type, bool constant)
{
    static const size_t sizes[][3] = {{7, 5, 3}, {8, 4, 2}, {1, 1, 1}};
    const struct ocl_pixel_format *format = ocl_pixel_format(CL_RGBA, channel_type);
    const struct ocl_image_type *type = ocl_axis_row("type");

    if (!ocl_axis_value("linear") || ocl_can_filter(format))
        OCL_CHECK("%s.%s", constant ? "constant" : "object", format->name)
            for (size_t i = 0; i < OCL_COUNT(sizes); i++)
                check_size(ocl_track_image(type->plain, CL_MEM_READ_ONLY, format, sizes[i]),
                           constant);
}

static void image_sample(void)
{
    const struct coordinates *kind = ocl_axis_row("coordinates");

    check_type(CL_FLOAT, false);
    check_type(CL_UNORM_INT8, false);
    check_type(CL_SIGNED_INT16, false);
    check_type(CL_UNSIGNED_INT32, false);
    check_type(kind->integers ? CL_UNSIGNED_INT8 : CL_FLOAT, true);
}

OCL_CASE(image_sample, "Each sampler, as an object and as a constant, against a host sampler.")
{
    OCL_AXIS_OF(type, ocl_image_types, OCL_SAMPLED_TYPES)
        OCL_AXIS(coordinates, coordinate_kinds)
            OCL_AXIS_NAMES(addressing, addressings)
                OCL_AXIS_NAMES(linear, filters)
                    if ((coordinates->normalized || addressing < FIRST_REPEATING) &&
                        !(coordinates->integers && linear))
                        OCL_UTEST("{type}_{coordinates}_{addressing}_{linear}");
}

OCL_CLAUSE("OpenCL C, Addressing and Filter Modes")
OCL_COVERS("OpenCL_1.2 __opencl_c_images")
