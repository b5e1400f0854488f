/* The errors that the specification requires of contexts, queues and programs. */
#include "probes.h"

static const char valid[] = "kernel void k(void) {}", invalid[] = "kernel void k(void) { ? }";

#define PROPERTIES(...)                                                                            \
    ((cl_context_properties[]){CL_CONTEXT_PLATFORM, (cl_context_properties)platform, __VA_ARGS__})

static void contexts(void)
{
    errors_of_clause("Querying Devices");
    REFUSED("no_room_for_devices", CL_INVALID_VALUE, clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL,
            0, scratch_memory(), NULL);
    REFUSED("nowhere_to_list_devices", CL_INVALID_VALUE, clGetDeviceIDs, platform,
            CL_DEVICE_TYPE_ALL, 0, NULL, NULL);

    errors_of_clause("Contexts");
    NOT_CREATED("unknown_property", CL_INVALID_PROPERTY, clCreateContext,
                PROPERTIES(UNKNOWN_NAME, 1, 0), 1, &device, NULL, NULL);
    NOT_CREATED("repeated_property", CL_INVALID_PROPERTY, clCreateContext,
                PROPERTIES(CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0), 1, &device,
                NULL, NULL);
    NOT_CREATED("no_devices", CL_INVALID_VALUE, clCreateContext, PROPERTIES(0), 0, &device, NULL,
                NULL);
    NOT_CREATED("context_data_without_callback", CL_INVALID_VALUE, clCreateContext, PROPERTIES(0),
                1, &device, NULL, scratch_memory());

    errors_of_clause("Command-Queues");
    NOT_CREATED("unknown_queue_flag", CL_INVALID_VALUE, clCreateCommandQueue, ctx, device, 1 << 20);

    NOT_CREATED("queue_without_device", CL_INVALID_DEVICE, clCreateCommandQueue, ctx, NULL, 0);
}

static cl_program program_with_kernel(void)
{
    ocl_build_afresh(valid, NULL);
    ocl_kernel("k");
    return program;
}

#define BAD_BUILD(name, error, function, built, ...)                                               \
    REFUSED(name, error, function, built, 1, &device, __VA_ARGS__, NULL, NULL)

static void runtime_errors_setup(void)
{
    contexts();
    errors_of_clause("Creating Program Objects");
    NOT_CREATED("no_strings", CL_INVALID_VALUE, clCreateProgramWithSource, ctx, 0,
                (const char *[]){valid}, NULL);
    NOT_CREATED("null_string", CL_INVALID_VALUE, clCreateProgramWithSource, ctx, 2,
                (const char *[]){valid, NULL}, NULL);
    NOT_CREATED("empty_binary", CL_INVALID_VALUE, clCreateProgramWithBinary, ctx, 1, &device,
                SIZES(0), (const unsigned char *[]){scratch_memory()}, NULL);

    errors_of_clause("Building Program Executables");
    BAD_BUILD("syntax_error", CL_BUILD_PROGRAM_FAILURE, clBuildProgram, unbuilt_program(invalid),
              NULL);
    BAD_BUILD("unknown_option", either_error(CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE),
              clBuildProgram, unbuilt_program(valid), "-no-such-option");
    BAD_BUILD("rebuild_with_kernel", CL_INVALID_OPERATION, clBuildProgram, program_with_kernel(),
              NULL);
    REFUSED("devices_without_count", CL_INVALID_VALUE, clBuildProgram, unbuilt_program(valid), 0,
            &device, NULL, NULL, NULL);
    REFUSED("build_data_without_callback", CL_INVALID_VALUE, clBuildProgram, unbuilt_program(valid),
            1, &device, NULL, NULL, scratch_memory());

    errors_of_clause("Separate Compilation and Linking of Programs");
    BAD_BUILD("compile_syntax_error", CL_COMPILE_PROGRAM_FAILURE, clCompileProgram,
              unbuilt_program(invalid), NULL, 0, NULL, NULL);
    BAD_BUILD("count_without_headers", CL_INVALID_VALUE, clCompileProgram, unbuilt_program(valid),
              NULL, 1, NULL, NULL);
    NOT_CREATED("link_nothing", CL_INVALID_VALUE, clLinkProgram, ctx, 1, &device, NULL, 0, NULL,
                NULL, NULL);

    errors_of_clause("Program Object Queries");
    REFUSED("kernels_of_unbuilt_program", CL_INVALID_PROGRAM_EXECUTABLE, clGetProgramInfo,
            unbuilt_program(valid), CL_PROGRAM_NUM_KERNELS, sizeof(size_t), scratch_memory(), NULL);
}

PROBE_CASE(runtime_errors_setup, "Misuses contexts, queues and programs, and expects each error.")
