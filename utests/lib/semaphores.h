/* The binary semaphores of cl_khr_semaphore. A signal is always enqueued before its wait, and
 * either call may block until the semaphore can be used again. So only another thread may open a
 * gate that they stand behind. */
#ifndef CLAFOUTIS_LIB_SEMAPHORES_H
#define CLAFOUTIS_LIB_SEMAPHORES_H

#include "utests/lib/queueing.h"

#define OCL_BINARY_SEMAPHORE CL_SEMAPHORE_TYPE_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR

/* clCreateSemaphoreWithPropertiesKHR. The case owns the result. */
cl_semaphore_khr ocl_create_semaphore(cl_context context, const cl_properties *properties,
                                      cl_int *status);
cl_semaphore_khr ocl_new_semaphore(cl_context context);
/* Each enqueues its command behind `after` unless that is NULL, flushes, and returns the event. */
cl_event ocl_signal(cl_command_queue on, cl_semaphore_khr semaphore, cl_event after);
cl_event ocl_wait_for_signal(cl_command_queue on, cl_semaphore_khr semaphore, cl_event after);
/* Signals one semaphore from behind a gate, and fails if a wait for the other, which may be the
 * same, ends before the gate has opened. */
void ocl_assert_signal_awaited(cl_command_queue signalling, cl_semaphore_khr signalled,
                               cl_command_queue waiting, cl_semaphore_khr awaited);
/* Whether the device's answer to a query for a list of types has this one. */
bool ocl_lists_semaphore_type(cl_device_info query, cl_uint type);

#define ocl_new_semaphore(...) OCL_AT(ocl_new_semaphore(__VA_ARGS__))
#define ocl_signal(...) OCL_AT(ocl_signal(__VA_ARGS__))
#define ocl_wait_for_signal(...) OCL_AT(ocl_wait_for_signal(__VA_ARGS__))
#define ocl_assert_signal_awaited(...) OCL_AT(ocl_assert_signal_awaited(__VA_ARGS__))

#endif
