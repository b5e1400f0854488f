#include "building.h"

cl_program program_from_source(const char *source)
{
    cl_program made;
    OCL_CALL2(clCreateProgramWithSource, made, ctx, 1, &source, NULL);
    return made;
}

void assert_built(const char *call, cl_int status, cl_program subject)
{
    if (status != CL_SUCCESS)
        OCL_FAIL("%s gave %s\n%s", call, ocl_error_name(status),
                 subject ? ocl_build_log(subject) : "");
}

cl_program built(cl_program unbuilt, const char *options)
{
    assert_built("clBuildProgram", clBuildProgram(unbuilt, 1, &device, options, NULL, NULL),
                 unbuilt);
    return unbuilt;
}

cl_program compiled(const char *source, const char *options)
{
    require_linker();
    cl_program object = program_from_source(source);
    assert_built("clCompileProgram",
                 clCompileProgram(object, 1, &device, options, 0, NULL, NULL, NULL, NULL), object);
    return object;
}

cl_program linked(const cl_program *inputs, cl_uint count, const char *options)
{
    cl_int status;
    cl_program result = clLinkProgram(ctx, 1, &device, options, count, inputs, NULL, NULL, &status);
    assert_built("clLinkProgram", status, result);
    return result;
}

void assert_binary_type(cl_program subject, cl_program_binary_type expected)
{
    cl_program_binary_type binary_type;
    OCL_CALL(clGetProgramBuildInfo, subject, device, CL_PROGRAM_BINARY_TYPE, sizeof binary_type,
             &binary_type, NULL);
    OCL_ASSERT_EQUAL(binary_type, expected);
}

void require_linker(void)
{
    ocl_require_version(1, 2);
    if (!ocl_device_number(CL_DEVICE_LINKER_AVAILABLE))
        ocl_skip("the device has no linker");
}

size_t kernel_group_limit(void)
{
    size_t limit;
    OCL_CALL(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit,
             &limit, NULL);
    return limit;
}

const char *probe_source(const char *preamble, const char *expression)
{
    return ocl_format("%s\nkernel void probe(global int *out) { *out = %s; }\n", preamble,
                      expression);
}

cl_int probe_value(cl_program executable)
{
    const size_t one = 1;
    cl_mem out = ocl_output_buffer(sizeof(cl_int));
    cl_kernel probe;
    OCL_CALL2(clCreateKernel, probe, executable, "probe");
    OCL_CALL(clSetKernelArg, probe, 0, sizeof out, &out);
    ocl_launch(probe, 1, &one, &one);
    const cl_int *value = ocl_read(out);
    OCL_CALL(clReleaseKernel, probe);
    return *value;
}

void sample_check(cl_program executable, size_t group_size)
{
    static const cl_uint primes[] = {2, 3, 5, 7}, stamp = 1000000;
    const struct {
        cl_uchar offset;
        cl_uint4 factors;
    } scale = {200, {{1, 2, 3, 1000}}};
    const size_t count = 3 * group_size;

    program = executable;
    ocl_kernel("sample");
    ocl_require_group_size(group_size);
    buf[0] = ocl_output_buffer(count * sizeof(cl_uint));
    OCL_ARG(0, buf[0]);
    OCL_ARG(1, scale);
    OCL_SET_ARG(2, group_size * sizeof(cl_uint), NULL);
    ocl_launch(kernel, 1, &count, &group_size);

    const cl_uint *out = ocl_read(buf[0]);
    for (size_t i = 0; i < count; i++) {
        const size_t mirror = i / group_size * group_size + group_size - 1 - i % group_size;
        OCL_ASSERT_EQUAL(out[i],
                         stamp + mirror * scale.factors.s[3] + scale.offset + primes[mirror % 4]);
    }
}
