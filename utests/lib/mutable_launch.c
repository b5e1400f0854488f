#include "utests/lib/mutable_launch.h"

void ocl_require_mutable(cl_bitfield fields)
{
    /* Earlier revisions take their updates as a linked list. */
    ocl_require_revision(OCL_MUTABLE_DISPATCH, 0, 9, 2);
    ocl_require_command_buffers(0);
    if (fields & ~ocl_device_number(CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR))
        ocl_skip("needs launches whose fields %#x can be updated", (unsigned)fields);
}

cl_mutable_command_khr(ocl_record_mutable)(const struct ocl_reported_launch *launch,
                                           cl_command_buffer_khr into, cl_bitfield fields)
{
    const cl_properties properties[] = {CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, fields, 0};
    cl_mutable_command_khr handle = NULL;

    OCL_CALL(ocl_record_reported, launch,
             OCL_INTO(into, .properties = properties, .handle = &handle));
    OCL_ASSERTM(handle, "the recording gave no handle");
    return handle;
}

cl_int ocl_update_launches(cl_command_buffer_khr finalized, cl_uint count,
                           const struct ocl_mutable_dispatch_config *configs)
{
    const cl_uint types[] = {OCL_MUTABLE_DISPATCH_CONFIG, OCL_MUTABLE_DISPATCH_CONFIG};
    const void *pointers[] = {configs, configs + 1};

    return OCL_EXT(clUpdateMutableCommandsKHR)(finalized, count, types, pointers);
}
