/* A blocking command that waits for a user event which fails, before the call or during it. */
#include "utests/lib/samples.h"
#include "utests/lib/watched_call.h"

enum { FAILURE = -5 };
enum { BEFORE, DURING };
static const char *const moments[] = {"before", "during"};

static const struct blocking {
    const char *name, *function;
    cl_command_type type;
    bool is_slow_before; /* "before" hangs some drivers, so only a few are default variants */
} commands[] = {
    {"read_buffer", "clEnqueueReadBuffer", CL_COMMAND_READ_BUFFER, false},
    {"write_buffer", "clEnqueueWriteBuffer", CL_COMMAND_WRITE_BUFFER, false},
    {"read_rect", "clEnqueueReadBufferRect", CL_COMMAND_READ_BUFFER_RECT, true},
    {"write_rect", "clEnqueueWriteBufferRect", CL_COMMAND_WRITE_BUFFER_RECT, true},
    {"map_buffer", "clEnqueueMapBuffer", CL_COMMAND_MAP_BUFFER, false},
    {"read_image", "clEnqueueReadImage", CL_COMMAND_READ_IMAGE, true},
    {"write_image", "clEnqueueWriteImage", CL_COMMAND_WRITE_IMAGE, true},
    {"map_image", "clEnqueueMapImage", CL_COMMAND_MAP_IMAGE, true},
    {"svm_copy", "clEnqueueSVMMemcpy", CL_COMMAND_SVM_MEMCPY, true},
    {"svm_map", "clEnqueueSVMMap", CL_COMMAND_SVM_MAP, true},
};

struct call {
    struct ocl_command *command;
    cl_event gate;
};

static cl_int enqueue(void *argument)
{
    struct call *call = argument;
    return ocl_enqueue(call->command, queue, 1, &call->gate, NULL);
}

static void fail_gate_once_blocked(void *argument)
{
    enum { MILLISECONDS_TO_BLOCK = 100 };
    const struct call *call = argument;
    for (int polls = 0; polls < MILLISECONDS_TO_BLOCK; polls++)
        ocl_sleep(1);
    clSetUserEventStatus(call->gate, FAILURE);
}

static void runtime_failed_wait(void)
{
    const struct blocking *blocking = ocl_axis_row("command");
    const bool during = ocl_axis_value("moment") == DURING;
    /* After a failure a context need not work. */
    ocl_switch_to_new_context();
    struct call call = {ocl_sample_command(blocking->type), ocl_new_gate(ctx)};
    call.command->blocking = CL_TRUE;
    OCL_CHECK("error") {
        if (!during)
            OCL_SET_USER_EVENT_STATUS(call.gate, FAILURE);
        const cl_int status = ocl_call_watched((struct ocl_watched_call){
            enqueue, during ? fail_gate_once_blocked : NULL, &call, OCL_NOTICE_MILLISECONDS});
        const void *memory = call.command->to.memory;
        const enum ocl_side_kind target = ocl_command_kind(blocking->type)->to;
        if (target == OCL_MAPPED_SIDE)
            call.command->to.memory = NULL;
        ocl_assert_error(blocking->function, status, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
                         "the command's errors");
        OCL_ASSERTM(target != OCL_MAPPED_SIDE || !memory, "the map failed, but gave a pointer");
    }
}

OCL_CASE(runtime_failed_wait, "Makes each blocking command wait for an event that fails.")
{
    OCL_AXIS(command, commands)
        OCL_AXIS_NAMES(moment, moments)
            OCL_UTEST("{command}-{moment}", .slow = command->is_slow_before && moment == BEFORE);
}

OCL_CLAUSE("Event Objects; Reading, Writing and Copying Buffer Objects")
