/* Command buffers, through every revision of cl_khr_command_buffer. */
#ifndef CLAFOUTIS_LIB_COMMAND_BUFFER_H
#define CLAFOUTIS_LIB_COMMAND_BUFFER_H

#include "utests/lib/command.h"
#include "utests/lib/queueing.h"

#define OCL_COMMAND_BUFFER "cl_khr_command_buffer"
#define OCL_MUTABLE_DISPATCH "cl_khr_command_buffer_mutable_dispatch"
#define OCL_MULTI_DEVICE "cl_khr_command_buffer_multi_device"

/* Revisions 0.9.N of the extension, by what they brought. */
enum {
    OCL_FINALIZED_ONCE = 1,
    OCL_WITH_CONTEXT_QUERY,
    OCL_WITH_SVM_COMMANDS = 4,
    OCL_WITH_COMMAND_PROPERTIES,
    OCL_WITH_QUEUE_QUERY,
    OCL_WITH_ANY_SUBSTITUTE,
    OCL_WITHOUT_PENDING_STATE
};
bool ocl_command_buffers_are(int revision);
/* Skips unless a queue without properties can run command buffers of that revision or later. */
void ocl_require_command_buffers(int revision);
/* Skips unless the device reports that CL_COMMAND_BUFFER_CAPABILITY_... bit. */
void ocl_require_command_buffer_capability(cl_bitfield capability, const char *what);
/* Skips unless command buffers can run on a queue with those properties. */
cl_command_queue ocl_new_command_buffer_queue(cl_command_queue_properties properties);

/* clCreateCommandBufferKHR. The case owns the result. */
cl_command_buffer_khr ocl_create_command_buffer(cl_uint count, const cl_command_queue *queues,
                                                const cl_properties *properties, cl_int *status);
cl_command_buffer_khr ocl_new_command_buffer(cl_command_queue on, cl_bitfield flags);

/* The arguments that all recording calls share. Only `into` is needed. */
struct ocl_recording {
    cl_command_buffer_khr into;
    cl_command_queue queue;
    const cl_properties *properties;
    cl_uint waits;
    const cl_sync_point_khr *wait_list;
    cl_sync_point_khr *point;
    cl_mutable_command_khr *handle;
};
#define OCL_INTO(...) ((struct ocl_recording){.into = __VA_ARGS__})

bool ocl_can_be_recorded(cl_command_type type);
/* Makes the command's clCommand...KHR call, and returns its status. */
cl_int ocl_record(const struct ocl_command *command, struct ocl_recording how);
/* Records one step of the sequence, whose model stays as it is. Returns its sync point. */
cl_sync_point_khr ocl_record_advance(const struct ocl_sequence *sequence, cl_uint term,
                                     struct ocl_recording how);
/* Returns its argument. */
cl_command_buffer_khr ocl_finalize(cl_command_buffer_khr recorded);
/* Enqueues it on its own queues, behind `after` unless that is NULL. Returns its event. */
cl_event ocl_replay(cl_command_buffer_khr finalized, cl_event after);
/* Waits until one that has run can be enqueued or updated again. */
void ocl_await_executable(cl_command_buffer_khr finalized);
/* Enqueues it, and waits for its event and then for that. */
void ocl_replay_and_wait(cl_command_buffer_khr finalized);

/* As ocl_enqueue, but through a new command buffer that holds this one command. */
cl_int ocl_enqueue_recorded(struct ocl_command *command, cl_command_queue on, cl_uint waits,
                            const cl_event *wait_list, cl_event *event);
/* The same with another function in place of ocl_record. */
cl_int ocl_enqueue_recorded_by(__typeof__(ocl_record) *record, struct ocl_command *command,
                               cl_command_queue on, cl_uint waits, const cl_event *wait_list,
                               cl_event *event);

#define ocl_new_command_buffer_queue(...) OCL_AT(ocl_new_command_buffer_queue(__VA_ARGS__))
#define ocl_new_command_buffer(...) OCL_AT(ocl_new_command_buffer(__VA_ARGS__))
#define ocl_record_advance(...) OCL_AT(ocl_record_advance(__VA_ARGS__))
#define ocl_finalize(...) OCL_AT(ocl_finalize(__VA_ARGS__))
#define ocl_replay(...) OCL_AT(ocl_replay(__VA_ARGS__))
#define ocl_await_executable(...) OCL_AT(ocl_await_executable(__VA_ARGS__))
#define ocl_replay_and_wait(...) OCL_AT(ocl_replay_and_wait(__VA_ARGS__))

#endif
