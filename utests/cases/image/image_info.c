/* clGetImageInfo gives back what the image was created with. */
#include "utests/lib/memory_checks.h"

static size_t number(cl_mem image, cl_image_info query)
{
    size_t answer = SIZE_MAX; /* so that an answer of 0 must really be written */

    OCL_CALL(clGetImageInfo, image, query, sizeof answer, &answer, NULL);
    return answer;
}

static void image_info(void)
{
    const struct ocl_image_type *type = ocl_axis_row("type");

    OCL_CHECK_EACH_IMAGE(image, .kind = type->plain) {
        const size_t *size = image->size;
        cl_mem object = image->object, buffer = object;
        cl_image_format format = {0};

        OCL_CALL(clGetImageInfo, object, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
        OCL_ASSERT_BYTES(&format, &image->format->id, sizeof format);
        OCL_ASSERT_EQUAL(number(object, CL_IMAGE_ELEMENT_SIZE), image->format->bytes);
        OCL_ASSERT_EQUAL(number(object, CL_IMAGE_WIDTH), size[0]);
        OCL_ASSERT_EQUAL(number(object, CL_IMAGE_HEIGHT), type->dimensions > 1 ? size[1] : 0);
        OCL_ASSERT_EQUAL(number(object, CL_IMAGE_DEPTH), type->dimensions > 2 ? size[2] : 0);
        OCL_ASSERT_EQUAL(number(object, CL_IMAGE_ARRAY_SIZE),
                         type->axes > type->dimensions ? size[type->dimensions] : 0);
        OCL_CALL(clGetImageInfo, object, CL_IMAGE_BUFFER, sizeof buffer, &buffer, NULL);
        OCL_ASSERT(buffer == (image->parent ? image->parent->object : NULL));
    }
}

static void pitches_cover_the_image(void)
{
    const struct ocl_image_type *type = ocl_axis_row("type");

    OCL_CHECK_EACH_IMAGE(image, .kind = type->plain) {
        const size_t row_pitch = number(image->object, CL_IMAGE_ROW_PITCH);
        const size_t slice_pitch = number(image->object, CL_IMAGE_SLICE_PITCH);

        OCL_ASSERT(row_pitch >= image->size[0] * image->format->bytes);
        if (type->axes > type->dimensions || type->dimensions == 3)
            OCL_ASSERT(slice_pitch >= row_pitch * (type->dimensions > 1 ? image->size[1] : 1));
        else
            OCL_ASSERT_EQUAL(slice_pitch, 0);
    }
}

OCL_CASE(image_info, "An image reports its format, size and pitches; 0 for what its type lacks.")
{
    OCL_AXIS(type, ocl_image_types) {
        OCL_UTEST("{type}");
        OCL_UTEST("{type}_pitches", .run = pitches_cover_the_image);
    }
}
