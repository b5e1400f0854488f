/* The entry points that make images, or ask about them. */
#include "utests/lib/misuse_arguments.h"

enum { SIDE = OCL_SAMPLE_SIDE, PIXEL = 4, ROW = SIDE * PIXEL };
enum creator { PLAIN, WITH_PROPERTIES, OLD };

/* A format that is valid, and that the device does not list; or one with an order of 0. */
static cl_image_format unlisted_format(cl_mem_object_type type)
{
    static const cl_image_format rare[] = {{CL_RGBx, CL_UNORM_SHORT_555},
                                           {CL_RGB, CL_UNORM_INT_101010},
                                           {CL_RA, CL_SNORM_INT8},
                                           {CL_INTENSITY, CL_SNORM_INT16}};
    for (size_t i = 0; i < OCL_COUNT(rare); i++)
        if (!ocl_has_format(CL_MEM_READ_ONLY, type, rare[i]))
            return rare[i];
    return (cl_image_format){0};
}

/* No device supports a format that is not valid, so both errors hold. */
static const cl_image_format *format(cl_mem_object_type type)
{
    static const struct {
        const char *name;
        cl_image_format format;
        bool may_be_listed; /* only earlier editions of the specification forbid it */
    } invalid[] = {
        {"unknown_order", .format = {OCL_UNKNOWN_NAME, CL_UNORM_INT8}},
        {"unknown_channel_type", .format = {CL_RGBA, OCL_UNKNOWN_NAME}},
        {"rgb_of_bytes", {CL_RGB, CL_UNORM_INT8}, .may_be_listed = true},
        {"packed_rgba", .format = {CL_RGBA, CL_UNORM_SHORT_565}},
    };
    const cl_image_format unlisted = unlisted_format(type);
    for (size_t i = 0; i < OCL_COUNT(invalid); i++)
        if (!(invalid[i].may_be_listed &&
              ocl_has_format(CL_MEM_READ_ONLY, type, invalid[i].format)) &&
            ocl_misuse(invalid[i].name, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR) &&
            ocl_misuse(invalid[i].name, CL_IMAGE_FORMAT_NOT_SUPPORTED))
            return &invalid[i].format;
    if (unlisted.image_channel_order &&
        ocl_misuse("unlisted_format", CL_IMAGE_FORMAT_NOT_SUPPORTED))
        return OCL_GUARDED(cl_image_format, unlisted);
    return OCL_NEEDED("format", CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                      OCL_GUARDED(cl_image_format, OCL_SAMPLE_FORMAT));
}

/* In earlier editions of the specification, a wrong size is also a descriptor that is not valid. */
static bool is_wrong_size(const char *name)
{
    return ocl_misuse(name, CL_INVALID_IMAGE_SIZE) && ocl_misuse(name, CL_INVALID_IMAGE_DESCRIPTOR);
}

/* Returns whether the size is over the device's limit. */
static bool vary_size(const struct ocl_image_type *type, cl_image_desc *shape)
{
    size_t *sides[] = {&shape->image_width, &shape->image_height, &shape->image_depth};
    bool too_large = false;
    if (type->axes > type->dimensions)
        sides[type->dimensions] = &shape->image_array_size;
    for (int axis = 0; axis < 3 && axis < type->axes; axis++) {
        if (is_wrong_size(ocl_format("%c_of_0", "xyz"[axis])))
            *sides[axis] = 0;
        if (!shape->buffer && is_wrong_size(ocl_format("%c_over_limit", "xyz"[axis]))) {
            *sides[axis] = ocl_device_number(type->limits[axis]) + 1;
            too_large = true;
        }
    }
    return too_large;
}

/* Only the calls of OpenCL 1.1 name an error for these. */
static void vary_old_arguments(cl_image_desc *shape)
{
    if (is_wrong_size("short_row_pitch"))
        shape->image_row_pitch = ROW - PIXEL;
    if (is_wrong_size("uneven_row_pitch"))
        shape->image_row_pitch = ROW + 1;
    if (shape->image_depth && is_wrong_size("short_slice_pitch"))
        shape->image_slice_pitch = (size_t)ROW * (SIDE - 1);
    if (shape->image_depth && is_wrong_size("uneven_slice_pitch"))
        shape->image_slice_pitch = ROW * SIDE + PIXEL;
    if (shape->image_depth && is_wrong_size("depth_of_1"))
        shape->image_depth = 1;
}

static cl_mem try_creator(enum creator creator, cl_mem_flags flags, const cl_image_desc *shape,
                          void *host)
{
    const cl_image_format *pixels = format(shape->image_type);
    if (creator == PLAIN)
        return OCL_TRY_CREATOR(clCreateImage, OCL_THE_CONTEXT, flags, pixels, shape, host);
    if (creator == WITH_PROPERTIES)
        return OCL_TRY_CREATOR(clCreateImageWithProperties, OCL_THE_CONTEXT,
                               ocl_memory_properties(), flags, pixels, shape, host);
    if (shape->image_type == CL_MEM_OBJECT_IMAGE2D)
        return OCL_TRY_CREATOR(clCreateImage2D, OCL_THE_CONTEXT, flags, pixels, shape->image_width,
                               shape->image_height, shape->image_row_pitch, host);
    return OCL_TRY_CREATOR(clCreateImage3D, OCL_THE_CONTEXT, flags, pixels, shape->image_width,
                           shape->image_height, shape->image_depth, shape->image_row_pitch,
                           shape->image_slice_pitch, host);
}

/* The flags are the same for each type, so only the 2D and 3D images vary them. */
static void create_image(enum creator creator, int type_index)
{
    const struct ocl_image_type *type = &ocl_image_types[type_index];
    const bool varies_flags = type_index == OCL_IMAGE_2D || creator == OLD;
    const size_t bytes = (size_t)ROW * (type->axes > 1 ? SIDE : 1) * (type->axes > 2 ? SIDE : 1);
    OCL_EACH_MISUSE()
    {
        cl_image_desc *shape = OCL_GUARDED(cl_image_desc, ocl_sample_shape(type));
        cl_mem_flags flags = CL_MEM_READ_ONLY;
        void *host = NULL;
        if (!vary_size(type, shape) && varies_flags) {
            flags = ocl_creation_flags();
            host = ocl_creation_pointer(bytes);
        }
        if (creator == OLD)
            vary_old_arguments(shape);
        if (shape->buffer) {
            shape->buffer = ocl_viewed_buffer(bytes);
            flags = ocl_view_flags();
        }
        if (host)
            ocl_fill_random(host, bytes);
        cl_mem made = try_creator(creator, flags, shape, host);
        if (made)
            OCL_ASSERT_EQUAL(OCL_QUERY(clGetMemObjectInfo, made, CL_MEM_TYPE), type->id);
        if (made && host)
            OCL_ASSERT_BYTES(ocl_read(made), host, bytes);
    }
}

static void create_2d_over_buffer(void)
{
    cl_image_desc shape = ocl_sample_shape(&ocl_image_types[OCL_IMAGE_2D]);
    const size_t alignment = ocl_device_number(CL_DEVICE_IMAGE_PITCH_ALIGNMENT);
    const size_t pitch = PIXEL * ocl_round_up(SIDE, ocl_max(alignment, 1));
    OCL_EACH_MISUSE()
    {
        ocl_due_without(CL_DEVICE_IMAGE_PITCH_ALIGNMENT);
        shape.buffer = ocl_viewed_buffer(2 * pitch * SIDE);
        shape.image_row_pitch = pitch;
        if (alignment > 1 && ocl_misuse("misaligned_pitch", CL_INVALID_IMAGE_FORMAT_DESCRIPTOR) &&
            ocl_misuse("misaligned_pitch", CL_INVALID_IMAGE_DESCRIPTOR))
            shape.image_row_pitch += PIXEL;
        OCL_TRY_CREATOR(clCreateImage, ctx, ocl_view_flags(), &OCL_SAMPLE_FORMAT, &shape, NULL);
    }
}

/* A list with room for fewer formats than there are is filled, and no more. */
static void list_formats(void)
{
    ocl_require_images();
    OCL_EACH_MISUSE()
    {
        cl_image_format *first = OCL_GUARDED(cl_image_format, {0});
        const cl_mem_flags flags =
            OCL_NUMBER(CL_INVALID_VALUE, CL_MEM_READ_ONLY,
                       {"read_and_write_only", CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY});
        if (OCL_TRY(clGetSupportedImageFormats, OCL_THE_CONTEXT, ocl_flags(CL_INVALID_VALUE, flags),
                    OCL_NUMBER(CL_INVALID_VALUE, CL_MEM_OBJECT_IMAGE2D,
                               {"unknown_type", OCL_UNKNOWN_NAME},
                               {"buffer_type", CL_MEM_OBJECT_BUFFER}),
                    OCL_WRONG("no_room", CL_INVALID_VALUE, 1, 0), first,
                    OCL_ALSO("list_alone", OCL_GUARDED(cl_uint, 0), NULL)))
            OCL_ASSERT(ocl_has_format(CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D, *first));
    }
}

static void runtime_call_image(void)
{
    ocl_errors_of_clause("Creating Image Objects");
    for (int type = 0; type < OCL_IMAGE_TYPES; type++)
        OCL_VARIANT(ocl_format("clCreateImage-%s", ocl_image_types[type].name),
                    create_image(PLAIN, type));
    ocl_next_variant_since(3, 0);
    OCL_VARIANT("clCreateImage-2d_over_buffer", create_2d_over_buffer());
    ocl_next_variant_since(3, 0);
    OCL_VARIANT("clCreateImageWithProperties", create_image(WITH_PROPERTIES, OCL_IMAGE_2D));
    OCL_VARIANT("clCreateImage2D", create_image(OLD, OCL_IMAGE_2D));
    OCL_VARIANT("clCreateImage3D", create_image(OLD, OCL_IMAGE_3D));
    ocl_errors_of_clause("Querying List of Supported Image Formats");
    OCL_VARIANT("clGetSupportedImageFormats", list_formats());
    ocl_errors_of_clause("Image Object Queries");
    OCL_CALL_VARIANT(clGetImageInfo, OCL_A_MEMORY(ocl_sample_image(CL_MEM_READ_ONLY)),
                     OCL_THE_QUESTION(CL_IMAGE_WIDTH, size_t));
}

OCL_LIST_CASE(runtime_call_image, "Makes each call that creates images, rightly and wrongly.")

OCL_CLAUSE("Creating Image Objects")
