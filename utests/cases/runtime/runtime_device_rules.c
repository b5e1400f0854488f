/* What one answer of a device demands of another. */
#include "utests/lib/query.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

#define ANSWER(query) ocl_device_number(CL_DEVICE_##query)
#define CHECK_ZERO(query)                                                                          \
    OCL_CHECK(#query)                                                                              \
    OCL_ASSERT_EQUAL(ANSWER(query), 0)
#define CHECK_RULE(name, condition)                                                                \
    OCL_CHECK(name)                                                                                \
    OCL_ASSERT(condition)

static bool is_power_of_2(uint64_t number)
{
    return __builtin_popcountll(number) == 1;
}

static bool has_bits(cl_bitfield bits, cl_bitfield required)
{
    return (bits & required) == required;
}

static void values(void)
{
    size_t size;
    /* Early editions of OpenCL 3.0 allow a device several types. */
    if (ocl_has_version(3, 1))
        CHECK_RULE("one_type",
                   is_power_of_2(ANSWER(TYPE)) && ANSWER(TYPE) != CL_DEVICE_TYPE_DEFAULT);
    CHECK_RULE("address_bits", ANSWER(ADDRESS_BITS) == 32 || ANSWER(ADDRESS_BITS) == 64);
    CHECK_RULE("cache_type", ANSWER(GLOBAL_MEM_CACHE_TYPE) <= CL_READ_WRITE_CACHE);
    CHECK_RULE("local_type", ANSWER(LOCAL_MEM_TYPE) <= CL_GLOBAL);
    CHECK_RULE("sub_devices", ANSWER(PARTITION_MAX_SUB_DEVICES) <= ANSWER(MAX_COMPUTE_UNITS));
    CHECK_RULE("compiler", ocl_is_embedded() || ANSWER(COMPILER_AVAILABLE));
    CHECK_RULE("linker", !ANSWER(COMPILER_AVAILABLE) || ANSWER(LINKER_AVAILABLE));
    CHECK_RULE("type_alignment", ANSWER(MIN_DATA_TYPE_ALIGN_SIZE) >=
                                     (ocl_is_embedded() ? sizeof(cl_int16) : sizeof(cl_long16)));
    CHECK_RULE("double_minimum",
               !ocl_has_fp64() || has_bits(ANSWER(DOUBLE_FP_CONFIG),
                                           CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN | CL_FP_DENORM));
    const size_t *sides = ocl_answer(OCL_OF(DEVICE, device), CL_DEVICE_MAX_WORK_ITEM_SIZES, &size);
    CHECK_RULE("sides", size == ANSWER(MAX_WORK_ITEM_DIMENSIONS) * sizeof *sides && sides[0] &&
                            sides[1] && sides[2]);
}

static void atomic_capabilities(void)
{
    enum {
        RELAXED = CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP,
        ACQ_REL = CL_DEVICE_ATOMIC_ORDER_ACQ_REL
    };
    ocl_require_version(3, 0);
    const cl_bitfield memory = ANSWER(ATOMIC_MEMORY_CAPABILITIES);
    CHECK_RULE("memory", has_bits(memory, RELAXED));
    CHECK_RULE("fence", has_bits(ANSWER(ATOMIC_FENCE_CAPABILITIES), RELAXED | ACQ_REL));
    CHECK_RULE("weaker_order", !(memory & CL_DEVICE_ATOMIC_ORDER_SEQ_CST) || memory & ACQ_REL);
    CHECK_RULE("narrower_scope", !(memory & CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES) ||
                                     memory & CL_DEVICE_ATOMIC_SCOPE_DEVICE);
}

/* The array lists what the text does, each once. An IL's version is part of its word. */
static void check_same_list(const char *check, struct ocl_queried of, cl_uint text_query,
                            cl_uint array_query, const char *separator)
{
    OCL_CHECK("%s", check) {
        size_t size, words = 0;
        const cl_name_version *listed = ocl_answer(of, array_query, &size);
        char *text = ocl_format("%s", ocl_answer_text(of, text_query)), *rest;
        for (char *word = strtok_r(text, separator, &rest); word;
             word = strtok_r(NULL, separator, &rest), words++) {
            size_t found = 0;
            for (const cl_name_version *entry = listed; entry < listed + size / sizeof *entry;
                 entry++)
                found += !strcmp(word, text_query != CL_DEVICE_IL_VERSION
                                           ? entry->name
                                           : ocl_format("%s_%u.%u", entry->name,
                                                        CL_VERSION_MAJOR(entry->version),
                                                        CL_VERSION_MINOR(entry->version)));
            if (found != 1)
                OCL_FAIL("the array has %s %zu times", word, found);
        }
        OCL_ASSERT_EQUAL(size, words * sizeof *listed);
    }
}

static void lists(void)
{
    const struct ocl_queried of = OCL_OF(DEVICE, device), whole = OCL_OF(PLATFORM, platform);
    ocl_require_version(3, 0);
    check_same_list("extensions", of, CL_DEVICE_EXTENSIONS, CL_DEVICE_EXTENSIONS_WITH_VERSION, " ");
    check_same_list("ils", of, CL_DEVICE_IL_VERSION, CL_DEVICE_ILS_WITH_VERSION, " ");
    check_same_list("built_in_kernels", of, CL_DEVICE_BUILT_IN_KERNELS,
                    CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, ";");
    check_same_list("platform_extensions", whole, CL_PLATFORM_EXTENSIONS,
                    CL_PLATFORM_EXTENSIONS_WITH_VERSION, " ");
    OCL_CHECK("platform_version") {
        const cl_version number =
            OCL_QUERY(clGetPlatformInfo, platform, CL_PLATFORM_NUMERIC_VERSION);
        const char *start =
            ocl_format("OpenCL %u.%u ", CL_VERSION_MAJOR(number), CL_VERSION_MINOR(number));
        OCL_ASSERT_BYTES(ocl_format("%-16s", ocl_answer_text(whole, CL_PLATFORM_VERSION)), start,
                         strlen(start));
    }
}

static void languages(void)
{
    static const cl_version required[] = {CL_MAKE_VERSION(1, 0, 0), CL_MAKE_VERSION(1, 1, 0),
                                          CL_MAKE_VERSION(1, 2, 0), CL_MAKE_VERSION(3, 0, 0),
                                          CL_MAKE_VERSION(3, 1, 0)};
    size_t size;
    ocl_require_version(3, 0);
    ocl_require_compiler();
    const cl_name_version *listed =
        ocl_answer(OCL_OF(DEVICE, device), CL_DEVICE_OPENCL_C_ALL_VERSIONS, &size);
    for (size_t i = 0; i < OCL_COUNT(required); i++) {
        const int major = CL_VERSION_MAJOR(required[i]), minor = CL_VERSION_MINOR(required[i]);
        bool found = false;
        for (size_t k = 0; k < size / sizeof *listed; k++)
            found |= !strcmp(listed[k].name, "OpenCL C") &&
                     (listed[k].version & ~CL_VERSION_PATCH_MASK) == required[i];
        if (ocl_has_version(major, minor))
            OCL_CHECK("%d_%d", major, minor)
                OCL_ASSERTM(found, "CL_DEVICE_OPENCL_C_ALL_VERSIONS lacks this version");
    }
}

static void required_extensions(void)
{
    static const struct {
        const char *name;
        int major, minor;
    } required[] = {
        {"byte_addressable_store", 1, 1},
        {"global_int32_base_atomics", 1, 1},
        {"global_int32_extended_atomics", 1, 1},
        {"local_int32_base_atomics", 1, 1},
        {"local_int32_extended_atomics", 1, 1},
        {"device_uuid", 3, 1},
        {"extended_bit_ops", 3, 1},
        {"integer_dot_product", 3, 1},
        {"spirv_queries", 3, 1},
        {"subgroup_extended_types", 3, 1},
        {"subgroup_rotate", 3, 1},
        {"subgroup_shuffle", 3, 1},
        {"subgroup_shuffle_relative", 3, 1},
        {"suggested_local_work_size", 3, 1},
    };
    for (size_t i = 0; i < OCL_COUNT(required); i++)
        if (ocl_has_version(required[i].major, required[i].minor))
            OCL_CHECK("%s", required[i].name)
                OCL_ASSERT(ocl_has_extension(ocl_format("cl_khr_%s", required[i].name)));
}

static cl_uint formats_for(cl_mem_flags flags, cl_mem_object_type type)
{
    cl_uint count = CL_UINT_MAX;
    OCL_CALL(clGetSupportedImageFormats, ctx, flags, type, 0, NULL, &count);
    return count;
}

static void optional_images(void)
{
    ocl_require_version(3, 0);
    ocl_require_images();
    const bool over_buffers = ocl_has_extension("cl_khr_image2d_from_buffer");
    CHECK_RULE("pitch_alignment", over_buffers ? is_power_of_2(ANSWER(IMAGE_PITCH_ALIGNMENT))
                                               : !ANSWER(IMAGE_PITCH_ALIGNMENT));
    CHECK_RULE("base_alignment", over_buffers ? is_power_of_2(ANSWER(IMAGE_BASE_ADDRESS_ALIGNMENT))
                                              : !ANSWER(IMAGE_BASE_ADDRESS_ALIGNMENT));
    OCL_CHECK("read_write")
        OCL_ASSERT_EQUAL(formats_for(CL_MEM_KERNEL_READ_AND_WRITE, CL_MEM_OBJECT_IMAGE2D) > 0,
                         ANSWER(MAX_READ_WRITE_IMAGE_ARGS) > 0);
    if (!ocl_is_embedded())
        OCL_CHECK("writes_in_3d")
            OCL_ASSERT_EQUAL(formats_for(CL_MEM_WRITE_ONLY, CL_MEM_OBJECT_IMAGE3D) > 0,
                             ocl_has_extension("cl_khr_3d_image_writes"));
    OCL_CHECK("depth")
        OCL_ASSERT_EQUAL(ocl_has_format(CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D,
                                        (cl_image_format){CL_DEPTH, CL_FLOAT}),
                         ocl_has_extension("cl_khr_depth_images"));
}

static void without_device_queues(void)
{
    CHECK_ZERO(QUEUE_ON_DEVICE_PROPERTIES);
    CHECK_ZERO(QUEUE_ON_DEVICE_PREFERRED_SIZE);
    CHECK_ZERO(QUEUE_ON_DEVICE_MAX_SIZE);
    CHECK_ZERO(MAX_ON_DEVICE_QUEUES);
    CHECK_ZERO(MAX_ON_DEVICE_EVENTS);
    OCL_CHECK_ANSWER(OCL_OF(QUEUE, queue), CL_QUEUE_DEVICE_DEFAULT, cl_command_queue, NULL);
    const struct ocl_queried times =
        OCL_OF(PROFILE, ocl_sample_event(ocl_new_queue(ctx, CL_QUEUE_PROFILING_ENABLE)));
    OCL_CHECK_ANSWER(times, CL_PROFILING_COMMAND_COMPLETE, cl_ulong,
                     ocl_answer_number(times, CL_PROFILING_COMMAND_END, sizeof(cl_ulong)));
}

static void absent_features(void)
{
    ocl_require_version(3, 0);
    if (!ANSWER(DEVICE_ENQUEUE_CAPABILITIES))
        without_device_queues();
    if (!ANSWER(PIPE_SUPPORT)) {
        CHECK_ZERO(MAX_PIPE_ARGS);
        CHECK_ZERO(PIPE_MAX_ACTIVE_RESERVATIONS);
        CHECK_ZERO(PIPE_MAX_PACKET_SIZE);
    }
    if (!ANSWER(MAX_GLOBAL_VARIABLE_SIZE))
        CHECK_ZERO(GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE);
    if (!ANSWER(MAX_NUM_SUB_GROUPS))
        CHECK_ZERO(SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS);
    if (!ocl_has_images()) {
        CHECK_ZERO(MAX_READ_IMAGE_ARGS);
        CHECK_ZERO(MAX_WRITE_IMAGE_ARGS);
        CHECK_ZERO(MAX_SAMPLERS);
        CHECK_ZERO(IMAGE2D_MAX_WIDTH);
    }
    CHECK_RULE("cl_khr_subgroups",
               !ocl_has_extension("cl_khr_subgroups") ||
                   (ANSWER(MAX_NUM_SUB_GROUPS) && ANSWER(SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS)));
    CHECK_RULE("generic_address_space",
               ANSWER(GENERIC_ADDRESS_SPACE_SUPPORT) ||
                   !(ANSWER(PIPE_SUPPORT) || ANSWER(DEVICE_ENQUEUE_CAPABILITIES)));
}

static void runtime_device_rules(void)
{
    OCL_VARIANT("values", values());
    OCL_VARIANT("atomic_capabilities", atomic_capabilities());
    OCL_VARIANT("lists", lists());
    OCL_VARIANT("languages", languages());
    OCL_VARIANT("required_extensions", required_extensions());
    OCL_VARIANT("optional_images", optional_images());
    OCL_VARIANT("absent_features", absent_features());
}

OCL_LIST_CASE(runtime_device_rules,
              "Holds the device's answers to the rules for features that it has or lacks.")

OCL_CLAUSE("Querying Devices; Required OpenCL Extensions; OpenCL 3.0 Backwards Compatibility")
OCL_COVERS("OpenCL_3.0 cl_khr_extended_versioning")
