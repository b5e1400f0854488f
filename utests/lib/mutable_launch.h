/* Reported launches that can be updated after their recording. */
#ifndef CLAFOUTIS_LIB_MUTABLE_LAUNCH_H
#define CLAFOUTIS_LIB_MUTABLE_LAUNCH_H

#include "utests/lib/launch_report.h"

#define OCL_DISPATCH(name) CL_MUTABLE_DISPATCH_##name##_KHR

/* Skips unless the device can update those CL_MUTABLE_DISPATCH_... fields. */
void ocl_require_mutable(cl_bitfield fields);
/* Records the launch with just those fields updatable, and returns its handle. */
cl_mutable_command_khr ocl_record_mutable(const struct ocl_reported_launch *launch,
                                          cl_command_buffer_khr into, cl_bitfield fields);
/* clUpdateMutableCommandsKHR for one or two launches. */
cl_int ocl_update_launches(cl_command_buffer_khr finalized, cl_uint count,
                           const struct ocl_mutable_dispatch_config *configs);

#define ocl_record_mutable(...) OCL_AT(ocl_record_mutable(__VA_ARGS__))

#endif
