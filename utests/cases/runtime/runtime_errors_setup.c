/* The errors that the specification requires of contexts, queues and programs. */
#include "utests/lib/building.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

static const char valid[] = "kernel void k(void) {}", invalid[] = "kernel void k(void) { ? }";

#define PROPERTIES(...)                                                                            \
    ((cl_context_properties[]){CL_CONTEXT_PLATFORM, (cl_context_properties)platform, __VA_ARGS__})

static void contexts(void)
{
    ocl_errors_of_clause("Querying Devices");
    OCL_REFUSED("no_room_for_devices", CL_INVALID_VALUE, clGetDeviceIDs, platform,
                CL_DEVICE_TYPE_ALL, 0, ocl_scratch(), NULL);
    OCL_REFUSED("nowhere_to_list_devices", CL_INVALID_VALUE, clGetDeviceIDs, platform,
                CL_DEVICE_TYPE_ALL, 0, NULL, NULL);

    ocl_errors_of_clause("Contexts");
    OCL_NOT_CREATED("unknown_property", CL_INVALID_PROPERTY, clCreateContext,
                    PROPERTIES(OCL_UNKNOWN_NAME, 1, 0), 1, &device, NULL, NULL);
    OCL_NOT_CREATED("repeated_property", CL_INVALID_PROPERTY, clCreateContext,
                    PROPERTIES(CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0), 1, &device,
                    NULL, NULL);
    OCL_NOT_CREATED("no_devices", CL_INVALID_VALUE, clCreateContext, PROPERTIES(0), 0, &device,
                    NULL, NULL);
    OCL_NOT_CREATED("context_data_without_callback", CL_INVALID_VALUE, clCreateContext,
                    PROPERTIES(0), 1, &device, NULL, ocl_scratch());

    ocl_errors_of_clause("Command-Queues");
    OCL_NOT_CREATED("unknown_queue_flag", CL_INVALID_VALUE, clCreateCommandQueue, ctx, device,
                    1 << 20);

    OCL_NOT_CREATED("queue_without_device", CL_INVALID_DEVICE, clCreateCommandQueue, ctx, NULL, 0);
}

static cl_program program_with_kernel(void)
{
    ocl_build_afresh(valid, NULL);
    ocl_kernel("k");
    return program;
}

#define BAD_BUILD(name, error, function, built, ...)                                               \
    OCL_REFUSED(name, error, function, built, 1, &device, __VA_ARGS__, NULL, NULL)

static void runtime_errors_setup(void)
{
    contexts();
    ocl_errors_of_clause("Creating Program Objects");
    OCL_NOT_CREATED("no_strings", CL_INVALID_VALUE, clCreateProgramWithSource, ctx, 0,
                    (const char *[]){valid}, NULL);
    OCL_NOT_CREATED("null_string", CL_INVALID_VALUE, clCreateProgramWithSource, ctx, 2,
                    (const char *[]){valid, NULL}, NULL);
    OCL_NOT_CREATED("empty_binary", CL_INVALID_VALUE, clCreateProgramWithBinary, ctx, 1, &device,
                    OCL_SIZES(0), (const unsigned char *[]){ocl_scratch()}, NULL);

    ocl_errors_of_clause("Building Program Executables");
    BAD_BUILD("syntax_error", CL_BUILD_PROGRAM_FAILURE, clBuildProgram,
              ocl_program_from_source(invalid), NULL);
    BAD_BUILD("unknown_option", CL_INVALID_BUILD_OPTIONS, clBuildProgram,
              ocl_program_from_source(valid), "-no-such-option");
    BAD_BUILD("rebuild_with_kernel", CL_INVALID_OPERATION, clBuildProgram, program_with_kernel(),
              NULL);
    OCL_REFUSED("devices_without_count", CL_INVALID_VALUE, clBuildProgram,
                ocl_program_from_source(valid), 0, &device, NULL, NULL, NULL);
    OCL_REFUSED("build_data_without_callback", CL_INVALID_VALUE, clBuildProgram,
                ocl_program_from_source(valid), 1, &device, NULL, NULL, ocl_scratch());

    ocl_errors_of_clause("Separate Compilation and Linking of Programs");
    BAD_BUILD("compile_syntax_error", CL_COMPILE_PROGRAM_FAILURE, clCompileProgram,
              ocl_program_from_source(invalid), NULL, 0, NULL, NULL);
    BAD_BUILD("count_without_headers", CL_INVALID_VALUE, clCompileProgram,
              ocl_program_from_source(valid), NULL, 1, NULL, NULL);
    OCL_NOT_CREATED("link_nothing", CL_INVALID_VALUE, clLinkProgram, (ocl_require_linker(), ctx), 1,
                    &device, NULL, 0, NULL, NULL, NULL);

    ocl_errors_of_clause("Program Object Queries");
    OCL_REFUSED("kernels_of_unbuilt_program", CL_INVALID_PROGRAM_EXECUTABLE, clGetProgramInfo,
                ocl_program_from_source(valid), CL_PROGRAM_NUM_KERNELS, sizeof(size_t),
                ocl_scratch(), NULL);
}

OCL_LIST_CASE(runtime_errors_setup,
              "Misuses contexts, queues and programs, and expects each error.")

OCL_CLAUSE("Contexts; Command-Queues; Program Objects")
