/* SPIR 1.2 is LLVM 3.2's bitcode, which no current Clang writes. So a driver may refuse ours, and
 * is held only to the results of a program that it accepts. */
#include "utests/lib/building.h"

static void compiler_spir(void)
{
    ocl_require_extension("cl_khr_spir");
    ocl_require_compiler();
    const struct ocl_module bitcode =
        ocl_compile_spir(ocl_format("%s%s", OCL_SAMPLE_PARTS, OCL_SAMPLE_MAIN));
    cl_int status;
    program = clCreateProgramWithBinary(ctx, 1, &device, &bitcode.size,
                                        (const unsigned char *[]){bitcode.bytes}, NULL, &status);
    if (status == CL_SUCCESS)
        status = clBuildProgram(program, 1, &device, "-x spir -spir-std=1.2", NULL, NULL);
    if (status != CL_SUCCESS)
        ocl_skip_for_machine("the driver does not take this Clang's bitcode: %s",
                             ocl_error_name(status));
    ocl_check_sample("results", program, 8);
}

OCL_SIMPLE_CASE(compiler_spir, "Runs a program from SPIR bitcode.")

OCL_CLAUSE("SPIR Compilation Options")
OCL_COVERS("cl_khr_spir")
