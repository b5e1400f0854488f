#include "utests/lib/language.h"
#include "utests/lib/query.h"
#include "utests/lib/variant_list.h"

enum { PACKET_SIZE = 12, MAX_PACKETS = 37, LEAST_PIPE_ARGUMENTS = 16 };

static void require_pipes(void)
{
    if (!ocl_has_version(2, 0) || !ocl_device_number(CL_DEVICE_MAX_PIPE_ARGS))
        ocl_skip("needs pipes");
}

static cl_mem new_pipe(cl_mem_flags flags, cl_uint packet_size)
{
    cl_mem pipe;
    require_pipes();
    OCL_CALL2(clCreatePipe, pipe, ctx, flags, packet_size, MAX_PACKETS, NULL);
    return pipe;
}

static cl_uint largest_packet(void)
{
    require_pipes();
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
    ocl_build(source.chars, language);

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
    const cl_int *received = ocl_read(buf[1]);
    OCL_ASSERT_EACH_EQUAL(i, LEAST_PIPE_ARGUMENTS, received[i], sent[LEAST_PIPE_ARGUMENTS - 1 - i]);
}

static void pipe_object(void)
{
    OCL_VARIANT("default_flags", queries(0, PACKET_SIZE));
    OCL_VARIANT("both_flags", queries(CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS, 1));
    OCL_VARIANT("largest_packet", queries(0, largest_packet()));
    OCL_VARIANT("many_arguments", many_arguments());
}

OCL_LIST_CASE(pipe_object, "Creating pipes, their queries, and pipes as kernel arguments.")

OCL_CLAUSE("Creating Pipe Objects; Pipe Object Queries")
