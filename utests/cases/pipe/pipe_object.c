#include "utests/lib/language.h"
#include "utests/lib/query.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

enum { PACKET_SIZE = 12, MAX_PACKETS = 37, LEAST_PIPE_ARGUMENTS = 16 };

static bool has_pipes(void)
{
    return ocl_has_version(3, 0) ? ocl_device_number(CL_DEVICE_PIPE_SUPPORT) : ocl_has_version(2, 0);
}

static cl_context with_pipes(bool wanted)
{
    ocl_require_version(2, 0);
    if (has_pipes() != wanted)
        ocl_skip(wanted ? "needs pipes" : "needs a device without pipes");
    return ctx;
}

static cl_mem new_pipe(cl_mem_flags flags, cl_uint packet_size)
{
    cl_mem pipe;
    OCL_CALL2(clCreatePipe, pipe, with_pipes(true), flags, packet_size, MAX_PACKETS, NULL);
    return pipe;
}

static cl_uint largest_packet(void)
{
    with_pipes(true);
    return ocl_device_number(CL_DEVICE_PIPE_MAX_PACKET_SIZE);
}

static void queries(cl_mem_flags flags, cl_uint packet_size)
{
    cl_mem pipe = new_pipe(flags, packet_size);

    OCL_CHECK("CL_PIPE_PACKET_SIZE")
        OCL_ASSERT_EQUAL(OCL_QUERY(clGetPipeInfo, pipe, CL_PIPE_PACKET_SIZE), packet_size);
    OCL_CHECK("CL_PIPE_MAX_PACKETS")
        OCL_ASSERT_EQUAL(OCL_QUERY(clGetPipeInfo, pipe, CL_PIPE_MAX_PACKETS), MAX_PACKETS);
    if (ocl_has_version(3, 0))
        OCL_CHECK("CL_PIPE_PROPERTIES") {
            size_t size = SIZE_MAX;
            OCL_CALL(clGetPipeInfo, pipe, CL_PIPE_PROPERTIES, 0, NULL, &size);
            OCL_ASSERT_EQUAL(size, 0);
        }
    OCL_CHECK_ANSWER(OCL_OF(MEMORY, pipe), CL_MEM_TYPE, cl_mem_object_type, CL_MEM_OBJECT_PIPE);
    OCL_CHECK_ANSWER(OCL_OF(MEMORY, pipe), CL_MEM_CONTEXT, cl_context, ctx);
    if (flags)
        OCL_CHECK_ANSWER(OCL_OF(MEMORY, pipe), CL_MEM_FLAGS, cl_mem_flags, flags);
}

/* One kernel writes its number to each pipe, and another reads them in the opposite order. */
static void many_arguments(void)
{
    const char *language = ocl_require_language_2_feature("__opencl_c_pipes");
    struct ocl_text source = {0};
    cl_mem pipes[LEAST_PIPE_ARGUMENTS];
    const char *verbs[] = {"write", "read"};

    for (int reads = 0; reads < 2; reads++) {
        ocl_append(&source, "kernel void %s_each(global int *values", verbs[reads]);
        for (int i = 0; i < LEAST_PIPE_ARGUMENTS; i++)
            ocl_append(&source, ", %s_only pipe int pipe%d", verbs[reads], i);
        ocl_append(&source, ")\n{\n");
        for (int i = 0; i < LEAST_PIPE_ARGUMENTS; i++)
            ocl_append(&source, "    %s_pipe(pipe%d, &values[%d]);\n", verbs[reads], i, i);
        ocl_append(&source, "}\n");
    }
    ocl_build(source.chars, ocl_format("%s -cl-kernel-arg-info", language));

    const size_t bytes = LEAST_PIPE_ARGUMENTS * sizeof(cl_int);
    const cl_int *sent = ocl_random_bytes(bytes);
    buf[0] = ocl_input_buffer(sent, bytes);
    buf[1] = ocl_output_buffer(bytes);
    for (int i = 0; i < LEAST_PIPE_ARGUMENTS; i++)
        pipes[i] = new_pipe(0, sizeof(cl_int));
    globals[0] = 1;
    for (int reads = 0; reads < 2; reads++) {
        ocl_kernel(ocl_format("%s_each", verbs[reads]));
        OCL_ARGS(buf[reads]);
        for (int i = 0; i < LEAST_PIPE_ARGUMENTS; i++)
            OCL_ARG(reads ? LEAST_PIPE_ARGUMENTS - i : 1 + i, pipes[i]);
        OCL_NDRANGE(1);
    }
    OCL_CHECK("values") {
        const cl_int *received = ocl_read(buf[1]);
        OCL_ASSERT_EACH_EQUAL(i, LEAST_PIPE_ARGUMENTS, received[i],
                              sent[LEAST_PIPE_ARGUMENTS - 1 - i]);
    }
    OCL_CHECK_ANSWER(OCL_OF(ARGUMENT, kernel, 1), CL_KERNEL_ARG_TYPE_QUALIFIER,
                     cl_kernel_arg_type_qualifier, CL_KERNEL_ARG_TYPE_PIPE);
}

#define NO_PIPE(name, error, ...) OCL_NOT_CREATED(name, error, clCreatePipe, with_pipes(true), __VA_ARGS__)

static void pipe_object(void)
{
    OCL_VARIANT("default_flags", queries(0, PACKET_SIZE));
    OCL_VARIANT("both_flags", queries(CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS, 1));
    OCL_VARIANT("largest_packet", queries(0, largest_packet()));
    OCL_VARIANT("many_arguments", many_arguments());

    ocl_errors_of_clause("Creating Pipe Objects");
    OCL_NOT_CREATED("unsupported", CL_INVALID_OPERATION, clCreatePipe, with_pipes(false), 0, 4, 4,
                    NULL);
    NO_PIPE("read_only", CL_INVALID_VALUE, CL_MEM_READ_ONLY, 4, 4, NULL);
    NO_PIPE("host_memory", CL_INVALID_VALUE, CL_MEM_ALLOC_HOST_PTR, 4, 4, NULL);
    NO_PIPE("properties", CL_INVALID_VALUE, 0, 4, 4, (cl_pipe_properties[]){OCL_UNKNOWN_NAME, 1, 0});
    NO_PIPE("empty_packet", CL_INVALID_PIPE_SIZE, 0, 0, 4, NULL);
    NO_PIPE("no_packets", CL_INVALID_PIPE_SIZE, 0, 4, 0, NULL);
    /* Where the limit is the largest number, this wraps to 0, which is refused too. */
    NO_PIPE("packet_too_large", CL_INVALID_PIPE_SIZE, 0, largest_packet() + 1, 4, NULL);

    ocl_errors_of_clause("Pipe Object Queries");
    OCL_REFUSED("query_of_buffer", CL_INVALID_MEM_OBJECT, clGetPipeInfo,
                (ocl_require_version(2, 0), ocl_sample_buffer(ctx, 0)), CL_PIPE_PACKET_SIZE,
                sizeof(cl_uint), ocl_scratch(), NULL);
    OCL_REFUSED("unknown_query", CL_INVALID_VALUE, clGetPipeInfo, new_pipe(0, 4), OCL_UNKNOWN_NAME,
                sizeof(cl_ulong), ocl_scratch(), NULL);
    OCL_REFUSED("short_answer", CL_INVALID_VALUE, clGetPipeInfo, new_pipe(0, 4),
                CL_PIPE_MAX_PACKETS, sizeof(cl_uint) - 1, ocl_scratch(), NULL);
}

OCL_LIST_CASE(pipe_object, "Creating pipes, their queries, and pipes as kernel arguments.")

OCL_CLAUSE("Creating Pipe Objects; Pipe Object Queries")
