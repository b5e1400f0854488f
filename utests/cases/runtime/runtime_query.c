/* Objects answer with what they were made from. Clauses: each object's table of queries. */
#include "probes.h"

static void context(void)
{
    cl_context made = new_context();
    ASSERT_ANSWER(of_context(made), CL_CONTEXT_NUM_DEVICES, cl_uint, 1);
    ASSERT_ANSWER(of_context(made), CL_CONTEXT_DEVICES, cl_device_id, device);
    ASSERT_ANSWER(of_context(made), CL_CONTEXT_PROPERTIES, cl_context_properties,
                  CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0);
}

static void context_from_type(void)
{
    const cl_context_properties list[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    const cl_device_type type = ocl_device_number(CL_DEVICE_TYPE) & ~CL_DEVICE_TYPE_DEFAULT;
    cl_context made;
    size_t size;
    OCL_CALL2(clCreateContextFromType, made, list, type, NULL, NULL);
    const cl_device_id *devices = answer_from(of_context(made), CL_CONTEXT_DEVICES, &size);
    OCL_ASSERT(memmem(devices, size, &device, sizeof device));
}

static void command_queue(cl_command_queue_properties properties)
{
    cl_command_queue made = new_queue(properties);
    ASSERT_ANSWER(of_queue(made), CL_QUEUE_CONTEXT, cl_context, ctx);
    ASSERT_ANSWER(of_queue(made), CL_QUEUE_DEVICE, cl_device_id, device);
    ASSERT_ANSWER(of_queue(made), CL_QUEUE_PROPERTIES, cl_command_queue_properties, properties);
}

static void queue_property_list(void)
{
    const cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
    cl_command_queue made;
    ocl_require_version(3, 0);
    OCL_CALL2(clCreateCommandQueueWithProperties, made, ctx, device, list);
    ASSERT_ANSWER(of_queue(made), CL_QUEUE_PROPERTIES, cl_command_queue_properties, list[1]);
    ASSERT_ANSWER(of_queue(made), CL_QUEUE_PROPERTIES_ARRAY, cl_queue_properties, list[0], list[1],
                  0);
}

static void buffer(cl_mem_flags flags)
{
    void *host = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR) ? scratch_memory() : NULL;
    OCL_CREATE_BUFFER(buf[0], flags, 1001, host);
    const struct queried made = of_memory(buf[0]);
    ASSERT_ANSWER(made, CL_MEM_TYPE, cl_mem_object_type, CL_MEM_OBJECT_BUFFER);
    ASSERT_ANSWER(made, CL_MEM_FLAGS, cl_mem_flags, flags);
    ASSERT_ANSWER(made, CL_MEM_SIZE, size_t, 1001);
    ASSERT_ANSWER(made, CL_MEM_CONTEXT, cl_context, ctx);
    ASSERT_ANSWER(made, CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem, NULL);
    ASSERT_ANSWER(made, CL_MEM_OFFSET, size_t, 0);
    ASSERT_ANSWER(made, CL_MEM_HOST_PTR, void *, flags &CL_MEM_USE_HOST_PTR ? host : NULL);
}

static void sub_buffer(void)
{
    const cl_mem_flags flags = CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_USE_HOST_PTR;
    const size_t step = sub_buffer_step();
    char *host = scratch_memory();
    OCL_CREATE_BUFFER(buf[0], flags, 4 * step, host);
    const struct queried made = of_memory(sub_buffer_of(buf[0]));
    ASSERT_ANSWER(made, CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem, buf[0]);
    ASSERT_ANSWER(made, CL_MEM_OFFSET, size_t, step);
    ASSERT_ANSWER(made, CL_MEM_SIZE, size_t, step);
    ASSERT_ANSWER(made, CL_MEM_FLAGS, cl_mem_flags, flags);
    ASSERT_ANSWER(made, CL_MEM_HOST_PTR, void *, host + step);
}

static void map_count(void)
{
    cl_mem mapped = some_buffer(0);
    void *pointers[2];
    for (cl_uint i = 0; i < 2; i++) {
        OCL_CALL2(clEnqueueMapBuffer, pointers[i], queue, mapped, CL_TRUE, CL_MAP_READ, 8 * i, 8,
                  NO_EVENTS);
        ASSERT_ANSWER(of_memory(mapped), CL_MEM_MAP_COUNT, cl_uint, i + 1);
    }
    for (cl_uint i = 0; i < 2; i++) {
        OCL_CALL(clEnqueueUnmapMemObject, queue, mapped, pointers[i], NO_EVENTS);
        OCL_FINISH();
        ASSERT_ANSWER(of_memory(mapped), CL_MEM_MAP_COUNT, cl_uint, 1 - i);
    }
}

static void sampler(void)
{
    const struct queried made = of_sampler(some_sampler());
    ASSERT_ANSWER(made, CL_SAMPLER_CONTEXT, cl_context, ctx);
    ASSERT_ANSWER(made, CL_SAMPLER_NORMALIZED_COORDS, cl_bool, CL_TRUE);
    ASSERT_ANSWER(made, CL_SAMPLER_ADDRESSING_MODE, cl_addressing_mode, CL_ADDRESS_MIRRORED_REPEAT);
    ASSERT_ANSWER(made, CL_SAMPLER_FILTER_MODE, cl_filter_mode, CL_FILTER_LINEAR);
}

/* A length of 0 means that the string ends with a null. */
static void program_source(void)
{
    const char *strings[] = {"kernel void ignored", " k(void) ", "{}"};
    OCL_CALL2(clCreateProgramWithSource, program, ctx, 3, strings, SIZES(11, 0, 2));
    ASSERT_TEXT_ANSWER(of_program(program), CL_PROGRAM_SOURCE, "kernel void k(void) {}");
    ASSERT_ANSWER(of_program(program), CL_PROGRAM_CONTEXT, cl_context, ctx);
    ASSERT_ANSWER(of_program(program), CL_PROGRAM_NUM_DEVICES, cl_uint, 1);
    ASSERT_ANSWER(of_program(program), CL_PROGRAM_DEVICES, cl_device_id, device);
    ASSERT_ANSWER(of_build(program), CL_PROGRAM_BUILD_STATUS, cl_build_status, CL_BUILD_NONE);
}

static void built_program(void)
{
    static const char *const names[] = {"copy_words", "advance", "churn"};
    command_kernel("advance");
    ASSERT_ANSWER(of_build(program), CL_PROGRAM_BUILD_STATUS, cl_build_status, CL_BUILD_SUCCESS);
    ASSERT_ANSWER(of_build(program), CL_PROGRAM_BINARY_TYPE, cl_program_binary_type,
                  CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    ASSERT_ANSWER(of_program(program), CL_PROGRAM_NUM_KERNELS, size_t, OCL_COUNT(names));
    const char *listed =
        ocl_format(";%s;", text_from(of_program(program), CL_PROGRAM_KERNEL_NAMES));
    for (size_t i = 0; i < OCL_COUNT(names); i++)
        if (!strstr(listed, ocl_format(";%s;", names[i])))
            OCL_FAIL("CL_PROGRAM_KERNEL_NAMES lacks %s", names[i]);
}

static void kernels_in_program(void)
{
    enum { KERNELS = 3 };
    cl_kernel made[KERNELS];
    cl_uint count;
    command_kernel("advance");
    OCL_CALL(clCreateKernelsInProgram, program, KERNELS, made, &count);
    OCL_ASSERT_EQUAL(count, KERNELS);
    const char *names[KERNELS];
    for (size_t i = 0; i < KERNELS; i++) {
        names[i] = text_from(of_kernel(ocl_own_kernel(made[i])), CL_KERNEL_FUNCTION_NAME);
        for (size_t earlier = 0; earlier < i; earlier++)
            OCL_ASSERT(strcmp(names[earlier], names[i]) != 0);
    }
}

static void build_options(void)
{
    argument_kernel("values");
    const char *options = text_from(of_build(program), CL_PROGRAM_BUILD_OPTIONS);
    OCL_ASSERT(strstr(options, "-cl-kernel-arg-info"));
}

static void kernel_object(void)
{
    const struct queried made = of_kernel(argument_kernel("spaces"));
    ASSERT_TEXT_ANSWER(made, CL_KERNEL_FUNCTION_NAME, "spaces");
    ASSERT_ANSWER(made, CL_KERNEL_NUM_ARGS, cl_uint, 6);
    ASSERT_ANSWER(made, CL_KERNEL_CONTEXT, cl_context, ctx);
    ASSERT_ANSWER(made, CL_KERNEL_PROGRAM, cl_program, program);
    ASSERT_ANSWER(of_group(kernel), CL_KERNEL_COMPILE_WORK_GROUP_SIZE, size_t, 0, 0, 0);
    const size_t largest = number_from(of_group(kernel), CL_KERNEL_WORK_GROUP_SIZE, sizeof largest);
    OCL_ASSERT(largest >= 1 && largest <= ocl_device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE));
}

static void kernel_attributes(void)
{
    const char *attributes = text_from(of_kernel(argument_kernel("shaped")), CL_KERNEL_ATTRIBUTES);
    if (!strstr(attributes, "reqd_work_group_size("))
        OCL_FAIL("CL_KERNEL_ATTRIBUTES is \"%s\", without reqd_work_group_size", attributes);
}

static void assert_local_memory(cl_ulong at_least)
{
    const cl_ulong bytes = number_from(of_group(kernel), CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes);
    if (bytes < at_least)
        OCL_FAIL("CL_KERNEL_LOCAL_MEM_SIZE is %ju, under %ju", (uintmax_t)bytes,
                 (uintmax_t)at_least);
}

static void local_arguments(void)
{
    argument_kernel("spaces");
    OCL_SET_ARG(2, 1000, NULL);
    OCL_SET_ARG(3, 600, NULL);
    assert_local_memory(1600);
}

static void argument(const char *in, cl_uint index, const char *name, const char *type,
                     cl_kernel_arg_address_qualifier space, cl_kernel_arg_access_qualifier access,
                     cl_kernel_arg_type_qualifier qualifiers)
{
    const struct queried made = of_argument(argument_kernel(in), index);
    ASSERT_TEXT_ANSWER(made, CL_KERNEL_ARG_NAME, name);
    ASSERT_TEXT_ANSWER(made, CL_KERNEL_ARG_TYPE_NAME, type);
    ASSERT_ANSWER(made, CL_KERNEL_ARG_ADDRESS_QUALIFIER, cl_uint, space);
    ASSERT_ANSWER(made, CL_KERNEL_ARG_ACCESS_QUALIFIER, cl_uint, access);
    ASSERT_ANSWER(made, CL_KERNEL_ARG_TYPE_QUALIFIER, cl_bitfield, qualifiers);
}

#define ARGUMENT(in, index, name, type, space, access, qualifiers)                                 \
    PROBE("argument-" name,                                                                        \
          argument(in, index, name, type, CL_KERNEL_ARG_ADDRESS_##space,                           \
                   CL_KERNEL_ARG_ACCESS_##access, CL_KERNEL_ARG_TYPE_##qualifiers))

static void runtime_query(void)
{
    PROBE("context", context());
    PROBE("context-from_type", context_from_type());
    PROBE("queue-profiling", command_queue(CL_QUEUE_PROFILING_ENABLE));
    PROBE("queue-out_of_order", command_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
    PROBE("queue-property_list", queue_property_list());
    PROBE("buffer-plain", buffer(CL_MEM_READ_WRITE));
    PROBE("buffer-use_host", buffer(CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR));
    PROBE("buffer-copy_host", buffer(CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR));
    PROBE("buffer-alloc_host", buffer(CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR));
    PROBE("sub_buffer", sub_buffer());
    PROBE("map_count", map_count());
    PROBE("sampler", sampler());
    PROBE("program-source", program_source());
    PROBE("program-built", built_program());
    PROBE("program-kernels", kernels_in_program());
    PROBE("program-options", build_options());
    PROBE("kernel", kernel_object());
    PROBE("kernel-attributes", kernel_attributes());
    PROBE("kernel-required_group",
          ASSERT_ANSWER(of_group(argument_kernel("shaped")), CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                        size_t, 2, 3, 1));
    PROBE("kernel-local_array", argument_kernel("shaped"), assert_local_memory(400));
    PROBE("kernel-local_arguments", local_arguments());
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

PROBE_CASE(runtime_query, "Asks each kind of object for what it was made from.")
