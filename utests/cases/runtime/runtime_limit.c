/* Kernels that use all that the device reports of a resource, or more. A launch must give the right
 * result, unless it is refused for want of resources. */
#include "utests/lib/samples.h"

/* Returns false if the launch was refused for want of resources. */
static bool try_launch(size_t items, cl_uint expected)
{
    cl_uint result = ~expected;
    buf[0] = ocl_output_buffer(sizeof result);
    OCL_ARG(0, buf[0]);
    cl_int status = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &items, OCL_NO_EVENTS);
    if (status == CL_SUCCESS)
        status =
            clEnqueueReadBuffer(queue, buf[0], CL_TRUE, 0, sizeof result, &result, OCL_NO_EVENTS);
    if (status == CL_OUT_OF_RESOURCES || status == CL_OUT_OF_HOST_MEMORY ||
        status == CL_MEM_OBJECT_ALLOCATION_FAILURE)
        return false;
    ocl_assert_error("clEnqueueNDRangeKernel", status, CL_SUCCESS, "Executing Kernels");
    OCL_ASSERT_EQUAL(result, expected);
    return true;
}

static void launch_and_expect(size_t items, cl_uint expected)
{
    if (!try_launch(items, expected))
        ocl_skip_for_machine("the launch was refused for want of resources");
}

/* Each area's first and last words are stored, and then read. A refusal is right even for all the
 * memory, as a driver may keep some for itself. */
static void local_areas(const char *check, size_t area_bytes)
{
    const cl_uint words = area_bytes / sizeof words;
    OCL_CHECK("%s", check) {
        ocl_kernel_from_file("runtime_limit.cl", "two_areas", NULL);
        OCL_ARG(3, words);
        /* The specification names no error for too large an area, so any will do. */
        if (clSetKernelArg(kernel, 1, words * sizeof words, NULL) == CL_SUCCESS &&
            clSetKernelArg(kernel, 2, words * sizeof words, NULL) == CL_SUCCESS)
            try_launch(1, 4321);
        else
            OCL_ASSERT(2 * area_bytes > ocl_device_number(CL_DEVICE_LOCAL_MEM_SIZE));
    }
}

static void local_memory(void)
{
    const size_t all = ocl_device_number(CL_DEVICE_LOCAL_MEM_SIZE);
    local_areas("all", all / 2);
    local_areas("a_word_more", all / 2 + sizeof(cl_uint));
    /* So far over that a driver which does not refuse crashes, and does not merely spoil memory. */
    local_areas("far_more", 1 << 30);
}

static void constant_buffer(void)
{
    const cl_uint words =
        ocl_min(ocl_device_number(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), 16 << 20) / sizeof words;
    const cl_uint *table = ocl_random_bytes(words * sizeof words);
    ocl_kernel_from_file("runtime_limit.cl", "table_ends", NULL);
    OCL_ARG(1, (cl_mem){ocl_input_buffer(table, words * sizeof words)});
    OCL_ARG(2, words);
    launch_and_expect(1, table[0] ^ table[words - 1]);
}

/* A kernel with as many arguments of one kind as the device takes, after those of `head`. It
 * stores the sum of `term` for each argument `a`, times that argument's number. */
static cl_uint create_with_many(cl_device_info limit, const char *head, const char *parameter,
                                const char *term)
{
    const size_t fitting = ocl_device_number(CL_DEVICE_MAX_PARAMETER_SIZE) / sizeof(cl_ulong) - 2;
    const cl_uint count = ocl_min(ocl_min(ocl_device_number(limit), fitting), 128);
    struct ocl_text parameters = {0}, sum = {0};
    for (cl_uint i = 1; i <= count; i++) {
        ocl_append(&parameters, ", %s a%u", parameter, i);
        ocl_append(&sum, " + %u * TERM(a%u)", i, i);
    }
    OCL_CREATE_KERNEL_FROM_SOURCE(
        ocl_format("#define TERM(a) %s\nkernel void k(global uint *out%s%s) { *out = 0%s; }", term,
                   head, parameters.chars, sum.chars),
        "k", NULL);
    return count;
}

static cl_mem pixel_of(cl_uint value)
{
    return ocl_image_2d(CL_MEM_READ_ONLY, OCL_SAMPLE_FORMAT, 1, 1, (cl_uchar[4]){value});
}

static void inputs(void)
{
    const bool are_images = ocl_data();
    cl_uint expected = 0;
    if (are_images)
        ocl_require_images();
    const cl_uint count =
        are_images ? create_with_many(CL_DEVICE_MAX_READ_IMAGE_ARGS, "", "read_only image2d_t",
                                      "read_imageui(a, (int2)0).x")
                   : create_with_many(CL_DEVICE_MAX_CONSTANT_ARGS, "", "constant uint *", "*a");
    for (cl_uint i = 1; i <= count; i++) {
        const cl_uint value = ocl_random_below(256);
        cl_mem input = are_images ? pixel_of(value) : ocl_input_buffer(&value, sizeof value);
        OCL_ARG(i, input);
        expected += i * value;
    }
    launch_and_expect(1, expected);
}

/* Outside the image, every third sampler reads the edge and the others the border. */
static void samplers(void)
{
    cl_uint expected = 0;
    ocl_require_images();
    const cl_uint count = create_with_many(CL_DEVICE_MAX_SAMPLERS, ", read_only image2d_t image",
                                           "sampler_t", "read_imageui(image, a, (int2)5).x");
    OCL_ARG(1, (cl_mem){pixel_of(1)});
    for (cl_uint i = 1; i <= count; i++) {
        cl_sampler sampler;
        OCL_CREATE_SAMPLER(sampler, i % 3 ? CL_ADDRESS_CLAMP : CL_ADDRESS_CLAMP_TO_EDGE,
                           CL_FILTER_NEAREST);
        OCL_ARG(i + 1, sampler);
        expected += i % 3 ? 0 : i;
    }
    launch_and_expect(1, expected);
}

/* Each work-item has an array that lives across a barrier, in the largest group that the kernel
 * reports. The first work-item's sum is the result. */
static void private_arrays(void)
{
    const cl_uint words = ocl_param("bytes") / sizeof words, step = 7;
    ocl_kernel_from_file("runtime_limit_private.cl", "private_arrays",
                         ocl_format("-DWORDS=%u", words));
    const size_t items =
        ocl_min(OCL_QUERY(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE),
                ocl_max_group_sides()[0]);
    OCL_ARG(1, step);
    OCL_CHECK("launch")
        launch_and_expect(items, step * words * (words - 1) / 2);
}

OCL_NAMED_CASE(limit, "runtime_limit", NULL,
               "Launches kernels that use all of a resource that the device reports.")
{
    OCL_UTEST("local_memory", .run = local_memory);
    OCL_UTEST("constant_buffer", .run = constant_buffer);
    OCL_UTEST("constant_arguments", .run = inputs);
    OCL_UTEST("read_images", .run = inputs, .data = "images", .slow = true);
    OCL_UTEST("samplers", .run = samplers);
    OCL_UTEST("private_{bytes}", .run = private_arrays, .params = "bytes=4096");
}

OCL_CLAUSE("Querying Devices; Executing Kernels")
