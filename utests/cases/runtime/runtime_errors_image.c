/* The errors that the specification requires of images and samplers. */
#include "probes.h"

enum { SIDE = IMAGE_SIDE };
static const size_t origin[3], whole[3] = {SIDE, SIDE, 1};
static const cl_image_format rgba = {CL_RGBA, CL_UNSIGNED_INT8};

#define FLAT(...) (&(cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE2D, __VA_ARGS__})
#define SQUARE FLAT(.image_width = SIDE, .image_height = SIDE)
#define BAD_IMAGE(name, error, ...)                                                                \
    NOT_CREATED(name, error, clCreateImage, image_context(), __VA_ARGS__)

/* A size over the limit also breaks the rules of the descriptor. */
static cl_int size_error(void)
{
    return either_error(CL_INVALID_IMAGE_SIZE, CL_INVALID_IMAGE_DESCRIPTOR);
}

static void creation(void)
{
    errors_of_clause("Creating Image Objects");
    BAD_IMAGE("no_format", CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, 0, NULL, SQUARE, NULL);

    BAD_IMAGE("no_description", CL_INVALID_IMAGE_DESCRIPTOR, 0, &rgba, NULL, NULL);
    BAD_IMAGE("unknown_type", CL_INVALID_IMAGE_DESCRIPTOR, 0, &rgba,
              &(cl_image_desc){.image_type = UNKNOWN_NAME, .image_width = 1, .image_height = 1},
              NULL);
    BAD_IMAGE(
        "too_wide", size_error(), 0, &rgba,
        FLAT(.image_width = ocl_device_number(CL_DEVICE_IMAGE2D_MAX_WIDTH) + 1, .image_height = 1),
        NULL);
    BAD_IMAGE(
        "too_high", size_error(), 0, &rgba,
        FLAT(.image_width = 1, .image_height = ocl_device_number(CL_DEVICE_IMAGE2D_MAX_HEIGHT) + 1),
        NULL);
    BAD_IMAGE("copy_null", CL_INVALID_HOST_PTR, CL_MEM_COPY_HOST_PTR, &rgba, SQUARE, NULL);
    BAD_IMAGE("unwanted_pointer", CL_INVALID_HOST_PTR, 0, &rgba, SQUARE, scratch_memory());
    BAD_IMAGE("two_device_accesses", CL_INVALID_VALUE, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, &rgba,
              SQUARE, NULL);

    errors_of_clause("Creating Sampler Objects");
    NOT_CREATED("unknown_addressing", CL_INVALID_VALUE, clCreateSampler, image_context(), CL_TRUE,
                UNKNOWN_NAME, CL_FILTER_NEAREST);
    NOT_CREATED("unknown_filter", CL_INVALID_VALUE, clCreateSampler, image_context(), CL_TRUE,
                CL_ADDRESS_CLAMP, UNKNOWN_NAME);
}

static cl_mem plain_image(void)
{
    return some_image(CL_MEM_READ_ONLY);
}

static cl_mem float_image(void)
{
    return ocl_image_2d(CL_MEM_READ_ONLY, (cl_image_format){CL_RGBA, CL_FLOAT}, SIDE, SIDE, NULL);
}

static cl_int copy_within(cl_mem image, const size_t *to, const size_t *region)
{
    return clEnqueueCopyImage(queue, image, image, origin, to, region, NO_EVENTS);
}

/* With mipmaps, the z of a 2D image's origin names a level. */
static cl_int z_error(void)
{
    if (ocl_has_extension("cl_khr_mipmap_image"))
        return either_error(CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL);
    return CL_INVALID_VALUE;
}

#define BAD_READ(name, error, image, at, region)                                                   \
    REFUSED(name, error, clEnqueueReadImage, queue, image, CL_TRUE, at, region, 0, 0,              \
            scratch_memory(), NO_EVENTS)

static void transfers(void)
{
    errors_of_clause("Reading, Writing and Copying Image Objects");
    BAD_READ("read_past_right", CL_INVALID_VALUE, plain_image(), SIZES(1, 0, 0), SIZES(SIDE, 1, 1));
    BAD_READ("read_past_bottom", CL_INVALID_VALUE, plain_image(), SIZES(0, 1, 0), whole);
    BAD_READ("read_2d_with_depth", CL_INVALID_VALUE, plain_image(), origin, SIZES(1, 1, 2));
    BAD_READ("read_2d_at_z", z_error(), plain_image(), SIZES(0, 0, 1), SIZES(1, 1, 1));
    BAD_READ("read_forbidden", CL_INVALID_OPERATION,
             some_image(CL_MEM_READ_ONLY | CL_MEM_HOST_NO_ACCESS), origin, whole);

    REFUSED("write_forbidden", CL_INVALID_OPERATION, clEnqueueWriteImage, queue,
            some_image(CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY), CL_TRUE, origin, whole, 0, 0,
            scratch_memory(), NO_EVENTS);
    REFUSED("copy_between_formats", CL_IMAGE_FORMAT_MISMATCH, clEnqueueCopyImage, queue,
            plain_image(), float_image(), origin, origin, whole, NO_EVENTS);
    REFUSED("copy_past_target", CL_INVALID_VALUE, clEnqueueCopyImage, queue, plain_image(),
            plain_image(), origin, SIZES(1, 0, 0), SIZES(SIDE, 1, 1), NO_EVENTS);
    REFUSED("copy_overlaps", CL_MEM_COPY_OVERLAP, copy_within, plain_image(), SIZES(1, 1, 0),
            SIZES(2, 2, 1));
}

static void runtime_errors_image(void)
{
    creation();
    transfers();
    errors_of_clause("Filling Image Objects");
    REFUSED("fill_without_color", CL_INVALID_VALUE, clEnqueueFillImage, queue, plain_image(), NULL,
            origin, whole, NO_EVENTS);
    REFUSED("fill_past_right", CL_INVALID_VALUE, clEnqueueFillImage, queue, plain_image(),
            scratch_memory(), SIZES(SIDE, 0, 0), SIZES(1, 1, 1), NO_EVENTS);
    errors_of_clause("Copying between Image and Buffer Objects");
    REFUSED("copy_past_target_buffer", CL_INVALID_VALUE, clEnqueueCopyImageToBuffer, queue,
            plain_image(), some_buffer(0), origin, whole, 4, NO_EVENTS);
    REFUSED("copy_past_source_buffer", CL_INVALID_VALUE, clEnqueueCopyBufferToImage, queue,
            some_buffer(0), plain_image(), 4, origin, whole, NO_EVENTS);
    errors_of_clause("Mapping Image Objects");
    NOT_CREATED("map_without_pitch", CL_INVALID_VALUE, clEnqueueMapImage, queue, plain_image(),
                CL_TRUE, CL_MAP_READ, origin, whole, NULL, NULL, NO_EVENTS);
    NOT_CREATED("map_past_bottom", CL_INVALID_VALUE, clEnqueueMapImage, queue, plain_image(),
                CL_TRUE, CL_MAP_READ, SIZES(0, 1, 0), whole, scratch_memory(), NULL, NO_EVENTS);
}

PROBE_CASE(runtime_errors_image, "Misuses images and samplers, and expects each error.")
