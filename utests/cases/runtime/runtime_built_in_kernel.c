/* The kernels that a device brings with it. The specification says how to make them, and leaves
 * what they do to the vendor. */
#include "utests/lib/query.h"

enum { ITEMS = 1021 };

static bool is_listed(const char *name, const char *list)
{
    return strstr(ocl_format(";%s;", list), ocl_format(";%s;", name));
}

/* PoCL wants such a program built, and other drivers may refuse that, so its status is ignored. */
static void create(const char *name)
{
    if (!is_listed(name, ocl_device_text(CL_DEVICE_BUILT_IN_KERNELS)))
        ocl_skip("needs the built-in kernel %s", name);
    OCL_CALL2(clCreateProgramWithBuiltInKernels, program, ctx, 1, &device, name);
    clBuildProgram(program, 1, &device, NULL, NULL, NULL);
    OCL_CALL2(clCreateKernel, kernel, program, name);
}

static void add_bytes(void)
{
    const cl_uchar *a = ocl_random_bytes(ITEMS), *b = ocl_random_bytes(ITEMS);

    create("pocl.add.i8");
    buf[0] = ocl_input_buffer(a, ITEMS);
    buf[1] = ocl_input_buffer(b, ITEMS);
    buf[2] = ocl_output_buffer(ITEMS);
    OCL_ARGS(buf[0], buf[1], buf[2]);
    globals[0] = ITEMS;
    OCL_NDRANGE(1);

    const cl_uchar *sums = ocl_read(buf[2]);
    OCL_ASSERT_EACH_EQUAL(i, ITEMS, sums[i], (cl_uchar)(a[i] + b[i]));
}

/* OpenVX defines it as (input - offset) / norm. */
static void convert_depth(void)
{
    const cl_uchar *in = ocl_random_bytes(ITEMS);
    const cl_float norm = 4, offset = 3;

    create("org.khronos.openvx.tensor_convert_depth.wrap.u8.f32");
    buf[0] = ocl_input_buffer(in, ITEMS);
    buf[1] = ocl_output_buffer(ITEMS * sizeof(cl_float));
    OCL_ARGS(buf[0], buf[1], norm, offset);
    globals[0] = ITEMS;
    OCL_NDRANGE(1);

    const cl_float *out = ocl_read(buf[1]);
    OCL_ASSERT_EACH_NEAR(i, ITEMS, out[i], (in[i] - offset) / norm, 1e-4);
}

/* A device may list kernels that only an extension's call can make, so the first stands for all. */
static void runtime_built_in_kernel(void)
{
    const char *names = ocl_device_text(CL_DEVICE_BUILT_IN_KERNELS);
    const char *name = ocl_format("%.*s", (int)strcspn(names, ";"), names);

    if (!*name)
        ocl_skip("needs a built-in kernel");
    create(name);
    OCL_CHECK("function_name")
        OCL_ASSERT(!strcmp(ocl_answer_text(OCL_OF(KERNEL, kernel), CL_KERNEL_FUNCTION_NAME), name));
    OCL_CHECK("kernel_names")
        OCL_ASSERT(
            !strcmp(ocl_answer_text(OCL_OF(PROGRAM, program), CL_PROGRAM_KERNEL_NAMES), name));
    OCL_CHECK("kernel_count")
        OCL_ASSERT_EQUAL(OCL_QUERY(clGetProgramInfo, program, CL_PROGRAM_NUM_KERNELS), 1);
    OCL_CHECK("global_work_size") {
        size_t sizes[3] = {0};

        OCL_CALL(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_GLOBAL_WORK_SIZE, sizeof sizes,
                 sizes, NULL);
        OCL_ASSERT(sizes[0] > 0);
    }
}

OCL_CASE(runtime_built_in_kernel,
         "Makes a device's built-in kernels, and runs those that it knows.")
{
    OCL_UTEST("queries");
    OCL_UTEST("add_bytes", .run = add_bytes);
    OCL_UTEST("convert_depth", .run = convert_depth);
}

OCL_CLAUSE("Creating Program Objects")
