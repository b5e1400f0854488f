/* PoCL's own recording calls take a command buffer and sync points as those of
 * cl_khr_command_buffer do. No text lists their error codes, so any error serves as a refusal. */
#include "utests/lib/pocl_commands.h"
#include "utests/lib/samples.h"

static const struct call {
    const char *name, *extension;
    cl_command_type type;
    bool is_svm_box;
} calls[] = {
    {"read_buffer", OCL_POCL_RECORDED_HOST, CL_COMMAND_READ_BUFFER, false},
    {"write_buffer", OCL_POCL_RECORDED_HOST, CL_COMMAND_WRITE_BUFFER, false},
    {"read_rect", OCL_POCL_RECORDED_HOST, CL_COMMAND_READ_BUFFER_RECT, false},
    {"write_rect", OCL_POCL_RECORDED_HOST, CL_COMMAND_WRITE_BUFFER_RECT, false},
    {"read_image", OCL_POCL_RECORDED_HOST, CL_COMMAND_READ_IMAGE, false},
    {"write_image", OCL_POCL_RECORDED_HOST, CL_COMMAND_WRITE_IMAGE, false},
    {"svm_copy", OCL_POCL_RECORDED_SVM, CL_COMMAND_SVM_MEMCPY, false},
    {"svm_fill", OCL_POCL_RECORDED_SVM, CL_COMMAND_SVM_MEMFILL, false},
    {"svm_copy_rect", OCL_POCL_RECORDED_SVM, CL_COMMAND_SVM_MEMCPY, true},
    {"svm_fill_rect", OCL_POCL_RECORDED_SVM, CL_COMMAND_SVM_MEMFILL, true},
};

static const struct ocl_command *legal_command(const struct call *call)
{
    struct ocl_command *command = ocl_sample_command(call->type);

    if (call->is_svm_box) {
        command->region[1] = command->region[2] = 1;
        command->from.row_pitch = command->to.row_pitch = command->region[0];
        if (call->type == CL_COMMAND_SVM_MEMCPY)
            command->type = CL_COMMAND_COPY_BUFFER_RECT;
    }
    return command;
}

static void command_buffer_errors_pocl(void)
{
    const struct call *call = ocl_axis_row("call");

    ocl_require_extension(call->extension);
    ocl_require_command_buffers(0);

    const struct ocl_command *command = legal_command(call);
    cl_command_buffer_khr recorded = ocl_new_command_buffer(queue, 0);
    cl_sync_point_khr only_point = 0;

    /* This shows that each refusal below is due to its one wrong argument. */
    OCL_CALL(ocl_record_by_pocl, command, OCL_INTO(recorded, .point = &only_point));
    OCL_CHECK("no_command_buffer")
        OCL_ASSERT(ocl_record_by_pocl(command, OCL_INTO(NULL)) < 0);
    OCL_CHECK("count_without_sync_points")
        OCL_ASSERT(ocl_record_by_pocl(command, OCL_INTO(recorded, .waits = 1)) < 0);
    OCL_CHECK("unknown_sync_point") {
        const cl_sync_point_khr unknown = only_point + 1000;

        OCL_ASSERT(ocl_record_by_pocl(command, OCL_INTO(recorded, .waits = 1, &unknown)) < 0);
    }
    OCL_CHECK("finalized")
        OCL_ASSERT(ocl_record_by_pocl(command, OCL_INTO(ocl_finalize(recorded))) < 0);
}

OCL_CASE(command_buffer_errors_pocl, "Misuses each of PoCL's own calls that record a command.")
{
    OCL_AXIS(call, calls)
        OCL_UTEST("{call}", .covers = call->extension);
}

OCL_CLAUSE("Recording Commands to a Command-Buffer")
