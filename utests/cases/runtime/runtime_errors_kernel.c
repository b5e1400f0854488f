/* The errors that the specification requires of kernel objects and launches. */
#include "utests/lib/building.h"
#include "utests/lib/query.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

enum { OUT, NUMBER, SMALL, WIDE, VECTOR, THREE, RECORD, VALUE_COUNT };
enum { LOCAL_AREA = 2 };
enum { READ_IMAGE, WRITTEN_IMAGE, SAMPLER };

static cl_int set_empty_local_area(cl_kernel of)
{
    if (ocl_platform_has_version(3, 1))
        ocl_skip("OpenCL 3.1 allows a local argument of 0 bytes");
    return clSetKernelArg(of, LOCAL_AREA, 0, NULL);
}

#define WRONG_SIZE(name, index, size)                                                              \
    OCL_REFUSED(name, CL_INVALID_ARG_SIZE, clSetKernelArg, ocl_sample_kernel("values"), index,     \
                size, ocl_scratch())

static void arguments(void)
{
    ocl_errors_of_clause("Setting Kernel Arguments");
    WRONG_SIZE("int_of_3_bytes", NUMBER, 3);
    WRONG_SIZE("int_of_8_bytes", NUMBER, 8);
    WRONG_SIZE("char_of_4_bytes", SMALL, 4);
    WRONG_SIZE("long_of_4_bytes", WIDE, 4);
    WRONG_SIZE("float4_of_4_bytes", VECTOR, 4);
    WRONG_SIZE("int3_of_12_bytes", THREE, 12);
    WRONG_SIZE("struct_too_short", RECORD, 8);
    WRONG_SIZE("struct_too_long", RECORD, 32);
    WRONG_SIZE("buffer_of_2_bytes", OUT, 2);
    OCL_REFUSED("index_past_end", CL_INVALID_ARG_INDEX, clSetKernelArg, ocl_sample_kernel("values"),
                VALUE_COUNT, 4, ocl_scratch());

    OCL_REFUSED("local_of_0_bytes", CL_INVALID_ARG_SIZE, set_empty_local_area,
                ocl_sample_kernel("spaces"));

    OCL_REFUSED("sampler_of_2_bytes", CL_INVALID_ARG_SIZE, clSetKernelArg,
                ocl_sample_kernel("pictures"), SAMPLER, 2, &(cl_sampler){ocl_sample_sampler()});
    OCL_REFUSED("reading_write_only_image", CL_INVALID_ARG_VALUE, clSetKernelArg,
                ocl_sample_kernel("pictures"), READ_IMAGE, sizeof(cl_mem),
                &(cl_mem){ocl_sample_image(CL_MEM_WRITE_ONLY)});
    OCL_REFUSED("writing_read_only_image", CL_INVALID_ARG_VALUE, clSetKernelArg,
                ocl_sample_kernel("pictures"), WRITTEN_IMAGE, sizeof(cl_mem),
                &(cl_mem){ocl_sample_image(CL_MEM_READ_ONLY)});
}

/* Sets only the first argument. */
static cl_kernel with_buffer(const char *name)
{
    ocl_sample_kernel(name);
    buf[0] = ocl_sample_buffer(ctx, 0);
    OCL_ARG(0, buf[0]);
    return kernel;
}

/* A kernel that could have groups of that shape, so that only one error is due. */
static cl_kernel allowing(const char *name, size_t x, size_t y, size_t z)
{
    with_buffer(name);
    ocl_require_group_shape(x, y, z);
    return kernel;
}

/* Each side is within the device's limit, but their product is over the kernel's. */
static cl_int launch_with_large_group(cl_kernel launched)
{
    const size_t *sides = ocl_max_group_sides();
    const size_t limit =
        ocl_answer_number(OCL_OF(GROUP, launched), CL_KERNEL_WORK_GROUP_SIZE, sizeof limit);
    locals[0] = ocl_min(sides[0], limit);
    locals[1] = limit / locals[0] + 1;
    if (locals[1] > sides[1])
        ocl_skip("no group within the limits of each side is too large");
    return clEnqueueNDRangeKernel(queue, launched, 2, NULL, locals, locals, OCL_NO_EVENTS);
}

#define BAD_LAUNCH(name, error, launched, ...)                                                     \
    OCL_REFUSED(name, error, clEnqueueNDRangeKernel, queue, launched, __VA_ARGS__, OCL_NO_EVENTS)

static cl_uint too_many_dimensions(void)
{
    return ocl_device_number(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS) + 1;
}

static void launches(void)
{
    ocl_errors_of_clause("Executing Kernels");
    BAD_LAUNCH("argument_not_set", CL_INVALID_KERNEL_ARGS, with_buffer("values"), 1, NULL,
               OCL_SIZES(1), NULL);
    BAD_LAUNCH("no_dimensions", CL_INVALID_WORK_DIMENSION, with_buffer("plain"), 0, NULL,
               OCL_SIZES(1), NULL);
    BAD_LAUNCH("too_many_dimensions", CL_INVALID_WORK_DIMENSION, with_buffer("plain"),
               too_many_dimensions(), NULL, OCL_SIZES(1, 1, 1, 1, 1, 1, 1, 1), NULL);
    BAD_LAUNCH("uneven_in_x", CL_INVALID_WORK_GROUP_SIZE, allowing("plain", 2, 1, 1), 1, NULL,
               OCL_SIZES(7), OCL_SIZES(2));
    BAD_LAUNCH("uneven_in_z", CL_INVALID_WORK_GROUP_SIZE, allowing("plain", 1, 1, 2), 3, NULL,
               OCL_SIZES(1, 1, 3), OCL_SIZES(1, 1, 2));
    BAD_LAUNCH("group_not_as_required", CL_INVALID_WORK_GROUP_SIZE, allowing("shaped", 3, 2, 1), 2,
               NULL, OCL_SIZES(3, 2), OCL_SIZES(3, 2));
    BAD_LAUNCH("offset_overflows", CL_INVALID_GLOBAL_OFFSET, with_buffer("plain"), 2,
               OCL_SIZES(SIZE_MAX, 0), OCL_SIZES(2, 3), OCL_SIZES(1, 1));
    OCL_REFUSED("group_too_large", CL_INVALID_WORK_GROUP_SIZE, launch_with_large_group,
                with_buffer("plain"));
    OCL_REFUSED("queue_of_other_context", CL_INVALID_CONTEXT, clEnqueueNDRangeKernel,
                ocl_new_queue(ocl_new_context(), 0), with_buffer("plain"), 1, NULL, OCL_SIZES(1),
                NULL, OCL_NO_EVENTS);
}

static cl_program built_program(void)
{
    ocl_sample_kernel("values");
    return program;
}

static void runtime_errors_kernel(void)
{
    ocl_errors_of_clause("Creating Kernel Objects");
    OCL_NOT_CREATED("unknown_name", CL_INVALID_KERNEL_NAME, clCreateKernel, built_program(),
                    "value");
    OCL_NOT_CREATED("no_name", CL_INVALID_VALUE, clCreateKernel, built_program(), NULL);
    OCL_NOT_CREATED("program_not_built", CL_INVALID_PROGRAM_EXECUTABLE, clCreateKernel,
                    ocl_program_from_source("kernel void k(void) {}"), "k");
    OCL_REFUSED("too_little_room_for_kernels", CL_INVALID_VALUE, clCreateKernelsInProgram,
                built_program(), 1, ocl_scratch(), NULL);
    ocl_errors_of_clause("Kernel Object Queries");
    OCL_REFUSED("query_past_last_argument", CL_INVALID_ARG_INDEX, clGetKernelArgInfo,
                ocl_sample_kernel("values"), VALUE_COUNT, CL_KERNEL_ARG_NAME, 64, ocl_scratch(),
                NULL);
    OCL_REFUSED("global_size_of_plain_kernel", CL_INVALID_VALUE, clGetKernelWorkGroupInfo,
                ocl_sample_kernel("values"), device, CL_KERNEL_GLOBAL_WORK_SIZE, 64, ocl_scratch(),
                NULL);
    arguments();
    launches();
}

OCL_LIST_CASE(runtime_errors_kernel,
              "Misuses kernels, arguments and launches, and expects each error.")

OCL_CLAUSE("Kernel Objects; Executing Kernels")
