#include "program_forms.h"

#include "owned.h"
#include "steps.h"
#include "translation.h"
#include "utests/utest_helper.h"

enum ocl_form forms_current(void)
{
    const struct worker_attempt *attempt = steps_attempt();
    return attempt->variant->via ? attempt->variant->via : attempt->via;
}

void ocl_require_source_form(void)
{
    if (forms_current() != OCL_VIA_SOURCE)
        ocl_skip("tests what only a program that is built straight from source has");
}

static struct build build_plainly(const char *options)
{
    return (struct build){"clBuildProgram",
                          .status = clBuildProgram(program, 1, &device, options, NULL, NULL)};
}

cl_program(ocl_reloaded)(cl_program original)
{
    size_t size = 0;
    OCL_CALL(clGetProgramInfo, original, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    if (!size)
        ocl_fail("CL_PROGRAM_BINARY_SIZES is 0 for a program that was built");
    unsigned char *binary = ocl_alloc(size);
    OCL_CALL(clGetProgramInfo, original, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL);
    OCL_CALL(clReleaseProgram, original);

    cl_int binary_status = CL_INVALID_BINARY;
    cl_program loaded;
    OCL_CALL2(clCreateProgramWithBinary, loaded, ctx, 1, &device, &size,
              (const unsigned char *[]){binary}, &binary_status);
    if (binary_status != CL_SUCCESS)
        ocl_fail_call("clCreateProgramWithBinary, for the binary,", binary_status);
    memset(binary, OCL_POISON, size);
    ocl_free(binary);
    return loaded;
}

static struct build build_through_binary(const char *options)
{
    const struct build first = build_plainly(options);
    if (first.status != CL_SUCCESS)
        return first;
    program = ocl_reloaded(program);
    return build_plainly(options);
}

static struct build compile_and_link(const char *options)
{
    ocl_require_linker();
    cl_program object = program;
    cl_int status = clCompileProgram(object, 1, &device, options, 0, NULL, NULL, NULL, NULL);
    if (status != CL_SUCCESS)
        return (struct build){"clCompileProgram", .status = status};
    cl_program linked = clLinkProgram(ctx, 1, &device, NULL, 1, &object, NULL, NULL, &status);
    if (linked) {
        program = linked;
        OCL_CALL(clReleaseProgram, object);
    }
    return (struct build){"clLinkProgram", .status = status};
}

static struct build build_in_form(const char *options)
{
    switch (forms_current()) {
    case OCL_VIA_BINARY:
        return build_through_binary(options);
    case OCL_VIA_LINKED:
        return compile_and_link(options);
    case OCL_VIA_UNOPTIMIZED:
        return build_plainly(ocl_format("%s -cl-opt-disable", options ? options : ""));
    default:
        return build_plainly(options);
    }
}

cl_program(ocl_program_from_spirv)(struct ocl_module module)
{
    ocl_require_spirv();
    ocl_require_compiler();
    cl_program made;
    if (ocl_has_version(2, 1))
        OCL_CALL2(clCreateProgramWithIL, made, ctx, module.bytes, module.size);
    else
        OCL_CALL2(OCL_EXTENSION_FUNCTION("cl_khr_il_program", clCreateProgramWithILKHR), made, ctx,
                  module.bytes, module.size);
    return owned_serial(made) ? made : ocl_own_program(made);
}

struct build forms_build_module(struct ocl_module module, const char *options)
{
    program = ocl_program_from_spirv(module);
    return build_in_form(options);
}

struct build forms_build_source(const char *source, const char *options)
{
    ocl_require_compiler();
    if (forms_current() == OCL_VIA_SPIRV) {
        const struct product made = translation_from_source(source, options);
        return made.failure ? (struct build){.tool_failure = made.failure}
                            : forms_build_module(made.module, options);
    }
    OCL_CALL2(clCreateProgramWithSource, program, ctx, 1, &source, NULL);
    return build_in_form(options);
}
