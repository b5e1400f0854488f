/* Each way to split a device gives parts that describe themselves, and that run kernels. */
#include "utests/lib/devices.h"
#include "utests/lib/query.h"
#include "utests/lib/variant_list.h"

#define END CL_DEVICE_PARTITION_BY_COUNTS_LIST_END

struct parts {
    cl_uint count;
    cl_device_id *devices;
};

static cl_uint units_of(cl_device_id part)
{
    return OCL_QUERY(clGetDeviceInfo, part, CL_DEVICE_MAX_COMPUTE_UNITS);
}

static struct parts split(cl_device_id parent, const cl_device_partition_property *how)
{
    struct parts parts = {0};
    cl_uint count = 0;

    OCL_CALL(clCreateSubDevices, parent, how, 0, NULL, &parts.count);
    OCL_ASSERT(parts.count > 0 && parts.count <= units_of(parent));
    parts.devices = ocl_alloc_zeroed(parts.count * sizeof *parts.devices);
    OCL_CALL(clCreateSubDevices, parent, how, parts.count, parts.devices, &count);
    OCL_ASSERT_EQUAL(count, parts.count);
    return parts;
}

/* The last part stands for all, since a build for each would be slow. */
static void check_last(struct parts parts, cl_device_id parent, const void *how, size_t how_bytes)
{
    cl_device_id part = parts.devices[parts.count - 1];
    const struct ocl_queried of = OCL_OF(DEVICE, part);

    OCL_CHECK_ANSWER(of, CL_DEVICE_PARENT_DEVICE, cl_device_id, parent);
    OCL_CHECK_ANSWER(of, CL_DEVICE_PLATFORM, cl_platform_id, platform);
    if (how)
        OCL_CHECK("CL_DEVICE_PARTITION_TYPE")
            ocl_assert_answer(of, CL_DEVICE_PARTITION_TYPE, how, how_bytes);
    OCL_CHECK("retained") {
        OCL_CALL(clRetainDevice, part);
        OCL_ASSERT(OCL_QUERY(clGetDeviceInfo, part, CL_DEVICE_REFERENCE_COUNT) >= 2);
    }
    OCL_CHECK("launch") {
        cl_context context;
        cl_command_queue own;

        OCL_CALL2(clCreateContext, context, NULL, 1, &part, NULL, NULL);
        OCL_CALL2(clCreateCommandQueue, own, context, part, 0);
        struct ocl_sequence *sequence = ocl_sequence_in(context);
        ocl_advance(sequence, own, 1, NULL);
        ocl_assert_sequence(sequence, own);
        OCL_CHECK_ANSWER(OCL_OF(QUEUE, own), CL_QUEUE_DEVICE, cl_device_id, part);
    }
}

static void equally(void)
{
    ocl_require_partition(CL_DEVICE_PARTITION_EQUALLY);

    const cl_uint units = units_of(device), each = units / 2;
    const cl_device_partition_property how[] = {CL_DEVICE_PARTITION_EQUALLY, each, 0};
    const struct parts parts = split(device, how);

    OCL_CHECK("units") {
        OCL_ASSERT_EQUAL(
            parts.count,
            ocl_min(units / each, ocl_device_number(CL_DEVICE_PARTITION_MAX_SUB_DEVICES)));
        OCL_ASSERT_EACH_EQUAL(i, parts.count, units_of(parts.devices[i]), each);
    }
    check_last(parts, device, how, sizeof how);
}

static void by_counts(void)
{
    ocl_require_partition(CL_DEVICE_PARTITION_BY_COUNTS);

    const cl_device_partition_property how[] = {CL_DEVICE_PARTITION_BY_COUNTS, units_of(device) - 1,
                                                1, END, 0};
    const struct parts parts = split(device, how);

    OCL_CHECK("units") {
        OCL_ASSERT_EQUAL(parts.count, 2);
        OCL_ASSERT_EACH_EQUAL(i, 2, units_of(parts.devices[i]), how[1 + i]);
    }
    /* Whether one zero or two end the answer is left unsaid. */
    OCL_CHECK("CL_DEVICE_PARTITION_TYPE") {
        size_t size;
        const void *answer =
            ocl_answer(OCL_OF(DEVICE, parts.devices[1]), CL_DEVICE_PARTITION_TYPE, &size);

        OCL_ASSERT(size == sizeof how || size == sizeof how - sizeof *how);
        OCL_ASSERT_BYTES(answer, how, size);
    }
    check_last(parts, device, NULL, 0);
}

static void by_affinity(void)
{
    ocl_require_partition(CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN);

    const cl_bitfield domains = ocl_device_number(CL_DEVICE_PARTITION_AFFINITY_DOMAIN);
    const cl_device_partition_property how[] = {CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN,
                                                domains & -domains, 0};
    cl_uint count, units = 0;

    OCL_ASSERT(domains != 0);
    if (clCreateSubDevices(device, how, 0, NULL, &count) == CL_DEVICE_PARTITION_FAILED)
        ocl_skip_for_machine("all compute units are in one domain");

    const struct parts parts = split(device, how);
    for (cl_uint i = 0; i < parts.count; i++)
        units += units_of(parts.devices[i]);
    OCL_ASSERT(units <= units_of(device));
    check_last(parts, device, how[1] == CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE ? NULL : how,
               sizeof how);
}

static void twice(void)
{
    ocl_require_partition(CL_DEVICE_PARTITION_BY_COUNTS);

    const cl_device_partition_property two[] = {CL_DEVICE_PARTITION_BY_COUNTS, 2, END, 0};
    const cl_device_partition_property ones[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, END, 0};
    cl_device_id middle = split(device, two).devices[0];

    if (OCL_QUERY(clGetDeviceInfo, middle, CL_DEVICE_PARTITION_MAX_SUB_DEVICES) < 2)
        ocl_skip("a sub-device cannot be partitioned further");

    const struct parts parts = split(middle, ones);
    OCL_ASSERT_EACH_EQUAL(i, parts.count, units_of(parts.devices[i]), 1u);
    check_last(parts, middle, NULL, 0);
}

static void root(void)
{
    const struct ocl_queried of = OCL_OF(DEVICE, device);

    OCL_CALL(clRetainDevice, device);
    OCL_CHECK_ANSWER(of, CL_DEVICE_REFERENCE_COUNT, cl_uint, 1);
    OCL_CHECK_ANSWER(of, CL_DEVICE_PARENT_DEVICE, cl_device_id, NULL);
    OCL_CHECK("CL_DEVICE_PARTITION_TYPE") {
        size_t size;
        const cl_device_partition_property *type = ocl_answer(of, CL_DEVICE_PARTITION_TYPE, &size);

        OCL_ASSERT(size == 0 || *type == 0);
    }
    OCL_CHECK("CL_DEVICE_PARTITION_MAX_SUB_DEVICES")
        OCL_ASSERT(ocl_device_number(CL_DEVICE_PARTITION_MAX_SUB_DEVICES) <= units_of(device));
}

static void device_partition(void)
{
    OCL_VARIANT("root", root());
    OCL_VARIANT("equally", equally());
    OCL_VARIANT("by_counts", by_counts());
    OCL_VARIANT("by_affinity", by_affinity());
    OCL_VARIANT("twice", twice());
}

OCL_LIST_CASE(device_partition, "Splits the device by each scheme, and runs a kernel on a part.")

OCL_CLAUSE("Partitioning a Device")
