/* Programs that are saved as binaries and loaded again. */
#include "utests/lib/building.h"

static cl_program whole_sample(void)
{
    return ocl_built(ocl_program_from_source(ocl_format("%s%s", OCL_SAMPLE_PARTS, OCL_SAMPLE_MAIN)),
                     NULL);
}

static void executable(void)
{
    ocl_check_sample("results", ocl_built(ocl_reloaded(whole_sample()), NULL), 8);
}

/* A driver may have made code for the first group size alone. */
static void after_launch(void)
{
    cl_program original = whole_sample();
    ocl_check_sample("original", original, 8);
    cl_program loaded = ocl_built(ocl_reloaded(original), NULL);
    ocl_check_sample("other_group_size", loaded, 13);
    ocl_check_sample("same_group_size", loaded, 8);
}

static void second_generation(void)
{
    ocl_check_sample(
        "results", ocl_built(ocl_reloaded(ocl_built(ocl_reloaded(whole_sample()), NULL)), NULL), 8);
}

static void objects(void)
{
    const cl_program halves[] = {ocl_reloaded(ocl_compiled(OCL_SAMPLE_MAIN, NULL)),
                                 ocl_reloaded(ocl_compiled(OCL_SAMPLE_PARTS, NULL))};
    OCL_ASSERT_EQUAL(ocl_binary_type(halves[0]), CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    OCL_CHECK("link")
        ocl_check_sample("results", ocl_linked(halves, 2, NULL), 8);
}

static void library(void)
{
    cl_program parts = ocl_compiled(OCL_SAMPLE_PARTS, NULL);
    const cl_program inputs[] = {ocl_compiled(OCL_SAMPLE_MAIN, NULL),
                                 ocl_reloaded(ocl_linked(&parts, 1, "-create-library"))};
    OCL_ASSERT_EQUAL(ocl_binary_type(inputs[1]), CL_PROGRAM_BINARY_TYPE_LIBRARY);
    OCL_CHECK("link")
        ocl_check_sample("results", ocl_linked(inputs, 2, NULL), 8);
}

static void linked_executable(void)
{
    const cl_program halves[] = {ocl_compiled(OCL_SAMPLE_MAIN, NULL),
                                 ocl_compiled(OCL_SAMPLE_PARTS, NULL)};
    OCL_CHECK("link")
        ocl_check_sample("results", ocl_built(ocl_reloaded(ocl_linked(halves, 2, NULL)), NULL), 8);
}

/* Two binaries of one source stay distinct, and keep the kernel's attribute. */
static void options_and_attribute(void)
{
    const char *source =
        ocl_probe_source("__attribute__((reqd_work_group_size(1, 1, 1)))", "VALUE");
    cl_program first = ocl_reloaded(ocl_built(ocl_program_from_source(source), "-D VALUE=1"));
    cl_program second = ocl_reloaded(ocl_built(ocl_program_from_source(source), "-D VALUE=2"));
    ocl_check_probe("first", ocl_built(first, NULL), 1);
    ocl_check_probe("second", ocl_built(second, NULL), 2);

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

OCL_CLAUSE("Creating Program Objects; Program Object Queries")
