/* The errors that the specification requires of kernel objects and launches. */
#include "probes.h"

enum { OUT, NUMBER, SMALL, WIDE, VECTOR, THREE, RECORD, VALUE_COUNT };
enum { LOCAL_AREA = 2 };
enum { READ_IMAGE, WRITTEN_IMAGE, SAMPLER };

static cl_int set_empty_local_area(cl_kernel of)
{
    if (ocl_has_version(3, 1))
        ocl_skip("OpenCL 3.1 allows a local argument of 0 bytes");
    return clSetKernelArg(of, LOCAL_AREA, 0, NULL);
}

#define WRONG_SIZE(name, index, size)                                                              \
    REFUSED(name, CL_INVALID_ARG_SIZE, clSetKernelArg, argument_kernel("values"), index, size,     \
            scratch_memory())

static void arguments(void)
{
    errors_of_clause("Setting Kernel Arguments");
    WRONG_SIZE("int_of_3_bytes", NUMBER, 3);
    WRONG_SIZE("int_of_8_bytes", NUMBER, 8);
    WRONG_SIZE("char_of_4_bytes", SMALL, 4);
    WRONG_SIZE("long_of_4_bytes", WIDE, 4);
    WRONG_SIZE("float4_of_4_bytes", VECTOR, 4);
    WRONG_SIZE("int3_of_12_bytes", THREE, 12);
    WRONG_SIZE("struct_too_short", RECORD, 8);
    WRONG_SIZE("struct_too_long", RECORD, 32);
    WRONG_SIZE("buffer_of_2_bytes", OUT, 2);
    REFUSED("index_past_end", CL_INVALID_ARG_INDEX, clSetKernelArg, argument_kernel("values"),
            VALUE_COUNT, 4, scratch_memory());

    REFUSED("local_of_0_bytes", CL_INVALID_ARG_SIZE, set_empty_local_area,
            argument_kernel("spaces"));

    REFUSED("sampler_of_2_bytes", CL_INVALID_ARG_SIZE, clSetKernelArg, argument_kernel("pictures"),
            SAMPLER, 2, &(cl_sampler){some_sampler()});
    REFUSED("reading_write_only_image", CL_INVALID_ARG_VALUE, clSetKernelArg,
            argument_kernel("pictures"), READ_IMAGE, sizeof(cl_mem),
            &(cl_mem){some_image(CL_MEM_WRITE_ONLY)});
    REFUSED("writing_read_only_image", CL_INVALID_ARG_VALUE, clSetKernelArg,
            argument_kernel("pictures"), WRITTEN_IMAGE, sizeof(cl_mem),
            &(cl_mem){some_image(CL_MEM_READ_ONLY)});
}

/* Sets only the first argument: a buffer with room for any launch below, should one run. */
static cl_kernel with_buffer(cl_kernel launched)
{
    const size_t bytes = 1 << 16;
    buf[0] = ocl_input_buffer(ocl_alloc_zeroed(bytes), bytes);
    OCL_CALL(clSetKernelArg, launched, 0, sizeof buf[0], &buf[0]);
    return launched;
}

static cl_kernel plain_kernel(void)
{
    with_buffer(command_kernel("advance"));
    OCL_SET_ARG(1, sizeof(cl_uint), &(cl_uint){1});
    return kernel;
}

static cl_kernel shaped_kernel(void)
{
    return with_buffer(argument_kernel("shaped"));
}

/* Each side is within the device's limit, but their product is over the kernel's. */
static cl_int launch_with_large_group(cl_kernel launched)
{
    size_t size;
    const size_t *sides = answer_from(of_device(device), CL_DEVICE_MAX_WORK_ITEM_SIZES, &size);
    const size_t limit = number_from(of_group(launched), CL_KERNEL_WORK_GROUP_SIZE, sizeof limit);
    const size_t group[] = {ocl_min(sides[0], limit), limit / ocl_min(sides[0], limit) + 1};
    if (group[1] > sides[1])
        ocl_skip("no group within the limits of each side is too large");
    return clEnqueueNDRangeKernel(queue, launched, 2, NULL, group, group, NO_EVENTS);
}

#define BAD_LAUNCH(name, error, launched, ...)                                                     \
    REFUSED(name, error, clEnqueueNDRangeKernel, queue, launched, __VA_ARGS__, NO_EVENTS)

static cl_uint too_many_dimensions(void)
{
    return ocl_device_number(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS) + 1;
}

static void launches(void)
{
    errors_of_clause("Executing Kernels");
    BAD_LAUNCH("argument_not_set", CL_INVALID_KERNEL_ARGS, with_buffer(command_kernel("churn")), 1,
               NULL, SIZES(1), NULL);
    BAD_LAUNCH("no_dimensions", CL_INVALID_WORK_DIMENSION, plain_kernel(), 0, NULL, SIZES(1), NULL);
    BAD_LAUNCH("too_many_dimensions", CL_INVALID_WORK_DIMENSION, plain_kernel(),
               too_many_dimensions(), NULL, SIZES(1, 1, 1, 1, 1, 1, 1, 1), NULL);
    BAD_LAUNCH("uneven_in_x", CL_INVALID_WORK_GROUP_SIZE, plain_kernel(), 1, NULL, SIZES(7),
               SIZES(2));
    BAD_LAUNCH("uneven_in_z", CL_INVALID_WORK_GROUP_SIZE, plain_kernel(), 3, NULL, SIZES(1, 1, 3),
               SIZES(1, 1, 2));
    BAD_LAUNCH("group_not_as_required", CL_INVALID_WORK_GROUP_SIZE, shaped_kernel(), 2, NULL,
               SIZES(3, 2), SIZES(3, 2));
    BAD_LAUNCH("offset_overflows", CL_INVALID_GLOBAL_OFFSET, shaped_kernel(), 2, SIZES(SIZE_MAX, 0),
               SIZES(2, 3), SIZES(2, 3));
    REFUSED("group_too_large", CL_INVALID_WORK_GROUP_SIZE, launch_with_large_group, plain_kernel());
    REFUSED("queue_of_other_context", CL_INVALID_CONTEXT, clEnqueueNDRangeKernel,
            new_queue_in(new_context()), plain_kernel(), 1, NULL, SIZES(1), NULL, NO_EVENTS);
}

static cl_program built_program(void)
{
    argument_kernel("values");
    return program;
}

static void runtime_errors_kernel(void)
{
    errors_of_clause("Creating Kernel Objects");
    NOT_CREATED("unknown_name", CL_INVALID_KERNEL_NAME, clCreateKernel, built_program(), "value");
    NOT_CREATED("no_name", CL_INVALID_VALUE, clCreateKernel, built_program(), NULL);
    NOT_CREATED("program_not_built", CL_INVALID_PROGRAM_EXECUTABLE, clCreateKernel,
                unbuilt_program("kernel void k(void) {}"), "k");
    REFUSED("too_little_room_for_kernels", CL_INVALID_VALUE, clCreateKernelsInProgram,
            built_program(), 1, scratch_memory(), NULL);
    errors_of_clause("Kernel Object Queries");
    REFUSED("query_past_last_argument", CL_INVALID_ARG_INDEX, clGetKernelArgInfo,
            argument_kernel("values"), VALUE_COUNT, CL_KERNEL_ARG_NAME, 64, scratch_memory(), NULL);
    REFUSED("global_size_of_plain_kernel", CL_INVALID_VALUE, clGetKernelWorkGroupInfo,
            argument_kernel("values"), device, CL_KERNEL_GLOBAL_WORK_SIZE, 64, scratch_memory(),
            NULL);
    arguments();
    launches();
}

PROBE_CASE(runtime_errors_kernel,
           "Misuses kernels, arguments and launches, and expects each error.")
