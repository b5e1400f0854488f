/* Kernel writes: which pixels and channels they reach. encode.c checks the rounding. */
#include "probes.h"

static void store_every_third_pixel(const struct tracked_image *image)
{
    const struct format *format = &image->format;
    struct points points = every_pixel(image);
    const size_t last = points.count - 1;
    const uint8_t *pixels = random_pixels(format, points.count);
    cl_uint4 *colors = ocl_alloc(points.count * sizeof *colors);

    points.count = ocl_divide_up(points.count, 3);
    for (size_t i = 0; i < points.count; i++) {
        const uint8_t *pixel = pixels + i * format->bytes;

        points.list[i] = points.list[i + 1 < points.count ? 3 * i : last];
        colors[i] = pack_color(format, color_for(format, pixel));
        memcpy(expected_pixel(image, points.list[i]), pixel, format->bytes);
    }
    choose_probe_kernel("image_store.cl", "store", image);
    write_at_points(image, points, colors);
}

static void check_store(const struct tracked_image *image)
{
    store_every_third_pixel(image);
    assert_image(image);
}

static void image_store(void)
{
    const struct image_kind *kind = ocl_data();

    require_kernel_writes(kind->type);
    require_formats(for_each_format(kind, CL_MEM_WRITE_ONLY,
                                    (struct format_filter){.order = CL_RGBA}, check_store));
}

OCL_CASE(image_store, "Kernels write scattered pixels of each kind of image, and no others.")
{
    declare_image_kinds(IMAGE_KINDS);
}

static void image_store_format(void)
{
    size_t count = 0;

    for (int type = 0; type < IMAGE_TYPES; type++)
        if (type != IMAGE_3D || ocl_has_extension("cl_khr_3d_image_writes"))
            count +=
                for_each_format(&image_kinds[type], CL_MEM_WRITE_ONLY, format_group(), check_store);
    require_formats(count);
}

OCL_CASE(image_store_format, "Kernels write each component to its channel, in every format.")
{
    declare_format_groups();
}

static void load_after_each_change(const struct tracked_image *image)
{
    const size_t origin[3] = {0};
    const size_t extent[3] = {image->size[0] * image->format.bytes, image->size[1], image->size[2]};
    const struct points points = every_pixel(image);
    uint8_t *pixels = random_pixels(&image->format, points.count);

    assert_loads(image, points);

    ocl_trying("%s, after a kernel wrote it", image_text(image));
    store_every_third_pixel(image);
    assert_loads(image, points);

    ocl_trying("%s, after the host wrote it", image_text(image));
    pitched_copy(image->expected, pitched_memory(pixels, 0, 0, extent), extent);
    OCL_CALL(clEnqueueWriteImage, queue, image->object, CL_FALSE, origin, image->size, 0, 0, pixels,
             0, NULL, NULL);
    assert_loads(image, points);
}

static void image_reload(void)
{
    const struct image_kind *kind = ocl_data();
    const struct format_filter rgba8 = {CL_RGBA, .type = CL_UNSIGNED_INT8};

    require_kernel_writes(kind->type);
    require_formats(for_each_format(kind, CL_MEM_READ_WRITE, rgba8, load_after_each_change));
}

OCL_CASE(image_reload, "A kernel sees what another kernel, or the host, wrote since it last read.")
{
    declare_image_kinds(IMAGE_KINDS);
}
