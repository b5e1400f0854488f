/* Beignet's calls that make and release programs, kernels and buffers. */
#include "memory_objects.h"
#include "text.h"
#include "utests/utest_helper.h"

static int create_kernel(const char *name)
{
    cl_int status = CL_SUCCESS;
    kernel = clCreateKernel(program, name, &status);
    return status;
}

int(cl_kernel_init)(const char *file, const char *name, int format, const char *build_options)
{
    if (format != SOURCE)
        ocl_fail("cl_kernel_init builds only from SOURCE");
    ocl_build(ocl_kernel_source(file), build_options);
    return create_kernel(name);
}

static void check_step(const char *call, cl_int status)
{
    if (status != CL_SUCCESS)
        ocl_fail("%s returned %s (%d); the log:\n%s", call, ocl_error_name(status), status,
                 program ? ocl_build_log(program) : "");
}

int(cl_kernel_compile)(const char *file, const char *name, const char *compile_options)
{
    (void)name;
    ocl_require_source_form();
    const char *source = ocl_kernel_source(file);
    OCL_CALL2(clCreateProgramWithSource, program, ctx, 1, &source, NULL);
    check_step("clCompileProgram",
               clCompileProgram(program, 1, &device, compile_options, 0, NULL, NULL, NULL, NULL));
    return CL_SUCCESS;
}

int(cl_kernel_link)(const char *file, const char *name, const char *link_options)
{
    cl_kernel_compile(file, name, NULL);
    cl_program compiled = program;
    cl_int status = CL_SUCCESS;
    program = clLinkProgram(ctx, 1, &device, link_options, 1, &compiled, NULL, NULL, &status);
    check_step("clLinkProgram", status);
    return create_kernel(name);
}

void(cl_kernel_destroy)(bool with_program)
{
    if (kernel)
        OCL_CALL(clReleaseKernel, kernel);
    kernel = NULL;
    if (with_program && program) {
        OCL_CALL(clReleaseProgram, program);
        program = NULL;
    }
}

cl_int utestclGetKernelSubGroupInfoKHR(cl_kernel of_kernel, cl_device_id on_device, cl_uint query,
                                       size_t input_size, const void *input, size_t size,
                                       void *value, size_t *size_returned)
{
    __typeof__(clGetKernelSubGroupInfo) *ask = clGetKernelSubGroupInfo;
    if (!ocl_has_version(2, 1))
        ask = clGetExtensionFunctionAddressForPlatform(platform, "clGetKernelSubGroupInfoKHR");
    if (!ask)
        return CL_INVALID_OPERATION;
    return ask(of_kernel, on_device, query, input_size, input, size, value, size_returned);
}

void cl_buffer_destroy(void)
{
    cl_mem objects[MAX_BUFFER_N];
    memcpy(objects, buf, sizeof objects);
    memory_objects_clear_slots();
    for (int i = 0; i < MAX_BUFFER_N; i++)
        if (objects[i])
            OCL_CALL(clReleaseMemObject, objects[i]);
}

char *(cl_do_kiss_path)(const char *file, cl_device_id unused)
{
    (void)unused;
    const char *path = ocl_kernel_path(file);
    if (!path)
        ocl_fail("%s is in none of the kernel folders; OCL_KERNEL_PATH adds to them", file);
    return text_copy(path);
}
