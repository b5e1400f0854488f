/* clCreateImage from host memory, and what clGetImageInfo then says. */
#include "tracked_image.h"

static void image_create(void)
{
    static const cl_mem_flags accesses[] = {CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY, CL_MEM_READ_WRITE};
    struct image_kind kind = image_kinds[ocl_axis(0)];

    kind.flags = ocl_axis(1);
    const enum padding most = kind.flags ? PADDED_SLICES : PACKED;
    for (size_t i = 0; i < OCL_COUNT(accesses); i++)
        for (kind.padding = PACKED; kind.padding <= most; kind.padding++)
            for_each_format(&kind, accesses[i], (struct format_filter){0}, assert_image);
}

OCL_CASE(image_create, "Creates images in every format: empty, or from packed or pitched memory.")
{
    for (int type = 0; type < SAMPLED_TYPES; type++) {
        const char *name = image_types[type].name;

        OCL_UTEST(ocl_format("%s_empty", name), .axes = {type, 0});
        OCL_UTEST(ocl_format("%s_copy", name), .axes = {type, CL_MEM_COPY_HOST_PTR});
        OCL_UTEST(ocl_format("%s_use_host", name), .axes = {type, CL_MEM_USE_HOST_PTR});
        OCL_UTEST(ocl_format("%s_alloc_host", name),
                  .axes = {type, CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR});
    }
}

static size_t image_number(const struct tracked_image *image, cl_image_info query)
{
    size_t number = SIZE_MAX;

    OCL_CALL(clGetImageInfo, image->object, query, sizeof number, &number, NULL);
    return number;
}

static void check_pitches(const struct tracked_image *image)
{
    const struct image_type *type = image->kind->type;
    const size_t row_pitch = image_number(image, CL_IMAGE_ROW_PITCH);
    const size_t slice_pitch = image_number(image, CL_IMAGE_SLICE_PITCH);

    OCL_ASSERT(row_pitch >= image->size[0] * image->format.bytes);
    if (type->layered || type->dimensions == 3)
        OCL_ASSERT(slice_pitch >= row_pitch * (type->dimensions > 1 ? image->size[1] : 1));
    else
        OCL_ASSERT_EQUAL(slice_pitch, 0);
}

static void check_info(const struct tracked_image *image)
{
    const int dimensions = image->kind->type->dimensions;
    cl_image_format format;
    cl_mem buffer;

    OCL_CALL(clGetImageInfo, image->object, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    OCL_ASSERT_BYTES(&format, &image->format.id, sizeof format);
    OCL_ASSERT_EQUAL(image_number(image, CL_IMAGE_ELEMENT_SIZE), image->format.bytes);
    OCL_ASSERT_EQUAL(image_number(image, CL_IMAGE_WIDTH), image->size[0]);
    OCL_ASSERT_EQUAL(image_number(image, CL_IMAGE_HEIGHT), dimensions > 1 ? image->size[1] : 0);
    OCL_ASSERT_EQUAL(image_number(image, CL_IMAGE_DEPTH), dimensions > 2 ? image->size[2] : 0);
    OCL_ASSERT_EQUAL(image_number(image, CL_IMAGE_ARRAY_SIZE),
                     image->kind->type->layered ? image->size[dimensions] : 0);
    OCL_CALL(clGetImageInfo, image->object, CL_IMAGE_BUFFER, sizeof buffer, &buffer, NULL);
    OCL_ASSERT(buffer == image->buffer.object);
}

static void image_info(void)
{
    for_each_format(ocl_data(), CL_MEM_READ_ONLY, (struct format_filter){0},
                    ocl_axis(0) ? check_pitches : check_info);
}

OCL_CASE(image_info, "An image reports its format, size and pitches; 0 for what its type lacks.")
{
    for (int type = 0; type < IMAGE_TYPES; type++) {
        const struct image_kind *kind = &image_kinds[type];

        OCL_UTEST(kind->name, .data = kind);
        OCL_UTEST(ocl_format("%s_pitches", kind->name), .data = kind, .axes = {true});
    }
}

/* The list that every version asks of a full profile device. */
static void image_required_formats(void)
{
    const cl_mem_flags access = ocl_axis(0);
    const cl_image_format bgra = {CL_BGRA, CL_UNORM_INT8};

    ocl_require_images();
    if (strcmp(ocl_device_text(CL_DEVICE_PROFILE), "FULL_PROFILE") != 0)
        ocl_skip("the embedded profile has a shorter list");
    for (int type = 0; type < IMAGE_TYPES; type++) {
        if (type == IMAGE_3D && access != CL_MEM_READ_ONLY &&
            !ocl_has_extension("cl_khr_3d_image_writes"))
            continue;
        ocl_trying("%s images of bgra unorm8", image_types[type].name);
        OCL_ASSERT(ocl_has_format(access, image_types[type].id, bgra));
        for (int i = 0; i < CHANNEL_TYPES; i++) {
            const cl_image_format rgba = {CL_RGBA, channel_types[i].id};

            ocl_trying("%s images of rgba %s", image_types[type].name, channel_types[i].name);
            if (channel_types[i].encoding != SNORM && !channel_types[i].packed[RED])
                OCL_ASSERT(ocl_has_format(access, image_types[type].id, rgba));
        }
    }
}

OCL_CASE(image_required_formats, "The minimum list of formats is reported for every image type.")
{
    OCL_UTEST("read", .axes = {CL_MEM_READ_ONLY});
    OCL_UTEST("write", .axes = {CL_MEM_WRITE_ONLY});
}
