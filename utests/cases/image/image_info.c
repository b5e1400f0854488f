/* clGetImageInfo gives back what the image was created with, and pitches that can hold it. */
#include "utests/lib/memory_checks.h"
#include "utests/lib/query.h"

static void image_info(void)
{
    const struct ocl_image_type *type = ocl_axis_row("type");

    OCL_CHECK_EACH_IMAGE(image, .kind = type->plain) {
        const struct ocl_queried of = OCL_OF(IMAGE, image->object);
        const size_t *size = image->size,
                     layers = type->axes > type->dimensions ? size[type->dimensions] : 0;

        OCL_CHECK_ANSWER(of, CL_IMAGE_FORMAT, cl_image_format, image->format->id);
        OCL_CHECK_ANSWER(of, CL_IMAGE_ELEMENT_SIZE, size_t, image->format->bytes);
        OCL_CHECK_ANSWER(of, CL_IMAGE_WIDTH, size_t, size[0]);
        OCL_CHECK_ANSWER(of, CL_IMAGE_HEIGHT, size_t, type->dimensions > 1 ? size[1] : 0);
        OCL_CHECK_ANSWER(of, CL_IMAGE_DEPTH, size_t, type->dimensions > 2 ? size[2] : 0);
        OCL_CHECK_ANSWER(of, CL_IMAGE_ARRAY_SIZE, size_t, layers);
        OCL_CHECK_ANSWER(of, CL_IMAGE_BUFFER, cl_mem, image->parent ? image->parent->object : NULL);
    }
}

static void pitches_cover_the_image(void)
{
    const struct ocl_image_type *type = ocl_axis_row("type");

    OCL_CHECK_EACH_IMAGE(image, .kind = type->plain) {
        const size_t row = OCL_QUERY(clGetImageInfo, image->object, CL_IMAGE_ROW_PITCH);
        const size_t slice = OCL_QUERY(clGetImageInfo, image->object, CL_IMAGE_SLICE_PITCH);
        const bool sliced = type->axes > type->dimensions || type->dimensions == 3;

        OCL_CHECK("row")
            OCL_ASSERT(row >= image->size[0] * image->format->bytes);
        OCL_CHECK("slice")
            OCL_ASSERT(sliced ? slice >= row * (type->axes == 3 ? image->size[1] : 1) : slice == 0);
    }
}

OCL_CASE(image_info, "An image reports its format, size and pitches; 0 for what its type lacks.")
{
    OCL_AXIS(type, ocl_image_types) {
        OCL_UTEST("{type}");
        OCL_UTEST("{type}_pitches", .run = pitches_cover_the_image);
    }
}

OCL_CLAUSE("Image Object Queries")
