/* The errors that all recording calls share, for each of those calls. */
#include "utests/lib/command_buffer.h"
#include "utests/lib/memory.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

static void check_refused(const char *name, const struct ocl_command *command,
                          struct ocl_recording how, cl_int error)
{
    OCL_CHECK("%s", name)
        OCL_ASSERT_ERROR(ocl_record(command, how), error, "Recording Commands to a Command-Buffer");
}

static cl_command_buffer_khr fresh(void)
{
    return ocl_new_command_buffer(queue, 0);
}

static void check_sync_points(const struct ocl_command *command)
{
    const cl_sync_point_khr never_given = 0x7fff;
    cl_command_buffer_khr recorded = fresh();
    cl_sync_point_khr point;

    OCL_CALL(ocl_record, &(struct ocl_command){.type = CL_COMMAND_BARRIER},
             OCL_INTO(recorded, .point = &point));
    check_refused("list_without_count", command, OCL_INTO(recorded, .wait_list = &point),
                  CL_INVALID_SYNC_POINT_WAIT_LIST_KHR);
    check_refused("count_without_list", command, OCL_INTO(recorded, .waits = 1),
                  CL_INVALID_SYNC_POINT_WAIT_LIST_KHR);
    check_refused("unknown_sync_point", command, OCL_INTO(fresh(), .waits = 1, &never_given),
                  CL_INVALID_SYNC_POINT_WAIT_LIST_KHR);
}

static void command_buffer_errors_record(void)
{
    const struct ocl_command_kind *kind = ocl_axis_row("command");
    const bool is_launch = kind->type == CL_COMMAND_NDRANGE_KERNEL;

    ocl_require_command_buffers(kind->to == OCL_SVM_SIDE ? OCL_WITH_SVM_COMMANDS : 0);

    struct ocl_command *command = ocl_sample_command(kind->type);
    /* A command buffer copies from plain host memory only where that is SVM too. */
    if (kind->from == OCL_HOST_SIDE)
        command->from.memory = ocl_track_buffer(ocl_svm_kinds, OCL_STATE_BYTES)->host.start;

    check_refused("legal", command, OCL_INTO(fresh()), CL_SUCCESS);
    check_refused("no_command_buffer", command, OCL_INTO(NULL), CL_INVALID_COMMAND_BUFFER_KHR);
    check_refused("finalized", command, OCL_INTO(ocl_finalize(fresh())), CL_INVALID_OPERATION);
    check_refused("other_queue", command, OCL_INTO(fresh(), ocl_new_queue(ctx, 0)),
                  CL_INVALID_COMMAND_QUEUE);
    check_sync_points(command);
    if (is_launch || ocl_command_buffers_are(OCL_WITH_COMMAND_PROPERTIES))
        check_refused("unknown_property", command,
                      OCL_INTO(fresh(), .properties = (cl_properties[]){OCL_UNKNOWN_NAME, 1, 0}),
                      CL_INVALID_VALUE);
    if (!is_launch || !ocl_has_extension(OCL_MUTABLE_DISPATCH))
        check_refused("mutable_handle", command, OCL_INTO(fresh(), .handle = ocl_scratch()),
                      CL_INVALID_VALUE);
    if (command->to.object)
        check_refused("other_context", command,
                      OCL_INTO(ocl_new_command_buffer(ocl_new_queue(ocl_new_context(), 0), 0)),
                      CL_INVALID_CONTEXT);
}

OCL_CASE(command_buffer_errors_record, "Records each kind of command with each wrong argument.")
{
    OCL_AXIS(command, ocl_command_kinds)
        if (ocl_can_be_recorded(command->type))
            OCL_UTEST("{command}");
}

OCL_CLAUSE("Recording Commands to a Command-Buffer")
OCL_COVERS("cl_khr_command_buffer")
