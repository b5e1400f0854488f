/* The queues on which kernels enqueue kernels. */
#ifndef CLAFOUTIS_LIB_DEVICE_QUEUE_H
#define CLAFOUTIS_LIB_DEVICE_QUEUE_H

#include "utests/lib/named_results.h"

enum { OCL_ON_DEVICE = CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE };

/* CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, or what a version before 3.0 implies. */
cl_device_device_enqueue_capabilities ocl_device_enqueue_capabilities(void);
/* A device queue of the preferred size, with these properties beside OCL_ON_DEVICE. It skips where
 * the device has none. */
cl_command_queue ocl_device_queue(cl_context context, cl_command_queue_properties more);
/* Builds the file, makes a default device queue that profiles, and launches the kernel on that many
 * work-items, each a group. The kernel's one argument is the buffer of the results. */
const struct ocl_named_results *ocl_run_parent(const char *file, const char *name,
                                               const char *options, size_t parents,
                                               size_t result_items);

#define ocl_device_queue(...) OCL_AT(ocl_device_queue(__VA_ARGS__))
#define ocl_run_parent(...) OCL_AT(ocl_run_parent(__VA_ARGS__))

#endif
