/* A program may promise that no update adds work-groups to a launch. It must then state the local
 * size, and may still take groups away. */
#include "utests/lib/mutable_launch.h"

/* Older headers lack these. */
enum { ASSERTS_OF_BUFFER = 0x12B7, ASSERTS_OF_LAUNCH, NO_ADDITIONAL_GROUPS = 1 };

static const char *const places[] = {"of_buffer", "of_launch"};

static void command_buffer_assert(void)
{
    const bool of_launch = ocl_axis_value("place");

    ocl_require_mutable(OCL_DISPATCH(GLOBAL_SIZE));

    const cl_properties *buffer_properties =
        OCL_PROPERTIES(CL_COMMAND_BUFFER_FLAGS_KHR, CL_COMMAND_BUFFER_MUTABLE_KHR,
                       of_launch ? 0 : ASSERTS_OF_BUFFER, NO_ADDITIONAL_GROUPS);
    const cl_properties *launch_properties =
        OCL_PROPERTIES(OCL_DISPATCH(UPDATABLE_FIELDS), OCL_DISPATCH(GLOBAL_SIZE),
                       of_launch ? ASSERTS_OF_LAUNCH : 0, NO_ADDITIONAL_GROUPS);
    struct ocl_reported_launch launch = ocl_new_reported_launch(1, ocl_buffer_kinds);
    struct ocl_mutable_dispatch_config update = {.work_dim = 1, .global_work_size = launch.global};
    cl_command_buffer_khr recorded;

    OCL_CHECK("no_local_size") {
        OCL_CALL2(ocl_create_command_buffer, recorded, 1, &queue, buffer_properties);
        OCL_ASSERT_ERROR(OCL_EXT(clCommandNDRangeKernelKHR)(recorded, NULL, launch_properties,
                                                            kernel, 1, NULL, launch.global, NULL, 0,
                                                            NULL, NULL, &update.command),
                         CL_INVALID_VALUE, "Recording Commands to a Command-Buffer");
    }
    OCL_CHECK("fewer_groups") {
        OCL_CALL2(ocl_create_command_buffer, recorded, 1, &queue, buffer_properties);
        OCL_CALL(ocl_record_reported, &launch,
                 OCL_INTO(recorded, .properties = launch_properties, .handle = &update.command));
        ocl_replay_and_wait(ocl_finalize(recorded));
        ocl_assert_reports(&launch);

        launch.global[0] -= 3 * launch.local[0];
        OCL_CALL(ocl_update_launches, recorded, 1, &update);
        ocl_replay_and_wait(recorded);
        ocl_assert_reports(&launch);
    }
}

OCL_CASE(command_buffer_assert, "Updates launches that are promised to gain no work-groups.")
{
    OCL_AXIS_NAMES(place, places)
        OCL_UTEST("{place}");
}

OCL_CLAUSE("Mutable Commands")
OCL_COVERS(OCL_MUTABLE_DISPATCH)
