/* The errors that the specification requires of images and samplers. */
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

enum { SIDE = OCL_SAMPLE_SIDE };
static const size_t origin[3], whole[3] = {SIDE, SIDE, 1};
static const cl_image_format rgba = {CL_RGBA, CL_UNSIGNED_INT8};

static cl_context image_context(void)
{
    ocl_require_images();
    return ctx;
}

#define FLAT(...) (&(cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE2D, __VA_ARGS__})
#define SQUARE FLAT(.image_width = SIDE, .image_height = SIDE)
#define BAD_IMAGE(name, error, ...)                                                                \
    OCL_NOT_CREATED(name, error, clCreateImage, image_context(), __VA_ARGS__)

/* A size over the limit also breaks the rules of the descriptor. */
static cl_int size_error(void)
{
    return ocl_either_error(CL_INVALID_IMAGE_SIZE, CL_INVALID_IMAGE_DESCRIPTOR);
}

static void creation(void)
{
    ocl_errors_of_clause("Creating Image Objects");
    BAD_IMAGE("no_format", CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, 0, NULL, SQUARE, NULL);
    OCL_VARIANT("no_description", ocl_skip("no error is specified for a missing description"));
    OCL_VARIANT("unknown_type", ocl_skip("no error is specified for an unknown image type"));
    BAD_IMAGE(
        "too_wide", size_error(), 0, &rgba,
        FLAT(.image_width = ocl_device_number(CL_DEVICE_IMAGE2D_MAX_WIDTH) + 1, .image_height = 1),
        NULL);
    BAD_IMAGE(
        "too_high", size_error(), 0, &rgba,
        FLAT(.image_width = 1, .image_height = ocl_device_number(CL_DEVICE_IMAGE2D_MAX_HEIGHT) + 1),
        NULL);
    BAD_IMAGE("copy_null", CL_INVALID_HOST_PTR, CL_MEM_COPY_HOST_PTR, &rgba, SQUARE, NULL);
    BAD_IMAGE("unwanted_pointer", CL_INVALID_HOST_PTR, 0, &rgba, SQUARE, ocl_scratch());
    BAD_IMAGE("two_device_accesses", CL_INVALID_VALUE, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, &rgba,
              SQUARE, NULL);

    ocl_errors_of_clause("Creating Sampler Objects");
    OCL_NOT_CREATED("unknown_addressing", CL_INVALID_VALUE, clCreateSampler, image_context(),
                    CL_TRUE, OCL_UNKNOWN_NAME, CL_FILTER_NEAREST);
    OCL_NOT_CREATED("unknown_filter", CL_INVALID_VALUE, clCreateSampler, image_context(), CL_TRUE,
                    CL_ADDRESS_CLAMP, OCL_UNKNOWN_NAME);
}

static cl_mem plain_image(void)
{
    return ocl_sample_image(CL_MEM_READ_ONLY);
}

static cl_mem float_image(void)
{
    return ocl_image_2d(CL_MEM_READ_ONLY, (cl_image_format){CL_RGBA, CL_FLOAT}, SIDE, SIDE, NULL);
}

static cl_int copy_within(cl_mem image, const size_t *to, const size_t *region)
{
    return clEnqueueCopyImage(queue, image, image, origin, to, region, OCL_NO_EVENTS);
}

/* With mipmaps, the z of a 2D image's origin names a level. */
static cl_int z_error(void)
{
    if (ocl_has_extension("cl_khr_mipmap_image"))
        return ocl_either_error(CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL);
    return CL_INVALID_VALUE;
}

#define BAD_READ(name, error, image, at, region)                                                   \
    OCL_REFUSED(name, error, clEnqueueReadImage, queue, image, CL_TRUE, at, region, 0, 0,          \
                ocl_scratch(), OCL_NO_EVENTS)

static void transfers(void)
{
    ocl_errors_of_clause("Reading, Writing and Copying Image Objects");
    BAD_READ("read_past_right", CL_INVALID_VALUE, plain_image(), OCL_SIZES(1, 0, 0),
             OCL_SIZES(SIDE, 1, 1));
    BAD_READ("read_past_bottom", CL_INVALID_VALUE, plain_image(), OCL_SIZES(0, 1, 0), whole);
    BAD_READ("read_2d_with_depth", CL_INVALID_VALUE, plain_image(), origin, OCL_SIZES(1, 1, 2));
    BAD_READ("read_2d_at_z", z_error(), plain_image(), OCL_SIZES(0, 0, 1), OCL_SIZES(1, 1, 1));
    BAD_READ("read_forbidden", CL_INVALID_OPERATION,
             ocl_sample_image(CL_MEM_READ_ONLY | CL_MEM_HOST_NO_ACCESS), origin, whole);

    OCL_REFUSED("write_forbidden", CL_INVALID_OPERATION, clEnqueueWriteImage, queue,
                ocl_sample_image(CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY), CL_TRUE, origin, whole,
                0, 0, ocl_scratch(), OCL_NO_EVENTS);
    OCL_REFUSED("copy_between_formats", CL_IMAGE_FORMAT_MISMATCH, clEnqueueCopyImage, queue,
                plain_image(), float_image(), origin, origin, whole, OCL_NO_EVENTS);
    OCL_REFUSED("copy_past_target", CL_INVALID_VALUE, clEnqueueCopyImage, queue, plain_image(),
                plain_image(), origin, OCL_SIZES(1, 0, 0), OCL_SIZES(SIDE, 1, 1), OCL_NO_EVENTS);
    OCL_REFUSED("copy_overlaps", CL_MEM_COPY_OVERLAP, copy_within, plain_image(),
                OCL_SIZES(1, 1, 0), OCL_SIZES(2, 2, 1));
}

static void runtime_errors_image(void)
{
    creation();
    transfers();
    ocl_errors_of_clause("Filling Image Objects");
    OCL_REFUSED("fill_without_color", CL_INVALID_VALUE, clEnqueueFillImage, queue, plain_image(),
                NULL, origin, whole, OCL_NO_EVENTS);
    OCL_REFUSED("fill_past_right", CL_INVALID_VALUE, clEnqueueFillImage, queue, plain_image(),
                ocl_scratch(), OCL_SIZES(SIDE, 0, 0), OCL_SIZES(1, 1, 1), OCL_NO_EVENTS);
    ocl_errors_of_clause("Copying between Image and Buffer Objects");
    OCL_REFUSED("copy_past_target_buffer", CL_INVALID_VALUE, clEnqueueCopyImageToBuffer, queue,
                plain_image(), ocl_sample_buffer(ctx, 0), origin, whole, 4, OCL_NO_EVENTS);
    OCL_REFUSED("copy_past_source_buffer", CL_INVALID_VALUE, clEnqueueCopyBufferToImage, queue,
                ocl_sample_buffer(ctx, 0), plain_image(), 4, origin, whole, OCL_NO_EVENTS);
    ocl_errors_of_clause("Mapping Image Objects");
    OCL_NOT_CREATED("map_without_pitch", CL_INVALID_VALUE, clEnqueueMapImage, queue, plain_image(),
                    CL_TRUE, CL_MAP_READ, origin, whole, NULL, NULL, OCL_NO_EVENTS);
    OCL_NOT_CREATED("map_past_bottom", CL_INVALID_VALUE, clEnqueueMapImage, queue, plain_image(),
                    CL_TRUE, CL_MAP_READ, OCL_SIZES(0, 1, 0), whole, ocl_scratch(), NULL,
                    OCL_NO_EVENTS);
}

OCL_LIST_CASE(runtime_errors_image, "Misuses images and samplers, and expects each error.")

OCL_CLAUSE("Image Objects")
