/* The commands of PoCL's own extensions. Each repeats a core command on other memory, or in a
 * command buffer, and takes that command's type. Cases send them by a route of route.h. */
#ifndef CLAFOUTIS_LIB_POCL_COMMANDS_H
#define CLAFOUTIS_LIB_POCL_COMMANDS_H

#include "utests/lib/command_buffer.h"

#define OCL_POCL_SVM_RECT "cl_pocl_svm_rect"
#define OCL_POCL_RECORDED_SVM "cl_pocl_command_buffer_svm"
#define OCL_POCL_RECORDED_HOST "cl_pocl_command_buffer_host_buffer"

/* As ocl_enqueue, for a box of SVM: CL_COMMAND_COPY_BUFFER_RECT or CL_COMMAND_SVM_MEMFILL. */
cl_int ocl_enqueue_svm_rect(struct ocl_command *command, cl_command_queue on, cl_uint waits,
                            const cl_event *wait_list, cl_event *event);
/* As ocl_record, for those two, for spans of SVM, and for every read and write. A fill
 * is that of a box if it has a row pitch. */
cl_int ocl_record_by_pocl(const struct ocl_command *command, struct ocl_recording how);
cl_int ocl_enqueue_recorded_by_pocl(struct ocl_command *command, cl_command_queue on, cl_uint waits,
                                    const cl_event *wait_list, cl_event *event);

#endif
