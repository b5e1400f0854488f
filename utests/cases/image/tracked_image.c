#include "tracked_image.h"

const struct image_type image_types[IMAGE_TYPES] = {
    [IMAGE_1D] = {"1d", CL_MEM_OBJECT_IMAGE1D, 1, false},
    [IMAGE_1D_ARRAY] = {"1d_array", CL_MEM_OBJECT_IMAGE1D_ARRAY, 1, true},
    [IMAGE_2D] = {"2d", CL_MEM_OBJECT_IMAGE2D, 2, false},
    [IMAGE_2D_ARRAY] = {"2d_array", CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, true},
    [IMAGE_3D] = {"3d", CL_MEM_OBJECT_IMAGE3D, 3, false},
    [IMAGE_1D_BUFFER] = {"1d_buffer", CL_MEM_OBJECT_IMAGE1D_BUFFER, 1, false},
};

#define ALLOC_HOST (CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR)

const struct image_kind image_kinds[IMAGE_KINDS] = {
    {"1d", &image_types[IMAGE_1D], .flags = CL_MEM_COPY_HOST_PTR},
    {"1d_array", &image_types[IMAGE_1D_ARRAY], .flags = CL_MEM_COPY_HOST_PTR},
    {"2d", &image_types[IMAGE_2D], .flags = CL_MEM_COPY_HOST_PTR},
    {"2d_array", &image_types[IMAGE_2D_ARRAY], .flags = CL_MEM_COPY_HOST_PTR},
    {"3d", &image_types[IMAGE_3D], .flags = CL_MEM_COPY_HOST_PTR},
    {"1d_buffer", &image_types[IMAGE_1D_BUFFER], .over_buffer = true, .buffer = BUFFER_PLAIN},
    {"1d_use_host", &image_types[IMAGE_1D], CL_MEM_USE_HOST_PTR, .padding = PADDED_ROWS},
    {"1d_array_use_host", &image_types[IMAGE_1D_ARRAY], CL_MEM_USE_HOST_PTR,
     .padding = PADDED_ROWS},
    {"2d_use_host", &image_types[IMAGE_2D], CL_MEM_USE_HOST_PTR, .padding = PADDED_ROWS},
    {"2d_array_use_host", &image_types[IMAGE_2D_ARRAY], CL_MEM_USE_HOST_PTR,
     .padding = PADDED_ROWS},
    {"3d_use_host", &image_types[IMAGE_3D], CL_MEM_USE_HOST_PTR, .padding = PADDED_SLICES},
    {"1d_buffer_use_host", &image_types[IMAGE_1D_BUFFER], .over_buffer = true,
     .buffer = BUFFER_USE_HOST},
    {"2d_alloc_host", &image_types[IMAGE_2D], .flags = ALLOC_HOST},
    {"1d_sub_buffer", &image_types[IMAGE_1D_BUFFER], .over_buffer = true, .buffer = BUFFER_SUB},
    {"2d_buffer", &image_types[IMAGE_2D], .over_buffer = true, .buffer = BUFFER_PLAIN},
};

void declare_image_kinds(int count)
{
    for (int i = 0; i < count; i++)
        OCL_UTEST(image_kinds[i].name, .data = &image_kinds[i]);
}

int image_axes(const struct image_type *type)
{
    return type->dimensions + type->layered;
}

size_t pixel_count(const size_t size[3])
{
    return size[0] * size[1] * size[2];
}

static cl_image_desc describe(const struct tracked_image *image)
{
    const struct image_type *type = image->kind->type;

    return (cl_image_desc){
        .image_type = type->id,
        .image_width = image->size[0],
        .image_height = type->dimensions > 1 ? image->size[1] : 0,
        .image_depth = type->dimensions > 2 ? image->size[2] : 0,
        .image_array_size = type->layered ? image->size[type->dimensions] : 0,
    };
}

static void create_from_host(struct tracked_image *image, cl_mem_flags access,
                             const size_t region[3])
{
    const struct image_kind *kind = image->kind;
    cl_image_desc description = describe(image);

    if (kind->padding >= PADDED_ROWS)
        description.image_row_pitch = region[0] + 3 * image->format.bytes;
    if (kind->padding >= PADDED_SLICES && image_axes(kind->type) == 3)
        description.image_slice_pitch = description.image_row_pitch * (region[1] + 2);

    struct pitched host =
        pitched_memory(NULL, description.image_row_pitch, description.image_slice_pitch, region);
    /* A driver that accepts a box just past the image lands in the spare slice, not in the heap. */
    host.start = ocl_random_bytes(host.slice_pitch * (region[2] + 1));
    pitched_copy(host, image->expected, region);
    OCL_CREATE_IMAGE(image->object, access | kind->flags, &image->format.id, &description,
                     host.start);
    if (kind->flags & CL_MEM_USE_HOST_PTR)
        image->host = host;
    else
        memset(host.start, OCL_POISON, host.slice_pitch * region[2]);
}

static void create_and_write(struct tracked_image *image, cl_mem_flags access)
{
    const cl_image_desc description = describe(image);
    const size_t origin[3] = {0};

    OCL_CREATE_IMAGE(image->object, access | image->kind->flags, &image->format.id, &description,
                     NULL);
    OCL_WRITE_IMAGE(image->object, origin, image->size, image->expected.start);
}

static size_t buffer_row_pitch(const struct tracked_image *image)
{
    if (!ocl_has_extension("cl_khr_image2d_from_buffer"))
        ocl_skip("the device cannot make a 2D image from a buffer");
    return image->format.bytes *
           ocl_round_up(image->size[0] + 1,
                        ocl_max(1, ocl_device_number(CL_DEVICE_IMAGE_PITCH_ALIGNMENT)));
}

static void create_over_buffer(struct tracked_image *image, cl_mem_flags access,
                               const size_t region[3])
{
    cl_image_desc description = describe(image);
    const struct pitched pixels = image->expected;

    if (image->kind->type->dimensions > 1)
        description.image_row_pitch = buffer_row_pitch(image);
    image->expected = pitched_memory(NULL, description.image_row_pitch, 0, region);

    /* The buffer has room to spare, which the image must leave alone. */
    image->buffer = track_buffer(image->kind->buffer, image->expected.slice_pitch + region[0]);
    image->expected.start = image->buffer.expected;
    description.buffer = image->buffer.object;
    OCL_CREATE_IMAGE(image->object, access, &image->format.id, &description, NULL);

    /* The pixels arrive through the buffer once the image exists: a view cannot be a copy. */
    pitched_copy(image->expected, pixels, region);
    OCL_CALL(clEnqueueWriteBuffer, queue, image->buffer.object, CL_TRUE, 0, image->buffer.size,
             image->buffer.expected, 0, NULL, NULL);
}

struct tracked_image track_image(const struct image_kind *kind, cl_mem_flags access,
                                 const struct format *format, const size_t size[3], uint8_t *pixels)
{
    struct tracked_image image = {.kind = kind, .format = *format};

    for (int axis = 0; axis < 3; axis++)
        image.size[axis] = axis < image_axes(kind->type) ? size[axis] : 1;
    const size_t region[3] = {image.size[0] * format->bytes, image.size[1], image.size[2]};
    image.expected = pitched_memory(
        pixels ? pixels : random_pixels(format, pixel_count(image.size)), 0, 0, region);

    ocl_trying("creating %s", image_text(&image));
    if (kind->over_buffer)
        create_over_buffer(&image, access, region);
    else if (kind->flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR))
        create_from_host(&image, access, region);
    else
        create_and_write(&image, access);
    ocl_trying("%s", image_text(&image));
    return image;
}

struct pitched expected_at(const struct tracked_image *image, const size_t position[3])
{
    const size_t origin[3] = {position[0] * image->format.bytes, position[1], position[2]};

    return pitched_from(image->expected, origin);
}

void assert_image(const struct tracked_image *image)
{
    if (image->kind->over_buffer) {
        assert_buffer(&image->buffer);
        return;
    }

    const size_t origin[3] = {0}, count = pixel_count(image->size);
    uint8_t *pixels = ocl_alloc(count * image->format.bytes);

    memset(pixels, OCL_POISON, count * image->format.bytes);
    OCL_READ_IMAGE(image->object, origin, image->size, pixels);
    clear_ignored_bits(&image->format, pixels, count);
    OCL_ASSERT_BYTES(pixels, image->expected.start, count * image->format.bytes);
    ocl_free(pixels);
}

const char *image_text(const struct tracked_image *image)
{
    return ocl_format("a %zux%zux%zu %s image of %s %s", image->size[0], image->size[1],
                      image->size[2], image->kind->name, image->format.order->name,
                      image->format.type->name);
}

size_t for_each_format(const struct image_kind *kind, cl_mem_flags access,
                       struct format_filter filter, image_check *check)
{
    static const size_t size[3] = {11, 6, 5};
    const struct format_list formats = reported_formats(access, kind->type->id, filter);
    size_t count = 0;

    for (size_t i = 0; i < formats.count; i++) {
        /* The list of 2D formats does not say whether a buffer may hold depth. */
        if (kind->over_buffer && formats.at[i].order->id == CL_DEPTH)
            continue;

        const struct tracked_image image = track_image(kind, access, &formats.at[i], size, NULL);
        check(&image);
        count++;
    }
    return count;
}

void require_formats(size_t count)
{
    if (count == 0)
        ocl_skip("the device reports no such image format");
}
