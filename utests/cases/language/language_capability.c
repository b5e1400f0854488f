/* An optional part of OpenCL shows in the device's queries and in its compiler's features. */
#include "utests/lib/atomic_order.h"
#include "utests/lib/variant_list.h"

/* The minimums hold with the feature, and without it each limit is 0. */
#define CHECK_LIMIT(is_offered, query, minimum)                                                    \
    OCL_CHECK(#query)                                                                              \
    assert_limit(is_offered, ocl_device_number(CL_DEVICE_##query), minimum)

static void assert_limit(bool is_offered, uint64_t limit, uint64_t minimum)
{
    if (is_offered ? limit >= minimum : limit == 0) {
        OCL_ASSERTING();
        return;
    }
    ocl_give_answer(NULL, limit, is_offered ? minimum : 0, is_offered ? UINT64_MAX : 0);
    OCL_FAIL("the device reports %ju, but %s", (uintmax_t)limit,
             is_offered ? ocl_format("the minimum is %ju", (uintmax_t)minimum)
                        : "it lacks the feature, so that must be 0");
}

static void check_feature(const char *name, bool is_offered)
{
    OCL_CHECK("%s", name) {
        const char *feature = ocl_format("__opencl_c_%s", name);
        ocl_require_compiler();
        OCL_ASSERTM(ocl_has_feature(feature) == is_offered,
                    ocl_format("the device's queries %s this, but its compiler %s %s",
                               is_offered ? "offer" : "deny", is_offered ? "lacks" : "lists",
                               feature));
    }
}

static void pipes(void)
{
    const bool is_offered = ocl_device_number(CL_DEVICE_PIPE_SUPPORT);

    check_feature("pipes", is_offered);
    CHECK_LIMIT(is_offered, MAX_PIPE_ARGS, 16);
    CHECK_LIMIT(is_offered, PIPE_MAX_ACTIVE_RESERVATIONS, 1);
    CHECK_LIMIT(is_offered, PIPE_MAX_PACKET_SIZE, 1024);
}

static void device_enqueue(void)
{
    const uint64_t capabilities = ocl_device_number(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES);
    const uint64_t properties = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;
    const bool is_offered = capabilities & CL_DEVICE_QUEUE_SUPPORTED;

    check_feature("device_enqueue", is_offered);
    OCL_CHECK("replaceable_default")
        OCL_ASSERT(is_offered || !(capabilities & CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT));
    OCL_CHECK("QUEUE_ON_DEVICE_PROPERTIES")
        OCL_ASSERT_EQUAL(ocl_device_number(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES) & properties,
                         is_offered ? properties : 0);
    CHECK_LIMIT(is_offered, QUEUE_ON_DEVICE_PREFERRED_SIZE, 16 << 10);
    CHECK_LIMIT(is_offered, QUEUE_ON_DEVICE_MAX_SIZE, ocl_is_embedded() ? 64 << 10 : 256 << 10);
    CHECK_LIMIT(is_offered, MAX_ON_DEVICE_QUEUES, 1);
    CHECK_LIMIT(is_offered, MAX_ON_DEVICE_EVENTS, 1024);
}

static void program_variables(void)
{
    const bool is_offered = ocl_device_number(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE);

    check_feature("program_scope_global_variables", is_offered);
    /* The specification asks for "64 KB" and defines no KB. The conformance tests set no limit. */
    CHECK_LIMIT(is_offered, MAX_GLOBAL_VARIABLE_SIZE, 64000);
    if (!is_offered)
        CHECK_LIMIT(is_offered, GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, 0);
}

static void assert_atomic_capabilities(cl_device_info query, uint64_t minimum)
{
    static const uint64_t needs[][2] = {
        {CL_DEVICE_ATOMIC_ORDER_SEQ_CST, CL_DEVICE_ATOMIC_ORDER_ACQ_REL},
        {CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES, CL_DEVICE_ATOMIC_SCOPE_DEVICE}};
    const uint64_t capabilities = ocl_device_number(query);

    minimum |= CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP;
    for (size_t i = 0; i < OCL_COUNT(needs); i++)
        minimum |= capabilities & needs[i][0] ? needs[i][1] : 0;
    OCL_ASSERT_EQUAL(capabilities & minimum, minimum);
}

static void atomics(void)
{
    const struct ocl_atomic_level *levels[] = {
        &ocl_memory_orders[OCL_ACQ_REL], &ocl_memory_orders[OCL_SEQ_CST],
        &ocl_memory_scopes[OCL_SCOPE_DEVICE], &ocl_memory_scopes[OCL_SCOPE_ALL_DEVICES]};

    OCL_CHECK("ATOMIC_MEMORY_CAPABILITIES")
        assert_atomic_capabilities(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, 0);
    OCL_CHECK("ATOMIC_FENCE_CAPABILITIES")
        assert_atomic_capabilities(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES,
                                   CL_DEVICE_ATOMIC_ORDER_ACQ_REL);
    for (size_t i = 0; i < OCL_COUNT(levels); i++)
        check_feature(levels[i]->feature + strlen("__opencl_c_"),
                      ocl_device_number(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES) &
                          levels[i]->capability);
}

static void other_features(void)
{
    check_feature("generic_address_space",
                  ocl_device_number(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT));
    check_feature("images", ocl_has_images());
    check_feature("3d_image_writes", ocl_has_extension("cl_khr_3d_image_writes"));
    check_feature("read_write_images", ocl_device_number(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS));
    check_feature("fp64", ocl_device_number(CL_DEVICE_DOUBLE_FP_CONFIG));
    check_feature("subgroups", ocl_device_number(CL_DEVICE_MAX_NUM_SUB_GROUPS));
    check_feature("work_group_collective_functions",
                  ocl_device_number(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT));
    if (!ocl_is_embedded())
        check_feature("int64", true);
}

static void prerequisites(void)
{
    static const char *const needs[][2] = {
        {"3d_image_writes", "images"},
        {"read_write_images", "images"},
        {"pipes", "generic_address_space"},
        {"device_enqueue", "generic_address_space"},
        {"device_enqueue", "program_scope_global_variables"},
    };

    ocl_require_compiler();
    for (size_t i = 0; i < OCL_COUNT(needs); i++)
        OCL_CHECK("%s-needs-%s", needs[i][0], needs[i][1])
            OCL_ASSERT(!ocl_has_feature(ocl_format("__opencl_c_%s", needs[i][0])) ||
                       ocl_has_feature(ocl_format("__opencl_c_%s", needs[i][1])));
}

static void versions(void)
{
    static const int mandatory[][2] = {{1, 0}, {1, 1}, {1, 2}, {3, 0}, {3, 1}};

    ocl_require_compiler();
    for (size_t i = 0; i < OCL_COUNT(mandatory); i++)
        if (ocl_has_version(mandatory[i][0], mandatory[i][1]))
            OCL_CHECK("%d_%d", mandatory[i][0], mandatory[i][1])
                OCL_ASSERT(ocl_has_language(mandatory[i][0], mandatory[i][1]));
}

#define TOPIC(function) OCL_VARIANT(#function, ocl_require_version(3, 0), function())

static void language_capability(void)
{
    TOPIC(pipes);
    TOPIC(device_enqueue);
    TOPIC(program_variables);
    TOPIC(atomics);
    TOPIC(other_features);
    TOPIC(prerequisites);
    TOPIC(versions);
}

OCL_LIST_CASE(language_capability, "The device's queries agree with its OpenCL C features.")

OCL_CLAUSE("Querying Devices; OpenCL C, Features")
OCL_COVERS("OpenCL_3.0")
