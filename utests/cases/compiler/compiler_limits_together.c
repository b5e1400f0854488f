/* A device's limits are reported one by one. A launch that reaches several at once may be refused
 * for want of resources, but must otherwise be right. */
#include "utests/utest_helper.h"

/* The step is odd, so it reaches every word of a power of two. */
enum { GROUPS = 2, STEP = 5 };

static size_t kernel_number(cl_kernel_work_group_info query)
{
    return OCL_QUERY(clGetKernelWorkGroupInfo, kernel, device, query);
}

/* Some drivers find that resources are short only when the kernel runs. */
static bool is_refused(void)
{
    cl_event done = NULL;
    cl_int status = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, globals, locals, 0, NULL, &done);
    if (status == CL_SUCCESS && clWaitForEvents(1, &done) != CL_SUCCESS)
        status = (cl_int)OCL_QUERY(clGetEventInfo, done, CL_EVENT_COMMAND_EXECUTION_STATUS);
    if (status == CL_OUT_OF_RESOURCES || status == CL_OUT_OF_HOST_MEMORY)
        return true;
    OCL_ASSERT_ERROR(status, CL_SUCCESS, "Executing Kernels");
    return false;
}

static cl_uint expected_sum(cl_uint item, cl_uint words, cl_uint shared_words)
{
    cl_uint sum = 0;
    for (cl_uint i = 0; i < words; i++)
        sum = sum * 31 + item + i;
    return sum + shared_words - 1 - item % shared_words;
}

static void compiler_limits_together(void)
{
    const cl_uint words = ocl_axis_value("private") / sizeof(cl_uint);
    OCL_CREATE_KERNEL_WITH("compiler_limits_together", "-DWORDS=%u", words);
    const size_t free_bytes =
        ocl_device_number(CL_DEVICE_LOCAL_MEM_SIZE) - kernel_number(CL_KERNEL_LOCAL_MEM_SIZE);
    const cl_uint shared_words = ocl_axis(0) ? free_bytes / sizeof(cl_uint) : 1;
    locals[0] = ocl_min(kernel_number(CL_KERNEL_WORK_GROUP_SIZE), ocl_max_group_sides()[0]);
    globals[0] = GROUPS * locals[0];
    buf[0] = ocl_output_buffer(globals[0] * sizeof(cl_uint));
    OCL_ARG(0, buf[0]);
    OCL_SET_ARG(1, shared_words * sizeof(cl_uint), NULL);
    OCL_ARG(2, shared_words);
    OCL_ARG(3, (cl_uint){STEP});

    ocl_trying("groups of %zu, with %zu bytes of local memory", locals[0],
               shared_words * sizeof(cl_uint));
    if (is_refused())
        return;
    const cl_uint *out = ocl_read(buf[0]);
    OCL_ASSERT_EACH_EQUAL(i, globals[0], out[i], expected_sum(i % locals[0], words, shared_words));
}

OCL_CASE(compiler_limits_together,
         "The largest group, with private arrays across a barrier and all of local memory.")
{
    OCL_AXIS_NUMBERS(private, 256, 4096) {
        OCL_UTEST("private_{private}");
        OCL_UTEST("private_{private}-all_local_memory", .axes = {true});
    }
}

OCL_CLAUSE("Executing Kernels")
