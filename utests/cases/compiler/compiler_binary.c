/* Programs that are saved as binaries and loaded again. */
#include "building.h"

/* The original is released and the saved bytes are spoilt, so the result can lean on neither. */
static cl_program reloaded(cl_program original)
{
    size_t size;
    OCL_CALL(clGetProgramInfo, original, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    OCL_ASSERT(size > 0);
    unsigned char *binary = ocl_alloc(size);
    OCL_CALL(clGetProgramInfo, original, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL);
    OCL_CALL(clReleaseProgram, original);

    cl_int binary_status = CL_INVALID_BINARY;
    cl_program loaded;
    OCL_CALL2(clCreateProgramWithBinary, loaded, ctx, 1, &device, &size,
              (const unsigned char *[]){binary}, &binary_status);
    OCL_ASSERT_EQUAL(binary_status, CL_SUCCESS);
    memset(binary, OCL_POISON, size);
    return loaded;
}

static cl_program whole_sample(void)
{
    return built(program_from_source(ocl_format("%s%s", SAMPLE_PARTS, SAMPLE_MAIN)), NULL);
}

static void executable(void)
{
    sample_check(built(reloaded(whole_sample()), NULL), 8);
}

/* A driver may have made code for the first group size alone. */
static void after_launch(void)
{
    cl_program original = whole_sample();
    sample_check(original, 8);
    cl_program loaded = built(reloaded(original), NULL);
    sample_check(loaded, 13);
    sample_check(loaded, 8);
}

static void second_generation(void)
{
    sample_check(built(reloaded(built(reloaded(whole_sample()), NULL)), NULL), 8);
}

static void objects(void)
{
    const cl_program halves[] = {reloaded(compiled(SAMPLE_MAIN, NULL)),
                                 reloaded(compiled(SAMPLE_PARTS, NULL))};
    assert_binary_type(halves[0], CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    sample_check(linked(halves, 2, NULL), 8);
}

static void library(void)
{
    cl_program parts = compiled(SAMPLE_PARTS, NULL);
    const cl_program inputs[] = {compiled(SAMPLE_MAIN, NULL),
                                 reloaded(linked(&parts, 1, "-create-library"))};
    assert_binary_type(inputs[1], CL_PROGRAM_BINARY_TYPE_LIBRARY);
    sample_check(linked(inputs, 2, NULL), 8);
}

static void linked_executable(void)
{
    const cl_program halves[] = {compiled(SAMPLE_MAIN, NULL), compiled(SAMPLE_PARTS, NULL)};
    sample_check(built(reloaded(linked(halves, 2, NULL)), NULL), 8);
}

/* Two binaries of one source stay distinct, and keep the kernel's attribute. */
static void options_and_attribute(void)
{
    const char *source = probe_source("__attribute__((reqd_work_group_size(1, 1, 1)))", "VALUE");
    cl_program first = reloaded(built(program_from_source(source), "-D VALUE=1"));
    cl_program second = reloaded(built(program_from_source(source), "-D VALUE=2"));
    OCL_ASSERT_EQUAL(probe_value(built(first, NULL)), 1);
    OCL_ASSERT_EQUAL(probe_value(built(second, NULL)), 2);

    size_t required[3];
    program = second;
    OCL_CALL(clGetKernelWorkGroupInfo, ocl_kernel("probe"), device,
             CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required, required, NULL);
    OCL_ASSERT_EACH_EQUAL(d, 3, required[d], 1u);
}

OCL_NAMED_CASE(binary, "compiler_binary", NULL, "Programs that are saved as binaries and loaded.")
{
    OCL_UTEST("executable", .run = executable);
    OCL_UTEST("after_launch", .run = after_launch);
    OCL_UTEST("second_generation", .run = second_generation);
    OCL_UTEST("objects", .run = objects);
    OCL_UTEST("library", .run = library);
    OCL_UTEST("linked_executable", .run = linked_executable);
    OCL_UTEST("options_and_attribute", .run = options_and_attribute);
}
