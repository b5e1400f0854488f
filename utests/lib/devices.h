/* Sub-devices, and contexts with two devices. */
#ifndef CLAFOUTIS_LIB_DEVICES_H
#define CLAFOUTIS_LIB_DEVICES_H

#include "utests/lib/queueing.h"

/* Skips unless `device` can be split in two or more by that CL_DEVICE_PARTITION_... scheme. */
void ocl_require_partition(cl_device_partition_property scheme);

/* Labels for OCL_AXIS_NAMES: `device` with another of its platform, or two parts of `device`. */
enum { OCL_ROOT_DEVICES, OCL_SUB_DEVICES };
extern const char *const ocl_device_pairings[2];

struct ocl_device_pair {
    cl_context context;
    cl_device_id devices[2];
    cl_command_queue queues[2];
};
/* Skips where there is no such pair. */
struct ocl_device_pair ocl_new_device_pair(int pairing);
/* A sequence whose program is built for all the devices of the context. */
struct ocl_sequence *ocl_sequence_in(cl_context context);

#define ocl_new_device_pair(...) OCL_AT(ocl_new_device_pair(__VA_ARGS__))
#define ocl_sequence_in(...) OCL_AT(ocl_sequence_in(__VA_ARGS__))

#endif
