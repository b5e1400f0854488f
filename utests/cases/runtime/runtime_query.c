/* Objects answer with what they were made from. Clauses: each object's table of queries. */
#include "utests/lib/query.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

static void context(void)
{
    cl_context made = ocl_new_context();
    OCL_CHECK_ANSWER(OCL_OF(CONTEXT, made), CL_CONTEXT_NUM_DEVICES, cl_uint, 1);
    OCL_CHECK_ANSWER(OCL_OF(CONTEXT, made), CL_CONTEXT_DEVICES, cl_device_id, device);
    OCL_CHECK_ANSWER(OCL_OF(CONTEXT, made), CL_CONTEXT_PROPERTIES, cl_context_properties,
                     CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0);
}

static void context_from_type(void)
{
    const cl_context_properties list[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    const cl_device_type type = ocl_device_number(CL_DEVICE_TYPE) & ~CL_DEVICE_TYPE_DEFAULT;
    cl_context made;
    size_t size;
    OCL_CALL2(clCreateContextFromType, made, list, type, NULL, NULL);
    const cl_device_id *devices = ocl_answer(OCL_OF(CONTEXT, made), CL_CONTEXT_DEVICES, &size);
    OCL_ASSERT(memmem(devices, size, &device, sizeof device));
}

static void command_queue(cl_command_queue_properties properties)
{
    cl_command_queue made = ocl_new_queue(ctx, properties);
    OCL_CHECK_ANSWER(OCL_OF(QUEUE, made), CL_QUEUE_CONTEXT, cl_context, ctx);
    OCL_CHECK_ANSWER(OCL_OF(QUEUE, made), CL_QUEUE_DEVICE, cl_device_id, device);
    OCL_CHECK_ANSWER(OCL_OF(QUEUE, made), CL_QUEUE_PROPERTIES, cl_command_queue_properties,
                     properties);
}

static void queue_property_list(void)
{
    const cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
    cl_command_queue made;
    ocl_require_version(3, 0);
    OCL_CALL2(clCreateCommandQueueWithProperties, made, ctx, device, list);
    OCL_CHECK_ANSWER(OCL_OF(QUEUE, made), CL_QUEUE_PROPERTIES, cl_command_queue_properties,
                     list[1]);
    OCL_CHECK_ANSWER(OCL_OF(QUEUE, made), CL_QUEUE_PROPERTIES_ARRAY, cl_queue_properties, list[0],
                     list[1], 0);
}

static void buffer(cl_mem_flags flags)
{
    void *host = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR) ? ocl_scratch() : NULL;
    OCL_CREATE_BUFFER(buf[0], flags, 1001, host);
    const struct ocl_queried made = OCL_OF(MEMORY, buf[0]);
    OCL_CHECK_ANSWER(made, CL_MEM_TYPE, cl_mem_object_type, CL_MEM_OBJECT_BUFFER);
    OCL_CHECK_ANSWER(made, CL_MEM_FLAGS, cl_mem_flags, flags);
    OCL_CHECK_ANSWER(made, CL_MEM_SIZE, size_t, 1001);
    OCL_CHECK_ANSWER(made, CL_MEM_CONTEXT, cl_context, ctx);
    OCL_CHECK_ANSWER(made, CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem, NULL);
    OCL_CHECK_ANSWER(made, CL_MEM_OFFSET, size_t, 0);
    OCL_CHECK_ANSWER(made, CL_MEM_HOST_PTR, void *, (flags & CL_MEM_USE_HOST_PTR) ? host : NULL);
}

static void sub_buffer(void)
{
    const cl_mem_flags flags = CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_USE_HOST_PTR;
    const size_t step = ocl_base_alignment();
    char *host = ocl_scratch();
    OCL_CREATE_BUFFER(buf[0], flags, 4 * step, host);
    const struct ocl_queried made = OCL_OF(MEMORY, ocl_sample_part(buf[0]));
    OCL_CHECK_ANSWER(made, CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem, buf[0]);
    OCL_CHECK_ANSWER(made, CL_MEM_OFFSET, size_t, step);
    OCL_CHECK_ANSWER(made, CL_MEM_SIZE, size_t, step);
    OCL_CHECK_ANSWER(made, CL_MEM_FLAGS, cl_mem_flags, flags);
    OCL_CHECK_ANSWER(made, CL_MEM_HOST_PTR, void *, host + step);
}

/* The count is stale as soon as it is given, so any value of the right size will do. */
static void map_count(void)
{
    struct ocl_command *map = ocl_sample_command(CL_COMMAND_MAP_BUFFER);
    OCL_CALL(ocl_enqueue, map, queue, OCL_NO_EVENTS);
    OCL_FINISH();
    ocl_answer_number(OCL_OF(MEMORY, map->from.object), CL_MEM_MAP_COUNT, sizeof(cl_uint));
}

static void sampler(void)
{
    const struct ocl_queried made = OCL_OF(SAMPLER, ocl_sample_sampler());
    OCL_CHECK_ANSWER(made, CL_SAMPLER_CONTEXT, cl_context, ctx);
    OCL_CHECK_ANSWER(made, CL_SAMPLER_NORMALIZED_COORDS, cl_bool, CL_TRUE);
    OCL_CHECK_ANSWER(made, CL_SAMPLER_ADDRESSING_MODE, cl_addressing_mode,
                     CL_ADDRESS_MIRRORED_REPEAT);
    OCL_CHECK_ANSWER(made, CL_SAMPLER_FILTER_MODE, cl_filter_mode, CL_FILTER_LINEAR);
}

/* A length of 0 means that the string ends with a null. */
static void program_source(void)
{
    const char *strings[] = {"kernel void ignored", " k(void) ", "{}"};
    OCL_CALL2(clCreateProgramWithSource, program, ctx, 3, strings, OCL_SIZES(11, 0, 2));
    OCL_CHECK_TEXT_ANSWER(OCL_OF(PROGRAM, program), CL_PROGRAM_SOURCE, "kernel void k(void) {}");
    OCL_CHECK_ANSWER(OCL_OF(PROGRAM, program), CL_PROGRAM_CONTEXT, cl_context, ctx);
    OCL_CHECK_ANSWER(OCL_OF(PROGRAM, program), CL_PROGRAM_NUM_DEVICES, cl_uint, 1);
    OCL_CHECK_ANSWER(OCL_OF(PROGRAM, program), CL_PROGRAM_DEVICES, cl_device_id, device);
    OCL_CHECK_ANSWER(OCL_OF(BUILD, program), CL_PROGRAM_BUILD_STATUS, cl_build_status,
                     CL_BUILD_NONE);
}

static void assert_contains(const char *answer, const char *part)
{
    if (!strstr(answer, part))
        OCL_FAIL("the answer \"%s\" lacks \"%s\"", answer, part);
}

static void built_program(void)
{
    static const char *const names[] = {"copy_words", "advance", "churn"};
    OCL_CREATE_KERNEL_FROM_FILE("queueing", "advance");
    OCL_CHECK_ANSWER(OCL_OF(BUILD, program), CL_PROGRAM_BUILD_STATUS, cl_build_status,
                     CL_BUILD_SUCCESS);
    OCL_CHECK_ANSWER(OCL_OF(BUILD, program), CL_PROGRAM_BINARY_TYPE, cl_program_binary_type,
                     CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    OCL_CHECK_ANSWER(OCL_OF(PROGRAM, program), CL_PROGRAM_NUM_KERNELS, size_t, OCL_COUNT(names));
    OCL_CHECK("CL_PROGRAM_KERNEL_NAMES") {
        const char *listed = ocl_answer_text(OCL_OF(PROGRAM, program), CL_PROGRAM_KERNEL_NAMES);
        for (size_t i = 0; i < OCL_COUNT(names); i++)
            assert_contains(ocl_format(";%s;", listed), ocl_format(";%s;", names[i]));
    }
}

static void kernels_in_program(void)
{
    enum { KERNELS = 3 };
    cl_kernel made[KERNELS];
    cl_uint count;
    OCL_CREATE_KERNEL_FROM_FILE("queueing", "advance");
    OCL_CALL(clCreateKernelsInProgram, program, KERNELS, made, &count);
    OCL_ASSERT_EQUAL(count, KERNELS);
    const char *names[KERNELS];
    for (size_t i = 0; i < KERNELS; i++) {
        names[i] = ocl_answer_text(OCL_OF(KERNEL, made[i]), CL_KERNEL_FUNCTION_NAME);
        for (size_t earlier = 0; earlier < i; earlier++)
            OCL_ASSERT(strcmp(names[earlier], names[i]) != 0);
    }
}

static void build_options(void)
{
    ocl_sample_kernel("values");
    assert_contains(ocl_answer_text(OCL_OF(BUILD, program), CL_PROGRAM_BUILD_OPTIONS),
                    "-cl-kernel-arg-info");
}

static void kernel_object(void)
{
    const struct ocl_queried made = OCL_OF(KERNEL, ocl_sample_kernel("spaces"));
    OCL_CHECK_TEXT_ANSWER(made, CL_KERNEL_FUNCTION_NAME, "spaces");
    OCL_CHECK_ANSWER(made, CL_KERNEL_NUM_ARGS, cl_uint, 6);
    OCL_CHECK_ANSWER(made, CL_KERNEL_CONTEXT, cl_context, ctx);
    OCL_CHECK_ANSWER(made, CL_KERNEL_PROGRAM, cl_program, program);
    OCL_CHECK_ANSWER(OCL_OF(GROUP, kernel), CL_KERNEL_COMPILE_WORK_GROUP_SIZE, size_t, 0, 0, 0);
    OCL_CHECK("CL_KERNEL_WORK_GROUP_SIZE") {
        const size_t most =
            ocl_answer_number(OCL_OF(GROUP, kernel), CL_KERNEL_WORK_GROUP_SIZE, sizeof most);
        OCL_ASSERT(most >= 1 && most <= ocl_device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE));
    }
}

static void kernel_attributes(void)
{
    const struct ocl_queried made = OCL_OF(KERNEL, ocl_sample_kernel("shaped"));
    assert_contains(ocl_answer_text(made, CL_KERNEL_ATTRIBUTES), "reqd_work_group_size(");
}

static void required_group(void)
{
    ocl_sample_kernel("shaped");
    OCL_CHECK_ANSWER(OCL_OF(GROUP, kernel), CL_KERNEL_COMPILE_WORK_GROUP_SIZE, size_t, 2, 3, 1);
}

static void check_local_memory(cl_ulong at_least)
{
    const cl_ulong bytes =
        ocl_answer_number(OCL_OF(GROUP, kernel), CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes);
    OCL_CHECK("CL_KERNEL_LOCAL_MEM_SIZE") {
        ocl_give_answer(NULL, bytes, at_least, UINT64_MAX);
        if (bytes < at_least)
            OCL_FAIL("the answer is %ju, under %ju", (uintmax_t)bytes, (uintmax_t)at_least);
    }
}

static void local_arguments(void)
{
    ocl_sample_kernel("spaces");
    OCL_SET_ARG(2, 500, NULL);
    OCL_SET_ARG(3, 300, NULL);
    check_local_memory(800);
}

static void argument(const char *in, cl_uint index, const char *name, const char *type,
                     cl_kernel_arg_address_qualifier space, cl_kernel_arg_access_qualifier access,
                     cl_kernel_arg_type_qualifier qualifiers)
{
    const struct ocl_queried made = OCL_OF(ARGUMENT, ocl_sample_kernel(in), index);
    OCL_CHECK_TEXT_ANSWER(made, CL_KERNEL_ARG_NAME, name);
    OCL_CHECK_TEXT_ANSWER(made, CL_KERNEL_ARG_TYPE_NAME, type);
    OCL_CHECK_ANSWER(made, CL_KERNEL_ARG_ADDRESS_QUALIFIER, cl_uint, space);
    OCL_CHECK_ANSWER(made, CL_KERNEL_ARG_ACCESS_QUALIFIER, cl_uint, access);
    OCL_CHECK_ANSWER(made, CL_KERNEL_ARG_TYPE_QUALIFIER, cl_bitfield, qualifiers);
}

#define ARGUMENT(in, index, name, type, space, access, qualifiers)                                 \
    OCL_VARIANT("argument-" name,                                                                  \
                argument(in, index, name, type, CL_KERNEL_ARG_ADDRESS_##space,                     \
                         CL_KERNEL_ARG_ACCESS_##access, CL_KERNEL_ARG_TYPE_##qualifiers))

static void runtime_query(void)
{
    OCL_VARIANT("context", context());
    OCL_VARIANT("context-from_type", context_from_type());
    OCL_VARIANT("queue-profiling", command_queue(CL_QUEUE_PROFILING_ENABLE));
    OCL_VARIANT("queue-out_of_order", command_queue(OCL_OUT_OF_ORDER));
    OCL_VARIANT("queue-property_list", queue_property_list());
    OCL_VARIANT("buffer-plain", buffer(CL_MEM_READ_WRITE));
    OCL_VARIANT("buffer-use_host", buffer(CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR));
    OCL_VARIANT("buffer-copy_host", buffer(CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR));
    OCL_VARIANT("buffer-alloc_host", buffer(CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR));
    OCL_VARIANT("sub_buffer", sub_buffer());
    OCL_VARIANT("map_count", map_count());
    OCL_VARIANT("sampler", sampler());
    OCL_VARIANT("program-source", program_source());
    OCL_VARIANT("program-built", built_program());
    OCL_VARIANT("program-kernels", kernels_in_program());
    OCL_VARIANT("program-options", build_options());
    OCL_VARIANT("kernel", kernel_object());
    OCL_VARIANT("kernel-attributes", kernel_attributes());
    OCL_VARIANT("kernel-required_group", required_group());
    OCL_VARIANT("kernel-local_array", ocl_sample_kernel("shaped"), check_local_memory(400));
    OCL_VARIANT("kernel-local_arguments", local_arguments());
    ARGUMENT("values", 4, "vector", "float4", PRIVATE, NONE, NONE);
    ARGUMENT("values", 6, "record", "triple", PRIVATE, NONE, NONE);
    ARGUMENT("spaces", 0, "out", "uint*", GLOBAL, NONE, RESTRICT);
    ARGUMENT("spaces", 1, "in", "uint*", CONSTANT, NONE, CONST);
    ARGUMENT("spaces", 3, "second", "uint*", LOCAL, NONE, VOLATILE);
    ARGUMENT("spaces", 4, "optional", "uint*", GLOBAL, NONE, CONST);
    ARGUMENT("pictures", 0, "from", "image2d_t", GLOBAL, READ_ONLY, NONE);
    ARGUMENT("pictures", 1, "to", "image2d_t", GLOBAL, WRITE_ONLY, NONE);
    ARGUMENT("pictures", 2, "sampler", "sampler_t", PRIVATE, NONE, NONE);
}

OCL_LIST_CASE(runtime_query, "Asks each kind of object for what it was made from.")

OCL_CLAUSE("Contexts; Command-Queues; Memory Object Queries; Program Object Queries; Kernel Object "
           "Queries")
