/* The entry points of platforms, devices, contexts and queues. */
#include "utests/lib/misuse_arguments.h"

enum { MOST_LISTED = 256 };

/* The last three arguments of a call that lists objects. */
#define THE_LISTING(type)                                                                          \
    OCL_NUMBER(CL_SUCCESS, OCL_NUMBER(CL_INVALID_VALUE, 1, {"no_room", 0}, {"nowhere", 0}),        \
               {"count_alone", 0}),                                                                \
        OCL_ALSO("count_alone",                                                                    \
                 OCL_WRONG("nowhere", CL_INVALID_VALUE, OCL_GUARDED(type, NULL), NULL), NULL),     \
        OCL_ALSO("list_alone",                                                                     \
                 OCL_WRONG("nowhere", CL_INVALID_VALUE, OCL_GUARDED(cl_uint, 0), NULL), NULL)

static cl_device_type absent_type(void)
{
    cl_device_id devices[MOST_LISTED];
    cl_uint count;
    cl_device_type absent = CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR;
    OCL_CALL(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, MOST_LISTED, devices, &count);
    for (size_t i = 0; i < ocl_min(count, MOST_LISTED); i++)
        absent &= ~OCL_QUERY(clGetDeviceInfo, devices[i], CL_DEVICE_TYPE);
    return absent;
}

static cl_device_type device_type(void)
{
    const cl_device_type own = ocl_device_number(CL_DEVICE_TYPE) & ~CL_DEVICE_TYPE_DEFAULT;
    const cl_device_type absent = absent_type();
    if (absent && ocl_misuse("absent_type", CL_DEVICE_NOT_FOUND))
        return absent;
    /* In early editions of OpenCL 3.0, a platform only "should" have a default device. */
    if (ocl_misuse("default_type", CL_SUCCESS) && !ocl_platform_has_version(3, 1))
        ocl_tolerate(CL_DEVICE_NOT_FOUND);
    return OCL_NUMBER(CL_INVALID_DEVICE_TYPE,
                      OCL_NUMBER(CL_SUCCESS, own, {"all_types", CL_DEVICE_TYPE_ALL},
                                 {"default_type", CL_DEVICE_TYPE_DEFAULT},
                                 {"several_types", own | absent}),
                      {"type_0", 0}, {"bit_17", 1 << 17}, {"bit_50", 1ull << 50});
}

#define PARTITION(...) OCL_GUARDED(cl_device_partition_property, __VA_ARGS__, 0)
#define COUNTS(...)                                                                                \
    PARTITION(CL_DEVICE_PARTITION_BY_COUNTS, __VA_ARGS__, CL_DEVICE_PARTITION_BY_COUNTS_LIST_END)

/* Counts that are not valid are also values that are not valid, and no partition can meet them. */
static bool has_wrong_counts(const char *name)
{
    return ocl_misuse(name, CL_INVALID_DEVICE_PARTITION_COUNT) &&
           ocl_misuse(name, CL_INVALID_VALUE) && ocl_misuse(name, CL_DEVICE_PARTITION_FAILED);
}

static const cl_device_partition_property *partition(void)
{
    const cl_device_partition_property units = ocl_device_number(CL_DEVICE_MAX_COMPUTE_UNITS);
    if (ocl_misuse("unknown_way", CL_INVALID_VALUE))
        return PARTITION(OCL_UNKNOWN_NAME, 1);
    if (ocl_misuse("empty_list", CL_INVALID_VALUE))
        return OCL_GUARDED(cl_device_partition_property, 0);
    if (ocl_misuse("unknown_domain", CL_INVALID_VALUE))
        return PARTITION(CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, 1 << 17);
    if (has_wrong_counts("equally_0"))
        return PARTITION(CL_DEVICE_PARTITION_EQUALLY, 0);
    if (has_wrong_counts("equally_too_many"))
        return PARTITION(CL_DEVICE_PARTITION_EQUALLY, units + 1);
    if (has_wrong_counts("too_many_units"))
        return COUNTS(units, 1);
    if (has_wrong_counts("negative_units"))
        return COUNTS(2, -1);
    return OCL_NEEDED_VALUE("properties", COUNTS(1, 1));
}

static void create_sub_devices(void)
{
    const bool offered = ocl_can_partition(CL_DEVICE_PARTITION_BY_COUNTS);
    OCL_EACH_MISUSE()
    {
        cl_uint *count = OCL_GUARDED(cl_uint, 0);
        if (!offered) {
            ocl_due(CL_INVALID_VALUE);
            ocl_due(CL_DEVICE_PARTITION_FAILED);
            ocl_due(CL_INVALID_DEVICE_PARTITION_COUNT);
        }
        if (OCL_TRY(clCreateSubDevices, OCL_THE_DEVICE, partition(),
                    OCL_ALSO("count_alone", OCL_WRONG("short_room", CL_INVALID_VALUE, 2, 1), 0),
                    OCL_ALSO("count_alone", OCL_GUARDED(cl_device_id, NULL, NULL), NULL), count))
            OCL_ASSERT_EQUAL(*count, 2);
    }
}

static cl_device_id timed_device(void)
{
    if (!OCL_QUERY(clGetPlatformInfo, platform, CL_PLATFORM_HOST_TIMER_RESOLUTION))
        ocl_due(CL_INVALID_OPERATION);
    return OCL_THE_DEVICE;
}

/* The loader answers for any function that it knows, so only unknown names have a sure answer. */
static void extension_address(bool for_platform)
{
    const char *names[] = {"clNoSuchFunctionKHR", "", "K", ocl_format("cl%05000dKHR", 0)};
    for (size_t i = 0; i < OCL_COUNT(names); i++) {
        const char *name = ocl_guarded_text(names[i]);
        ocl_trying("a name of %zu characters", strlen(name));
        OCL_ASSERT(for_platform ? !clGetExtensionFunctionAddressForPlatform(platform, name)
                                : !clGetExtensionFunctionAddress(name));
    }
}

static void devices(void)
{
    ocl_errors_of_clause("Querying Platform Info");
    OCL_CALL_VARIANT(clGetPlatformIDs, THE_LISTING(cl_platform_id));
    OCL_CALL_VARIANT(clGetPlatformInfo, platform,
                     OCL_NUMBER(CL_INVALID_VALUE, CL_PLATFORM_PROFILE, {"name_0", 0}),
                     OCL_NUMBER(CL_INVALID_VALUE, 64, {"no_room", 0}), ocl_guarded(64), NULL);
    ocl_errors_of_clause("Querying Devices");
    OCL_CALL_VARIANT(clGetDeviceIDs, platform, device_type(), THE_LISTING(cl_device_id));
    OCL_CALL_VARIANT(clGetDeviceInfo, OCL_THE_DEVICE, OCL_THE_QUESTION(CL_DEVICE_TYPE, cl_ulong));
    ocl_next_variant_since(2, 1);
    OCL_CALL_VARIANT(clGetHostTimer, timed_device(),
                     OCL_NEEDED_VALUE("host_time", OCL_GUARDED(cl_ulong, 0)));
    ocl_next_variant_since(2, 1);
    OCL_CALL_VARIANT(clGetDeviceAndHostTimer, timed_device(),
                     OCL_NEEDED_VALUE("device_time", OCL_GUARDED(cl_ulong, 0)),
                     OCL_NEEDED_VALUE("host_time", OCL_GUARDED(cl_ulong, 0)));
    ocl_errors_of_clause("Partitioning a Device");
    OCL_VARIANT("clCreateSubDevices", create_sub_devices());
    OCL_COUNTING_VARIANTS(Device, CL_INVALID_DEVICE, device);
    OCL_VARIANT("clGetExtensionFunctionAddress", extension_address(false));
    OCL_VARIANT("clGetExtensionFunctionAddressForPlatform", extension_address(true));
}

#define AFTER_PLATFORM(...)                                                                        \
    OCL_GUARDED(cl_context_properties, CL_CONTEXT_PLATFORM, (cl_context_properties)platform,       \
                __VA_ARGS__)

static const cl_context_properties *context_properties(void)
{
    enum { SYNC = CL_CONTEXT_INTEROP_USER_SYNC };
    if (ocl_misuse("unknown_property", CL_INVALID_PROPERTY))
        return AFTER_PLATFORM(OCL_UNKNOWN_NAME, 1, 0);
    if (ocl_misuse("repeated_platform", CL_INVALID_PROPERTY))
        return AFTER_PLATFORM(CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0);
    if (ocl_misuse("repeated_sync", CL_INVALID_PROPERTY))
        return AFTER_PLATFORM(SYNC, CL_FALSE, SYNC, CL_FALSE, 0);
    if (ocl_misuse("null_platform", CL_INVALID_PLATFORM) &&
        ocl_misuse("null_platform", CL_INVALID_PROPERTY))
        return OCL_GUARDED(cl_context_properties, CL_CONTEXT_PLATFORM, 0, 0);
    return OCL_ALSO("user_sync", AFTER_PLATFORM(0), AFTER_PLATFORM(SYNC, CL_FALSE, 0));
}

static void CL_CALLBACK on_error(const char *text, const void *details, size_t size, void *data)
{
    (void)text, (void)details, (void)size, (void)data;
}

static void CL_CALLBACK on_destruction(cl_context context, void *data)
{
    (void)context, (void)data;
}

#define THE_NOTIFIER OCL_WRONG("data_without_callback", CL_INVALID_VALUE, on_error, NULL), &platform

/* Duplicates are ignored. */
static void create_context(void)
{
    OCL_EACH_MISUSE()
    {
        const cl_uint count = OCL_NUMBER(CL_SUCCESS, 1, {"same_device_twice", 2});
        cl_device_id *list =
            ocl_guarded_copy((cl_device_id[]){OCL_THE_DEVICE, device}, count * sizeof device);
        cl_context made = OCL_TRY_CREATOR(clCreateContext, context_properties(),
                                          OCL_WRONG("no_devices", CL_INVALID_VALUE, count, 0),
                                          OCL_NEEDED_VALUE("devices", list), THE_NOTIFIER);
        if (made)
            OCL_ASSERT_EQUAL(OCL_QUERY(clGetContextInfo, made, CL_CONTEXT_NUM_DEVICES), 1);
    }
}

static void contexts(void)
{
    ocl_errors_of_clause("Contexts");
    OCL_VARIANT("clCreateContext", create_context());
    OCL_CREATOR_VARIANT(clCreateContextFromType, context_properties(), device_type(), THE_NOTIFIER);
    OCL_COUNTING_VARIANTS(Context, CL_INVALID_CONTEXT, ocl_new_context());
    OCL_CALL_VARIANT(clGetContextInfo, OCL_THE_CONTEXT,
                     OCL_THE_QUESTION(CL_CONTEXT_NUM_DEVICES, cl_uint));
    ocl_next_variant_since(3, 0);
    OCL_CALL_VARIANT(clSetContextDestructorCallback,
                     OCL_NEEDED("context", CL_INVALID_CONTEXT, ocl_foreign_context()),
                     OCL_NEEDED_VALUE("callback", on_destruction), NULL);
}

static cl_command_queue_properties queue_flags(void)
{
    if (!(ocl_device_number(CL_DEVICE_QUEUE_PROPERTIES) & OCL_OUT_OF_ORDER) &&
        ocl_misuse("out_of_order_not_offered", CL_INVALID_QUEUE_PROPERTIES))
        return OCL_OUT_OF_ORDER;
    return ocl_flags(CL_INVALID_VALUE,
                     OCL_NUMBER(CL_INVALID_VALUE, CL_QUEUE_PROFILING_ENABLE, {"bit_20", 1 << 20}));
}

#define QUEUE_LIST(...) OCL_GUARDED(cl_queue_properties, __VA_ARGS__, 0)

/* The specification does not say which of these are not valid, and which only not supported. */
static bool is_wrong_device_queue(const char *name)
{
    return ocl_misuse(name, CL_INVALID_VALUE) && ocl_misuse(name, CL_INVALID_QUEUE_PROPERTIES);
}

static const cl_queue_properties *queue_properties(void)
{
    enum { FLAGS = CL_QUEUE_PROPERTIES, ON_DEVICE = CL_QUEUE_ON_DEVICE | OCL_OUT_OF_ORDER };
    const cl_queue_properties largest = ocl_device_number(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE);
    if (ocl_misuse("unknown_property", CL_INVALID_VALUE))
        return QUEUE_LIST(OCL_UNKNOWN_NAME, 1);
    if (is_wrong_device_queue("in_order_on_device"))
        return QUEUE_LIST(FLAGS, CL_QUEUE_ON_DEVICE);
    if (is_wrong_device_queue("default_on_host"))
        return QUEUE_LIST(FLAGS, CL_QUEUE_ON_DEVICE_DEFAULT);
    if (is_wrong_device_queue("size_on_host"))
        return QUEUE_LIST(CL_QUEUE_SIZE, 1024);
    if (largest && largest < CL_UINT_MAX && is_wrong_device_queue("size_over_limit"))
        return QUEUE_LIST(FLAGS, ON_DEVICE, CL_QUEUE_SIZE, largest + 1);
    if (!largest && ocl_misuse("on_device_not_offered", CL_INVALID_QUEUE_PROPERTIES))
        return QUEUE_LIST(FLAGS, ON_DEVICE);
    if (ocl_misuse("empty_list", CL_SUCCESS))
        return OCL_GUARDED(cl_queue_properties, 0);
    return OCL_ALSO("without_properties", QUEUE_LIST(FLAGS, queue_flags()), NULL);
}

static cl_command_queue device_queue(void)
{
    cl_command_queue made;
    if (ocl_has_version(3, 0) && !(ocl_device_number(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES) &
                                   CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT)) {
        ocl_due(CL_INVALID_OPERATION);
        return ocl_new_queue(ocl_foreign_context(), 0);
    }
    OCL_CALL2(clCreateCommandQueueWithProperties, made, ocl_foreign_context(), device,
              QUEUE_LIST(CL_QUEUE_PROPERTIES,
                         CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | OCL_OUT_OF_ORDER));
    return OCL_NEEDED("queue", CL_INVALID_COMMAND_QUEUE, made);
}

/* Only an OpenCL 1.0 device has to change a queue. Any other may give any error. */
static void set_queue_property(void)
{
    cl_command_queue own = ocl_new_queue(ctx, 0);
    cl_command_queue_properties *old = OCL_GUARDED(cl_command_queue_properties, 0);
    OCL_CHECK("legal") {
        const bool changed =
            clSetCommandQueueProperty(own, CL_QUEUE_PROFILING_ENABLE, CL_TRUE, old) == CL_SUCCESS;
        OCL_ASSERT_EQUAL(*old, 0);
        OCL_ASSERT_EQUAL(OCL_QUERY(clGetCommandQueueInfo, own, CL_QUEUE_PROPERTIES),
                         changed ? CL_QUEUE_PROFILING_ENABLE : 0);
        OCL_CHECK("bit_17")
            OCL_ASSERT(clSetCommandQueueProperty(own, 1 << 17, CL_TRUE, NULL) < 0);
    }
}

#define QUEUE_OWNERS                                                                               \
    OCL_NEEDED("context", CL_INVALID_CONTEXT, ocl_context_of_device()), OCL_THE_DEVICE

static void runtime_call_platform(void)
{
    devices();
    contexts();
    ocl_errors_of_clause("Command-Queues");
    OCL_CREATOR_VARIANT(clCreateCommandQueue, QUEUE_OWNERS, queue_flags());
    ocl_next_variant_since(2, 0);
    OCL_CREATOR_VARIANT(clCreateCommandQueueWithProperties, QUEUE_OWNERS, queue_properties());
    ocl_next_variant_since(2, 1);
    OCL_CALL_VARIANT(clSetDefaultDeviceCommandQueue,
                     OCL_NEEDED("context", CL_INVALID_CONTEXT, ocl_foreign_context()),
                     OCL_THE_DEVICE, device_queue());
    OCL_VARIANT("clSetCommandQueueProperty", set_queue_property());
    OCL_COUNTING_VARIANTS(CommandQueue, CL_INVALID_COMMAND_QUEUE, ocl_new_queue(ctx, 0));
    OCL_CALL_VARIANT(clGetCommandQueueInfo, OCL_THE_QUEUE,
                     OCL_THE_QUESTION(CL_QUEUE_PROPERTIES, cl_command_queue_properties));
    ocl_errors_of_clause("Flush and Finish");
    OCL_CALL_VARIANT(clFlush, OCL_THE_QUEUE);
    OCL_CALL_VARIANT(clFinish, OCL_THE_QUEUE);
}

OCL_LIST_CASE(runtime_call_platform,
              "Makes each call on platforms, devices, contexts and queues, rightly and wrongly.")

OCL_CLAUSE("Querying Devices; Partitioning a Device; Contexts; Command-Queues")
