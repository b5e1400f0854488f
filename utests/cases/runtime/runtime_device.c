/* Clauses: Querying Platform Info; Querying Devices, the table of device queries. */
#include "probes.h"

#include <malloc.h>
#include <regex.h>

/* The minimums are OpenCL 1.2's, which later versions keep or raise. */
static void assert_at_least(cl_device_info query, size_t size, uint64_t minimum)
{
    if (strcmp(ocl_device_text(CL_DEVICE_PROFILE), "FULL_PROFILE") != 0 ||
        ocl_device_number(CL_DEVICE_TYPE) == CL_DEVICE_TYPE_CUSTOM)
        ocl_skip("the minimums are those of the full profile");
    const uint64_t value = number_from(of_device(device), query, size);
    if (value < minimum)
        OCL_FAIL("the device reports %ju, under the minimum of %ju", (uintmax_t)value,
                 (uintmax_t)minimum);
}

static void assert_bits(cl_device_info query, cl_bitfield required)
{
    assert_at_least(query, sizeof required, 0);
    OCL_ASSERT_EQUAL(ocl_device_number(query) & required, required);
}

static void assert_form(struct queried subject, cl_uint query, const char *pattern)
{
    const char *text = text_from(subject, query);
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
        of_device(device), CL_DEVICE_VERSION,
        ocl_format("^OpenCL %u\\.%u ", CL_VERSION_MAJOR(version), CL_VERSION_MINOR(version)));
}

static void versioned_extensions(void)
{
    ocl_require_version(3, 0);
    size_t size, named = 0;
    const cl_name_version *listed =
        answer_from(of_device(device), CL_DEVICE_EXTENSIONS_WITH_VERSION, &size);
    for (size_t i = 0; i < size / sizeof *listed; i++)
        if (!ocl_has_extension(listed[i].name))
            OCL_FAIL("CL_DEVICE_EXTENSIONS lacks %s", listed[i].name);
    char *names = ocl_format("%s", ocl_device_text(CL_DEVICE_EXTENSIONS)), *rest;
    for (char *name = strtok_r(names, " ", &rest); name; name = strtok_r(NULL, " ", &rest))
        named++;
    OCL_ASSERT_EQUAL(size, named * sizeof *listed);
}

static void double_support(void)
{
    const bool has_extension = ocl_has_extension("cl_khr_fp64");
    OCL_ASSERT_EQUAL(ocl_device_number(CL_DEVICE_DOUBLE_FP_CONFIG) != 0, has_extension);
    OCL_ASSERT_EQUAL(ocl_device_number(CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE) != 0,
                     has_extension);
    OCL_ASSERT_EQUAL(ocl_device_number(CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE) != 0, has_extension);
}

static void half_support(void)
{
    const bool has_extension = ocl_has_extension("cl_khr_fp16");
    OCL_ASSERT_EQUAL(ocl_device_number(CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF) != 0, has_extension);
    OCL_ASSERT_EQUAL(ocl_device_number(CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF) != 0, has_extension);
}

static void listed_under_its_type(void)
{
    cl_device_id *devices = scratch_memory();
    cl_uint count, found = 0;
    OCL_CALL(clGetDeviceIDs, platform, ocl_device_number(CL_DEVICE_TYPE), 256, devices, &count);
    for (size_t i = 0; i < ocl_min(count, 256); i++)
        found += devices[i] == device;
    OCL_ASSERT_EQUAL(found, 1);
    ASSERT_ANSWER(of_device(device), CL_DEVICE_PLATFORM, cl_platform_id, platform);
}

/* Clause: Partitioning a Device. */
static void sub_device(void)
{
    size_t size;
    bool offered = false;
    const cl_device_partition_property one_unit[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1,
                                                     CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
    const cl_device_partition_property *ways =
        answer_from(of_device(device), CL_DEVICE_PARTITION_PROPERTIES, &size);
    for (size_t i = 0; i < size / sizeof *ways; i++)
        offered |= ways[i] == one_unit[0];
    if (!offered || ocl_device_number(CL_DEVICE_PARTITION_MAX_SUB_DEVICES) < 2)
        ocl_skip("the device cannot be partitioned by counts");

    cl_device_id part;
    OCL_CALL(clCreateSubDevices, device, one_unit, 1, &part, NULL);
    ASSERT_ANSWER(of_device(part), CL_DEVICE_PARENT_DEVICE, cl_device_id, device);
    ASSERT_ANSWER(of_device(part), CL_DEVICE_MAX_COMPUTE_UNITS, cl_uint, 1);
    cl_context context;
    cl_command_queue own;
    OCL_CALL2(clCreateContext, context, NULL, 1, &part, NULL, NULL);
    OCL_CALL2(clCreateCommandQueue, own, context, part, 0);
    struct sequence sequence = new_sequence_of(build_commands_in(context, part));
    /* The handle may not be used after this, but the queue keeps the device alive. Memory that
     * the call frees is overwritten, so that a device freed too early always shows. */
    mallopt(M_PERTURB, OCL_POISON);
    const cl_int released = clReleaseDevice(part);
    mallopt(M_PERTURB, 0);
    OCL_ASSERT_EQUAL(released, CL_SUCCESS);
    advance(&sequence, own, 1, NULL);
    assert_sequence(&sequence, own);
}

#define LIMIT(query, type, minimum)                                                                \
    PROBE(#query, assert_at_least(CL_DEVICE_##query, sizeof(type), minimum))
#define IMAGE_LIMIT(query, type, minimum) LIMIT(query, type, (ocl_require_images(), minimum))
#define BITS(query, required) PROBE(#query, assert_bits(CL_DEVICE_##query, required))
#define FORM(subject, query, pattern) PROBE(#query, assert_form(subject, CL_##query, pattern))

static void limits(void)
{
    LIMIT(MAX_COMPUTE_UNITS, cl_uint, 1);
    LIMIT(MAX_WORK_ITEM_DIMENSIONS, cl_uint, 3);
    LIMIT(MAX_WORK_GROUP_SIZE, size_t, 1);
    LIMIT(ADDRESS_BITS, cl_uint, 32);
    LIMIT(MAX_MEM_ALLOC_SIZE, cl_ulong,
          ocl_min(ocl_device_number(CL_DEVICE_GLOBAL_MEM_SIZE) / 4, 1 << 30));
    LIMIT(MAX_PARAMETER_SIZE, size_t, 1024);
    LIMIT(MEM_BASE_ADDR_ALIGN, cl_uint, sizeof(cl_long16) * CHAR_BIT);
    LIMIT(MAX_CONSTANT_BUFFER_SIZE, cl_ulong, 64 << 10);
    LIMIT(MAX_CONSTANT_ARGS, cl_uint, 8);
    LIMIT(LOCAL_MEM_SIZE, cl_ulong, 32 << 10);
    LIMIT(PRINTF_BUFFER_SIZE, size_t, 1 << 20);
    IMAGE_LIMIT(MAX_READ_IMAGE_ARGS, cl_uint, 128);
    IMAGE_LIMIT(MAX_WRITE_IMAGE_ARGS, cl_uint, 8);
    IMAGE_LIMIT(MAX_SAMPLERS, cl_uint, 16);
    IMAGE_LIMIT(IMAGE2D_MAX_WIDTH, size_t, 8192);
    IMAGE_LIMIT(IMAGE2D_MAX_HEIGHT, size_t, 8192);
    IMAGE_LIMIT(IMAGE3D_MAX_DEPTH, size_t, 2048);
    IMAGE_LIMIT(IMAGE_MAX_BUFFER_SIZE, size_t, 65536);
    IMAGE_LIMIT(IMAGE_MAX_ARRAY_SIZE, size_t, 2048);
    BITS(SINGLE_FP_CONFIG, CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN);
    BITS(EXECUTION_CAPABILITIES, CL_EXEC_KERNEL);
    BITS(QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE);
}

static void runtime_device(void)
{
    limits();
    FORM(of_platform(), PLATFORM_VERSION, "^OpenCL [0-9]+\\.[0-9]+ ");
    FORM(of_platform(), PLATFORM_PROFILE, "^(FULL|EMBEDDED)_PROFILE$");
    FORM(of_device(device), DEVICE_VERSION, "^OpenCL [0-9]+\\.[0-9]+ ");
    FORM(of_device(device), DEVICE_OPENCL_C_VERSION, "^OpenCL C [0-9]+\\.[0-9]+ ");
    PROBE("numeric_version", numeric_version());
    PROBE("versioned_extensions", versioned_extensions());
    PROBE("double_support", double_support());
    PROBE("half_support", half_support());
    PROBE("listed_under_its_type", listed_under_its_type());
    PROBE("sub_device", sub_device());
}

PROBE_CASE(runtime_device, "Holds the device's answers against the minimums and each other.")
