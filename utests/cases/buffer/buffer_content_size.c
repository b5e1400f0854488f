/* With cl_pocl_content_size, a second buffer says how many bytes of a buffer matter. A driver may
 * leave the others out of a transfer, so only those bytes are checked. */
#include "utests/lib/platform_extension.h"
#include "utests/lib/samples.h"

#define EXTENSION "cl_pocl_content_size"
#define CLAUSE EXTENSION ", Modifications to the OpenCL API Specification"

enum { SIZE = 4099 };

static cl_int set_content_size(cl_mem buffer, cl_mem size_buffer)
{
    ocl_require_platform_extension(EXTENSION);

    cl_int(CL_API_CALL * set)(cl_mem, cl_mem) =
        clGetExtensionFunctionAddressForPlatform(platform, "clSetContentSizeBufferPoCL");
    OCL_ASSERT(set);
    return set(buffer, size_buffer);
}

/* The count is little-endian on every device. */
static cl_mem size_buffer(cl_ulong count)
{
    uint8_t bytes[sizeof count];

    for (size_t i = 0; i < sizeof count; i++)
        bytes[i] = count >> 8 * i;
    return ocl_input_buffer(bytes, sizeof bytes);
}

static void copy(size_t meaningful, size_t from, size_t to)
{
    const uint8_t *contents = ocl_random_bytes(SIZE);

    buf[0] = ocl_input_buffer(contents, SIZE);
    buf[1] = ocl_output_buffer(to + SIZE - from);
    OCL_CALL(set_content_size, buf[0], size_buffer(meaningful));
    OCL_CALL(clEnqueueCopyBuffer, queue, buf[0], buf[1], from, to, SIZE - from, 0, NULL, NULL);
    OCL_ASSERT_BYTES((uint8_t *)ocl_read(buf[1]) + to, contents + from, meaningful - from);
    OCL_ASSERT_BYTES(ocl_read(buf[0]), contents, meaningful);
}

static void buffer_content_size(void)
{
    OCL_CHECK("part")
        copy(1021, 0, 0);
    OCL_CHECK("whole")
        copy(SIZE, 0, 0);
    OCL_CHECK("offsets")
        copy(1021, 67, 5);
}

/* No command has used either buffer before. */
static void first_read(void)
{
    const uint8_t *contents = ocl_random_bytes(SIZE);

    buf[0] = ocl_input_buffer(contents, SIZE);
    OCL_CALL(set_content_size, buf[0], size_buffer(1021));
    OCL_ASSERT_BYTES(ocl_read(buf[0]), contents, 1021);
}

/* The extension sets no order in which the two are to be released. */
static void size_released_first(void)
{
    const uint8_t *contents = ocl_random_bytes(SIZE);
    cl_mem size = size_buffer(1021);

    buf[0] = ocl_input_buffer(contents, SIZE);
    OCL_CALL(set_content_size, buf[0], size);
    OCL_CALL(clReleaseMemObject, size);
    OCL_ASSERT_BYTES(ocl_read(buf[0]), contents, 1021);
}

static void errors(void)
{
    cl_mem foreign;

    buf[0] = ocl_input_buffer(ocl_random_bytes(SIZE), SIZE);
    OCL_CHECK("no_buffer")
        OCL_ASSERT_ERROR(set_content_size(NULL, size_buffer(0)), CL_INVALID_MEM_OBJECT, CLAUSE);
    OCL_CHECK("no_size_buffer")
        OCL_ASSERT_ERROR(set_content_size(buf[0], NULL), CL_INVALID_MEM_OBJECT, CLAUSE);
    OCL_CHECK("small_size_buffer")
        OCL_ASSERT_ERROR(set_content_size(buf[0], ocl_input_buffer(&(cl_uint){0}, sizeof(cl_uint))),
                         CL_INVALID_VALUE, CLAUSE);
    OCL_CHECK("image")
        OCL_ASSERT_ERROR(set_content_size(ocl_sample_image(0), size_buffer(0)), CL_INVALID_VALUE,
                         CLAUSE);
    OCL_CHECK("image_as_size_buffer")
        OCL_ASSERT_ERROR(set_content_size(buf[0], ocl_sample_image(0)), CL_INVALID_VALUE, CLAUSE);
    OCL_CHECK("other_context") {
        OCL_CALL2(clCreateBuffer, foreign, ocl_new_context(), 0, sizeof(cl_ulong), NULL);
        OCL_ASSERT_ERROR(set_content_size(buf[0], foreign), CL_INVALID_CONTEXT, CLAUSE);
    }
}

OCL_CASE(buffer_content_size, "The bytes that a size buffer calls meaningful survive a copy.")
{
    OCL_UTEST("copy");
    OCL_UTEST("first_read", .run = first_read);
    OCL_UTEST("size_released_first", .run = size_released_first);
    OCL_UTEST("errors", .run = errors);
}

OCL_CLAUSE(CLAUSE)
OCL_COVERS(EXTENSION)
