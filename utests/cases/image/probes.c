#include "probes.h"

/* One size for every launch, as some drivers compile a kernel anew for each. */
enum { GROUP_SIZE = 16 };

struct points every_pixel(const struct tracked_image *image)
{
    const size_t count = pixel_count(image->size);
    const struct points points = {count, ocl_alloc(count * sizeof *points.list), true};
    struct point *next = points.list;

    for (size_t z = 0; z < image->size[2]; z++)
        for (size_t y = 0; y < image->size[1]; y++)
            for (size_t x = 0; x < image->size[0]; x++)
                *next++ = (struct point){{x, y, z}};
    return points;
}

uint8_t *expected_pixel(const struct tracked_image *image, struct point point)
{
    const size_t position[3] = {point.at[0], point.at[1], point.at[2]};

    return expected_at(image, position).start;
}

static const char *kernel_suffix(const struct format *format)
{
    if (format->order->id == CL_DEPTH)
        return "depth";
    if (!is_integer_format(format))
        return "f";
    return format->type->encoding == INT ? "i" : "ui";
}

const char *language_2_option(void)
{
    return ocl_has_version(3, 0) ? "-cl-std=CL3.0" : "-cl-std=CL2.0";
}

const char *options_for(const struct format *format)
{
    if (format->order->id != CL_DEPTH)
        return NULL;
    return ocl_format("-DDEPTH_IMAGES %s",
                      ocl_has_extension("cl_khr_depth_images") ? "" : language_2_option());
}

void choose_probe_kernel(const char *file, const char *action, const struct tracked_image *image)
{
    const char *name =
        ocl_format("%s_%s_%s", action, image->kind->type->name, kernel_suffix(&image->format));

    ocl_kernel_from_file(file, name, options_for(&image->format));
}

static cl_mem coordinate_buffer(struct points points)
{
    union {
        cl_int4 integers;
        cl_float4 reals;
    } *coordinates = ocl_alloc_zeroed(points.count * sizeof *coordinates);

    for (size_t i = 0; i < points.count; i++)
        for (int axis = 0; axis < 3; axis++)
            if (points.integers)
                coordinates[i].integers.s[axis] = points.list[i].at[axis];
            else
                coordinates[i].reals.s[axis] = points.list[i].at[axis];
    return ocl_input_buffer(coordinates, points.count * sizeof *coordinates);
}

static void launch_probes(const struct tracked_image *image, struct points points, cl_mem colors)
{
    const cl_uint count = points.count;
    cl_mem coordinates = coordinate_buffer(points);

    OCL_ARG(0, image->object);
    OCL_ARG(1, count);
    OCL_ARG(2, coordinates);
    OCL_ARG(3, colors);
    locals[0] = GROUP_SIZE;
    globals[0] = ocl_round_up(count, GROUP_SIZE);
    OCL_NDRANGE(1);
}

const cl_uint4 *read_at_points(const struct tracked_image *image, struct points points)
{
    const size_t bytes = points.count * sizeof(cl_uint4);
    /* Poison would pass for a NaN or a -1, so the colours start random. */
    cl_mem colors = ocl_input_buffer(ocl_random_bytes(bytes), bytes);

    launch_probes(image, points, colors);
    return ocl_read(colors);
}

void write_at_points(const struct tracked_image *image, struct points points,
                     const cl_uint4 *colors)
{
    launch_probes(image, points, ocl_input_buffer(colors, points.count * sizeof *colors));
}

void assert_loads(const struct tracked_image *image, struct points points)
{
    const struct format *format = &image->format;
    struct ocl_tally tally = {0};

    choose_probe_kernel("image_read.cl", "load", image);
    const cl_uint4 *colors = read_at_points(image, points);
    for (size_t i = 0; i < points.count; i++) {
        const struct color actual = unpack_color(format, colors[i]);
        const struct color exact = color_of(format, expected_pixel(image, points.list[i]));

        if (!is_valid_read(format, actual, exact))
            tally_wrong_read(&tally, points.list[i], actual, exact);
    }
    OCL_ASSERT_TALLY(&tally, points.count);
}

void tally_wrong_read(struct ocl_tally *tally, struct point point, struct color actual,
                      struct color expected)
{
    if (tally->wrong) {
        tally->wrong++;
        return;
    }
    ocl_tally_wrong(tally, "at (%.10g, %.10g, %.10g) read %s, expected %s", point.at[0],
                    point.at[1], point.at[2], color_text(actual), color_text(expected));
}

void require_kernel_writes(const struct image_type *type)
{
    if (type == &image_types[IMAGE_3D])
        ocl_require_extension("cl_khr_3d_image_writes");
}
