/* Clauses: Querying Platform Info; Querying Devices, the table of device queries. */
#include "utests/lib/query.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

#include <malloc.h>
#include <regex.h>

static uint64_t limit(cl_device_info query, size_t size)
{
    if (ocl_device_number(CL_DEVICE_TYPE) == CL_DEVICE_TYPE_CUSTOM)
        ocl_skip("a custom device has no minimums");
    return ocl_answer_number(OCL_OF(DEVICE, device), query, size);
}

static void assert_at_least(uint64_t value, uint64_t full, uint64_t embedded)
{
    const uint64_t minimum = ocl_is_embedded() ? embedded : full;
    if (value < minimum)
        OCL_FAIL("the device reports %ju, under the minimum of %ju", (uintmax_t)value,
                 (uintmax_t)minimum);
}

static void assert_bits(cl_device_info query, cl_bitfield required)
{
    OCL_ASSERT_EQUAL(limit(query, sizeof required) & required, required);
}

static void single_precision(void)
{
    if (ocl_is_embedded())
        OCL_ASSERT(limit(CL_DEVICE_SINGLE_FP_CONFIG, sizeof(cl_bitfield)) &
                   (CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO));
    else
        assert_bits(CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN);
}

static void assert_form(struct ocl_queried of, cl_uint query, const char *pattern)
{
    const char *text = ocl_answer_text(of, query);
    regex_t compiled;
    OCL_ASSERT(regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) == 0);
    const bool matches = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    if (!matches)
        OCL_FAIL("\"%s\" does not have the form %s", text, pattern);
}

static void numeric_version(void)
{
    ocl_require_version(3, 0);
    const cl_version version = ocl_device_number(CL_DEVICE_NUMERIC_VERSION);
    assert_form(
        OCL_OF(DEVICE, device), CL_DEVICE_VERSION,
        ocl_format("^OpenCL %u\\.%u ", CL_VERSION_MAJOR(version), CL_VERSION_MINOR(version)));
}

static void versioned_extensions(void)
{
    ocl_require_version(3, 0);
    size_t size, named = 0;
    const cl_name_version *listed =
        ocl_answer(OCL_OF(DEVICE, device), CL_DEVICE_EXTENSIONS_WITH_VERSION, &size);
    for (size_t i = 0; i < size / sizeof *listed; i++)
        if (!ocl_has_extension(listed[i].name))
            OCL_FAIL("CL_DEVICE_EXTENSIONS lacks %s", listed[i].name);
    char *names = ocl_format("%s", ocl_device_text(CL_DEVICE_EXTENSIONS)), *rest;
    for (char *name = strtok_r(names, " ", &rest); name; name = strtok_r(NULL, " ", &rest))
        named++;
    OCL_ASSERT_EQUAL(size, named * sizeof *listed);
}

/* The answer is 0 if, and only if, the device lacks the extension. */
#define CHECK_WITH(extension, query)                                                               \
    OCL_CHECK(#query)                                                                              \
    OCL_ASSERT_EQUAL(ocl_device_number(query) != 0, ocl_has_extension(extension))

static void double_support(void)
{
    CHECK_WITH("cl_khr_fp64", CL_DEVICE_DOUBLE_FP_CONFIG);
    CHECK_WITH("cl_khr_fp64", CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE);
    CHECK_WITH("cl_khr_fp64", CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE);
}

static void half_support(void)
{
    CHECK_WITH("cl_khr_fp16", CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF);
    CHECK_WITH("cl_khr_fp16", CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF);
}

static void listed_under_its_type(void)
{
    cl_device_id *devices = ocl_scratch();
    cl_uint count, found = 0;
    OCL_CALL(clGetDeviceIDs, platform, ocl_device_number(CL_DEVICE_TYPE), 256, devices, &count);
    for (size_t i = 0; i < ocl_min(count, 256); i++)
        found += devices[i] == device;
    OCL_CHECK("listed")
        OCL_ASSERT_EQUAL(found, 1);
    OCL_CHECK_ANSWER(OCL_OF(DEVICE, device), CL_DEVICE_PLATFORM, cl_platform_id, platform);
}

/* Freed memory is overwritten, so that a device freed before its queue always shows. */
static void release_queue_last(void)
{
    cl_device_id part = ocl_sample_sub_device();
    cl_context context;
    cl_command_queue own;
    OCL_CALL2(clCreateContext, context, NULL, 1, &part, NULL, NULL);
    OCL_CALL2(clCreateCommandQueue, own, context, part, 0);
    mallopt(M_PERTURB, OCL_POISON);
    const cl_int of_device = clReleaseDevice(part);
    const cl_int of_context = clReleaseContext(context);
    const cl_int of_queue = clReleaseCommandQueue(own);
    mallopt(M_PERTURB, 0);
    OCL_ASSERT_EQUAL(of_device, CL_SUCCESS);
    OCL_ASSERT_EQUAL(of_context, CL_SUCCESS);
    OCL_ASSERT_EQUAL(of_queue, CL_SUCCESS);
}

/* Clause: Partitioning a Device. */
static void sub_device(void)
{
    cl_device_id part = ocl_sample_sub_device();
    OCL_CHECK_ANSWER(OCL_OF(DEVICE, part), CL_DEVICE_PARENT_DEVICE, cl_device_id, device);
    OCL_CHECK_ANSWER(OCL_OF(DEVICE, part), CL_DEVICE_MAX_COMPUTE_UNITS, cl_uint, 1);
    cl_context context;
    cl_command_queue own;
    OCL_CALL2(clCreateContext, context, NULL, 1, &part, NULL, NULL);
    OCL_CALL2(clCreateCommandQueue, own, context, part, 0);
    OCL_CALL(clBuildProgram, program = ocl_queueing_program(context), 1, &part, NULL, NULL, NULL);
    struct ocl_sequence *sequence = ocl_new_sequence(program);
    /* The handle may not be used after this, but the queue keeps the device alive. Memory that
     * the call frees is overwritten, so that a device freed too early always shows. */
    OCL_CHECK("launch_after_release") {
        mallopt(M_PERTURB, OCL_POISON);
        const cl_int released = clReleaseDevice(part);
        mallopt(M_PERTURB, 0);
        OCL_ASSERT_EQUAL(released, CL_SUCCESS);
        ocl_advance(sequence, own, 1, NULL);
        ocl_assert_sequence(sequence, own);
    }
    OCL_CHECK("queue_released_last")
        release_queue_last();
}

static uint64_t least_allocation(void)
{
    return ocl_min(ocl_device_number(CL_DEVICE_GLOBAL_MEM_SIZE) / 4, 1 << 30);
}

#define MEETS(query, type, full, embedded)                                                         \
    assert_at_least(limit(CL_DEVICE_##query, sizeof(type)), full, embedded)
#define LIMIT(query, ...) OCL_VARIANT(#query, MEETS(query, __VA_ARGS__))
#define IMAGE_LIMIT(query, ...) OCL_VARIANT(#query, ocl_require_images(), MEETS(query, __VA_ARGS__))
#define BITS(query, required) OCL_VARIANT(#query, assert_bits(CL_DEVICE_##query, required))
#define FORM(of, query, pattern) OCL_VARIANT(#query, assert_form(of, CL_##query, pattern))

/* OpenCL 1.2's minimums for the full and the embedded profile. Later versions keep or raise them.
 */
static void limits(void)
{
    LIMIT(MAX_COMPUTE_UNITS, cl_uint, 1, 1);
    LIMIT(MAX_WORK_ITEM_DIMENSIONS, cl_uint, 3, 3);
    LIMIT(MAX_WORK_GROUP_SIZE, size_t, 1, 1);
    LIMIT(ADDRESS_BITS, cl_uint, 32, 32);
    LIMIT(MAX_MEM_ALLOC_SIZE, cl_ulong, least_allocation(), least_allocation());
    LIMIT(MAX_PARAMETER_SIZE, size_t, 1024, 256);
    LIMIT(MEM_BASE_ADDR_ALIGN, cl_uint, sizeof(cl_long16) * CHAR_BIT, sizeof(cl_int16) * CHAR_BIT);
    LIMIT(MAX_CONSTANT_BUFFER_SIZE, cl_ulong, 64 << 10, 1 << 10);
    LIMIT(MAX_CONSTANT_ARGS, cl_uint, 8, 4);
    LIMIT(LOCAL_MEM_SIZE, cl_ulong, 32 << 10, 1 << 10);
    LIMIT(PRINTF_BUFFER_SIZE, size_t, 1 << 20, 1 << 10);
    IMAGE_LIMIT(MAX_READ_IMAGE_ARGS, cl_uint, 128, 8);
    IMAGE_LIMIT(MAX_WRITE_IMAGE_ARGS, cl_uint, 8, 1);
    IMAGE_LIMIT(MAX_SAMPLERS, cl_uint, 16, 8);
    IMAGE_LIMIT(IMAGE2D_MAX_WIDTH, size_t, 8192, 2048);
    IMAGE_LIMIT(IMAGE2D_MAX_HEIGHT, size_t, 8192, 2048);
    IMAGE_LIMIT(IMAGE3D_MAX_DEPTH, size_t, 2048, 0);
    IMAGE_LIMIT(IMAGE_MAX_BUFFER_SIZE, size_t, 65536, 2048);
    IMAGE_LIMIT(IMAGE_MAX_ARRAY_SIZE, size_t, 2048, 256);
    OCL_VARIANT("SINGLE_FP_CONFIG", single_precision());
    BITS(EXECUTION_CAPABILITIES, CL_EXEC_KERNEL);
    BITS(QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE);
}

static void runtime_device(void)
{
    limits();
    FORM(OCL_OF(PLATFORM, platform), PLATFORM_VERSION, "^OpenCL [0-9]+\\.[0-9]+ ");
    FORM(OCL_OF(PLATFORM, platform), PLATFORM_PROFILE, "^(FULL|EMBEDDED)_PROFILE$");
    FORM(OCL_OF(DEVICE, device), DEVICE_VERSION, "^OpenCL [0-9]+\\.[0-9]+ ");
    FORM(OCL_OF(DEVICE, device), DEVICE_OPENCL_C_VERSION, "^OpenCL C [0-9]+\\.[0-9]+ ");
    OCL_VARIANT("numeric_version", numeric_version());
    OCL_VARIANT("versioned_extensions", versioned_extensions());
    OCL_VARIANT("double_support", double_support());
    OCL_VARIANT("half_support", half_support());
    OCL_VARIANT("listed_under_its_type", listed_under_its_type());
    OCL_VARIANT("sub_device", sub_device());
}

OCL_LIST_CASE(runtime_device, "Holds the device's answers against the minimums and each other.")

OCL_CLAUSE("Querying Devices; Partitioning a Device")
