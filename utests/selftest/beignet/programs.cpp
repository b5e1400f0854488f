// Every way to a kernel, in the manner of a case written for Beignet.
#include "utest_helper.hpp"

#include <memory>

static const size_t count = 32;

static void check_factor(int factor)
{
    std::vector<int> input(count);
    for (int &value : input)
        value = rand() % 1000;

    buf_data[0] = malloc(count * sizeof(int));
    memcpy(buf_data[0], input.data(), count * sizeof(int));
    OCL_CREATE_BUFFER(buf[0], CL_MEM_COPY_HOST_PTR, count * sizeof(int), buf_data[0]);
    OCL_CREATE_BUFFER(buf[1], 0, count * sizeof(int), NULL);
    free(buf_data[0]);
    buf_data[0] = NULL;

    OCL_SET_ARG(0, sizeof(cl_mem), &buf[0]);
    OCL_SET_ARG(1, sizeof(cl_mem), &buf[1]);
    globals[0] = count;
    locals[0] = 16;
    OCL_NDRANGE(1);
    OCL_FLUSH();

    OCL_MAP_BUFFER(1);
    for (size_t i = 0; i < count; i++)
        OCL_ASSERT(((int *)buf_data[1])[i] == factor * input[i]);
}

void legacy_create()
{
    OCL_CREATE_KERNEL("legacy_scale");
    check_factor(2);
}
MAKE_UTEST_FROM_FUNCTION(legacy_create);

void legacy_keep_program()
{
    OCL_CREATE_KERNEL_FROM_FILE("legacy_scale", "legacy_negate");
    check_factor(-1);
    OCL_DESTROY_KERNEL_KEEP_PROGRAM(true);
    OCL_ASSERT(!kernel && program);
    cl_buffer_destroy();
    OCL_ASSERT(!buf[0] && !buf[1] && !buf_data[1]);

    OCL_CALL2(clCreateKernel, kernel, program, "legacy_scale");
    check_factor(2);
    cl_kernel_destroy();
    OCL_ASSERT(!kernel && !program);
}
MAKE_UTEST_FROM_FUNCTION_KEEP_PROGRAM(legacy_keep_program, true)

void legacy_init()
{
    OCL_CALL(cl_kernel_init, "legacy_scale.cl", "legacy_scale", SOURCE, "-DFACTOR=5");
    check_factor(5);
    OCL_ASSERT(cl_kernel_init("legacy_scale.cl", "absent", SOURCE, NULL) == CL_INVALID_KERNEL_NAME);
}
MAKE_UTEST_FROM_FUNCTION(legacy_init)

void legacy_compile_and_link()
{
    OCL_CALL(cl_kernel_compile, "legacy_scale.cl", "legacy_scale", "-DFACTOR=3");
    cl_program_binary_type type = 0;
    OCL_CALL(clGetProgramBuildInfo, program, device, CL_PROGRAM_BINARY_TYPE, sizeof type, &type,
             NULL);
    OCL_ASSERT(type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT && !kernel);

    OCL_CALL(cl_kernel_link, "legacy_scale.cl", "legacy_negate", NULL);
    check_factor(-1);
}
MAKE_UTEST_FROM_FUNCTION(legacy_compile_and_link)

void legacy_path()
{
    char *path = cl_do_kiss_path("legacy_scale.cl", device);
    FILE *file = fopen(path, "r");
    free(path);
    OCL_ASSERT(file && fclose(file) == 0);
}
MAKE_UTEST_FROM_FUNCTION(legacy_path)

double benchmark_legacy_scale()
{
    OCL_CREATE_KERNEL("legacy_scale");
    check_factor(2);
    timeval start = {1, 0}, stop = {1, 500000};
    return BANDWIDTH(4e9, time_subtract(&stop, &start, 0));
}
MAKE_BENCHMARK_FROM_FUNCTION(benchmark_legacy_scale, "GB/S");

double benchmark_wrong()
{
    OCL_ASSERTM(!queue, "a wrong result");
    return 1;
}
MAKE_BENCHMARK_FROM_FUNCTION(benchmark_wrong, "MS/s");

double benchmark_unfit()
{
    ocl_require_version(9, 9);
    return 1;
}
MAKE_BENCHMARK_FROM_FUNCTION(benchmark_unfit, "MS/s");

void legacy_smart_pointer()
{
    cl_mem buffer;
    OCL_CREATE_BUFFER(buffer, 0, 64, NULL);
    const std::shared_ptr<_cl_mem> owner(buffer, clReleaseMemObject);
    OCL_ASSERT(*std::get_deleter<cl_int (*)(cl_mem)>(owner) == ocl_release_mem);
}
MAKE_UTEST_FROM_FUNCTION(legacy_smart_pointer);
