#include "utests/lib/image_probe.h"

#include "utests/lib/groups.h"

/* One size for every launch, as some drivers compile a kernel anew for each. */
enum { GROUP_SIZE = 16 };

struct ocl_points ocl_every_pixel(const struct ocl_memory *image)
{
    const size_t *size = image->size, count = ocl_volume(size);
    const struct ocl_points points = {count, ocl_alloc(count * sizeof *points.list), true};

    for (size_t i = 0; i < count; i++) {
        const size_t row = i / size[0], slice = row / size[1];

        points.list[i] = (struct ocl_point){{i % size[0], row % size[1], slice}};
    }
    return points;
}

uint8_t *ocl_expected_pixel(const struct ocl_memory *image, struct ocl_point point)
{
    return ocl_pitched_at(image->expected, (size_t[3])OCL_XYZ(point.at)).start;
}

void ocl_require_image_writes(const struct ocl_image_type *type)
{
    if (!ocl_has_image_writes(type->id))
        ocl_skip("kernels cannot write to %s images on this device", type->name);
}

const char *ocl_probe_options(const struct ocl_memory *image)
{
    const bool depth = image->format->order->id == CL_DEPTH;

    return ocl_format(
        "%s%s%s%s", ocl_has_3d_images() ? "" : "-DNO_3D_IMAGES ",
        ocl_has_image_writes(CL_MEM_OBJECT_IMAGE2D_ARRAY) ? "" : "-DNO_2D_ARRAY_WRITES ",
        depth ? "-DDEPTH_IMAGES " : "",
        depth && !ocl_has_extension("cl_khr_depth_images") ? ocl_require_language_2() : "");
}

void ocl_choose_probe(const char *file, const char *action, const struct ocl_memory *image)
{
    const struct ocl_pixel_format *format = image->format;
    const char *integer = ocl_is_encoded(format, OCL_AS_INT) ? "i" : "ui";
    const char *real = format->order->id == CL_DEPTH ? "depth" : "f";

    ocl_kernel_from_file(file,
                         ocl_format("%s_%s_%s", action, image->kind->type->name,
                                    ocl_is_encoded(format, OCL_AS_INTEGER) ? integer : real),
                         ocl_probe_options(image));
}

cl_mem ocl_launch_probe(const struct ocl_memory *image, struct ocl_points points,
                        const void *colors)
{
    union {
        cl_int4 integers;
        cl_float4 reals;
    } *at = ocl_alloc_zeroed(points.count * sizeof *at);

    for (size_t i = 0; i < points.count; i++)
        for (int axis = 0; axis < 3; axis++)
            if (points.integers)
                at[i].integers.s[axis] = points.list[i].at[axis];
            else
                at[i].reals.s[axis] = points.list[i].at[axis];
    buf[0] = ocl_input_buffer(at, points.count * sizeof *at);
    buf[1] = ocl_input_buffer(colors, points.count * sizeof(cl_uint4));
    OCL_ARGS(image->object, (cl_uint){points.count}, buf[0], buf[1]);
    ocl_cover(points.count, 1, GROUP_SIZE, 1);
    OCL_NDRANGE(1);
    return buf[1];
}

const cl_uint4 *ocl_read_at(const struct ocl_memory *image, struct ocl_points points)
{
    /* Poison would pass for a NaN or a -1, so the colours start random. */
    return ocl_read(
        ocl_launch_probe(image, points, ocl_random_bytes(points.count * sizeof(cl_uint4))));
}

void ocl_write_at(const struct ocl_memory *image, struct ocl_points points, const cl_uint4 *colors)
{
    ocl_require_image_writes(image->kind->type);
    ocl_choose_probe("image_probe_write.cl", "store", image);
    ocl_launch_probe(image, points, colors);
}

void ocl_store_scattered(const struct ocl_memory *image)
{
    struct ocl_points points = ocl_every_pixel(image);
    const size_t last = points.count - 1, bytes = image->format->bytes;
    const uint8_t *pixels = ocl_random_pixels(image->format, points.count);
    cl_uint4 *colors = ocl_alloc(points.count * sizeof *colors);

    points.count = ocl_divide_up(points.count, 3);
    for (size_t i = 0; i < points.count; i++) {
        points.list[i] = points.list[i + 1 < points.count ? 3 * i : last];
        colors[i] = ocl_color_for(image->format, pixels + i * bytes);
        memcpy(ocl_expected_pixel(image, points.list[i]), pixels + i * bytes, bytes);
    }
    ocl_write_at(image, points, colors);
}
