#include "utests/lib/devices.h"

#include "utests/lib/samples.h"

const char *const ocl_device_pairings[] = {"roots", "sub_devices"};

void ocl_require_partition(cl_device_partition_property scheme)
{
    if (ocl_device_number(CL_DEVICE_MAX_COMPUTE_UNITS) < 2)
        ocl_skip_for_machine("needs two compute units");
    if (ocl_can_partition(scheme))
        return;
    /* Which caches a CPU's cores share is the machine's matter. */
    (scheme == CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN ? ocl_skip_for_machine : ocl_skip)(
        "the device cannot be partitioned by the scheme %#x", (unsigned)scheme);
}

static cl_device_id other_root(void)
{
    cl_device_id roots[2];
    cl_uint count = 0;

    OCL_CALL(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, 2, roots, &count);
    if (count < 2)
        ocl_skip_for_machine("needs a second device of this platform");
    return roots[roots[0] == device];
}

struct ocl_device_pair(ocl_new_device_pair)(int pairing)
{
    const cl_device_partition_property one_unit_each[] = {
        CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
    const cl_context_properties list[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    struct ocl_device_pair pair = {.devices = {device}};

    if (pairing == OCL_ROOT_DEVICES) {
        pair.devices[1] = other_root();
    } else {
        ocl_require_partition(CL_DEVICE_PARTITION_BY_COUNTS);
        OCL_CALL(clCreateSubDevices, device, one_unit_each, 2, pair.devices, NULL);
    }
    OCL_CALL2(clCreateContext, pair.context, list, 2, pair.devices, NULL, NULL);
    for (int i = 0; i < 2; i++)
        OCL_CALL2(clCreateCommandQueue, pair.queues[i], pair.context, pair.devices[i], 0);
    return pair;
}

struct ocl_sequence *(ocl_sequence_in)(cl_context context)
{
    cl_program built = ocl_queueing_program(context);

    OCL_CALL(clBuildProgram, built, 0, NULL, NULL, NULL, NULL);
    return ocl_new_sequence(built);
}
