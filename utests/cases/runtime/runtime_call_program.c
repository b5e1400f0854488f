/* The entry points of programs. */
#include "utests/lib/building.h"
#include "utests/lib/misuse_arguments.h"
#include "utests/lib/query.h"

static const char valid[] = "kernel void k(void) {}";

static cl_program program_in(cl_context context)
{
    cl_program made;
    OCL_CALL2(clCreateProgramWithSource, made, context, 1, (const char *[]){valid}, NULL);
    return made;
}

static cl_program unbuilt(void)
{
    return OCL_A_PROGRAM(program_in(ctx));
}

/* With a length, the string has no null at its end. */
static void create_from_source(void)
{
    OCL_EACH_MISUSE()
    {
        const bool counted = !ocl_misuse("without_lengths", CL_SUCCESS);
        const char *last = ocl_guarded_copy(valid, strlen(valid) + !counted);
        const char **strings =
            OCL_GUARDED(const char *, ocl_guarded_text(""), OCL_NEEDED_VALUE("string", last));
        cl_program made = OCL_TRY_CREATOR(clCreateProgramWithSource, OCL_THE_CONTEXT,
                                          OCL_WRONG("no_strings", CL_INVALID_VALUE, 2, 0),
                                          OCL_NEEDED_VALUE("strings", strings),
                                          counted ? OCL_SIZES(0, strlen(valid)) : NULL);
        if (made)
            ocl_assert_text_answer(OCL_OF(PROGRAM, made), CL_PROGRAM_SOURCE, valid);
    }
}

/* The two arguments of a list of devices that must be given. */
#define THE_DEVICES                                                                                \
    OCL_WRONG("no_devices", CL_INVALID_VALUE, 1, 0), OCL_NEEDED_VALUE("devices", one_device())

static const cl_device_id *one_device(void)
{
    return OCL_GUARDED(cl_device_id, OCL_THE_DEVICE);
}

static void create_from_binary(void)
{
    size_t size;
    const void *saved = ocl_binary_of(ocl_build(valid, NULL), &size);
    OCL_EACH_MISUSE()
    {
        const unsigned char *binary = ocl_guarded_copy(saved, size);
        cl_int *status = OCL_GUARDED(cl_int, 1), expected = CL_SUCCESS;
        size_t length = size;
        if (ocl_misuse("null_binary", CL_INVALID_VALUE))
            binary = NULL;
        if (ocl_misuse("empty_binary", CL_INVALID_VALUE))
            length = 0;
        if (ocl_misuse("one_byte", CL_INVALID_BINARY))
            length = 1;
        if (!binary || !length)
            expected = CL_INVALID_VALUE;
        if (ocl_misuse("no_binary_at_all", CL_INVALID_BINARY) || length == 1) {
            binary = ocl_guarded(length);
            expected = CL_INVALID_BINARY;
        }
        if (ocl_misuse("without_status", CL_SUCCESS))
            status = NULL;
        const bool made = OCL_TRY_CREATOR(
            clCreateProgramWithBinary,
            OCL_NEEDED("context", CL_INVALID_CONTEXT, ocl_context_of_device()), THE_DEVICES,
            OCL_NEEDED_VALUE("lengths", OCL_SIZES(length)),
            OCL_NEEDED_VALUE("binaries", OCL_GUARDED(const unsigned char *, binary)), status);
        if (status && (made || expected != CL_SUCCESS)) {
            if (*status != expected)
                ocl_give_range(NULL, status, sizeof *status, expected, expected);
            OCL_ASSERT_EQUAL(*status, expected);
        }
    }
}

static bool due_without_il(void)
{
    const bool lacks = !*ocl_device_text(CL_DEVICE_IL_VERSION);
    ocl_due(lacks ? CL_INVALID_OPERATION : CL_SUCCESS);
    return lacks;
}

static void create_from_il(void)
{
    size_t size;
    const void *module = ocl_sample_module(&size);
    OCL_EACH_MISUSE()
    {
        if (!due_without_il())
            ocl_require_spirv();
        const size_t length = OCL_NUMBER(CL_INVALID_VALUE, size, {"length_0", 0}, {"length_3", 3});
        const void *given = OCL_WRONG("no_module_at_all", CL_INVALID_VALUE,
                                      ocl_guarded_copy(module, length), ocl_guarded(length));
        OCL_TRY_CREATOR(clCreateProgramWithIL, OCL_THE_CONTEXT, OCL_NEEDED_VALUE("module", given),
                        length);
    }
}

static void set_constant(void)
{
    size_t size;
    const void *module = ocl_sample_module(&size);
    ocl_require_compiler();
    OCL_EACH_MISUSE()
    {
        cl_program made = program_in(ctx);
        if (due_without_il()) {
            ocl_due(CL_INVALID_PROGRAM);
        } else if (!ocl_misuse("from_source", CL_INVALID_PROGRAM)) {
            ocl_require_spirv();
            OCL_CALL2(clCreateProgramWithIL, made, ctx, module, size);
        }
        OCL_TRY(clSetProgramSpecializationConstant, OCL_A_PROGRAM(made),
                OCL_WRONG("unknown_id", CL_INVALID_SPEC_ID, OCL_SAMPLE_CONSTANT, 999),
                OCL_NUMBER(CL_INVALID_VALUE, 4, {"size_0", 0}, {"size_2", 2}),
                OCL_NEEDED_VALUE("value", OCL_GUARDED(cl_uint, 5)));
    }
}

/* A device without built-in kernels has no legal name. */
static const char *built_in_name(void)
{
    const char *names = ocl_device_text(CL_DEVICE_BUILT_IN_KERNELS);
    if (!*names)
        ocl_due(CL_INVALID_VALUE);
    if (ocl_misuse("unknown_name", CL_INVALID_VALUE) || !*names)
        names = "no_such_kernel";
    return OCL_NEEDED_VALUE("names",
                            ocl_guarded_text(ocl_format("%.*s", (int)strcspn(names, ";"), names)));
}

static void CL_CALLBACK ignore(cl_program of, void *data)
{
    (void)of, (void)data;
}

/* Only an OpenCL 2.2 device has to take the callback. */
static cl_program program_with_destructors(void)
{
    if (ocl_has_version(3, 0))
        ocl_tolerate(CL_INVALID_OPERATION);
    return unbuilt();
}

/* The arguments that building, compiling and linking share. */
#define SOME_DEVICES                                                                               \
    OCL_ALSO("without_devices", OCL_WRONG("no_devices", CL_INVALID_VALUE, 1, 0), 0),               \
        OCL_ALSO("without_devices", OCL_NEEDED_VALUE("devices", one_device()), NULL)
#define THE_NOTIFIER NULL, OCL_WRONG("data_without_callback", CL_INVALID_VALUE, NULL, &platform)

static const char *options(cl_int error)
{
    if (ocl_misuse("unknown_option", error))
        return ocl_guarded_text("-no-such-thing");
    if (ocl_misuse("unknown_cl_option", error))
        return ocl_guarded_text("-cl-no-such-thing");
    if (error == CL_INVALID_COMPILER_OPTIONS && ocl_misuse("library_option", error))
        return ocl_guarded_text("-create-library");
    if (error == CL_INVALID_COMPILER_OPTIONS && ocl_misuse("link_option", error))
        return ocl_guarded_text("-enable-link-options");
    return OCL_ALSO("without_devices", ocl_guarded_text(""), NULL);
}

/* What clBuildProgram and clCompileProgram take. */
static cl_program buildable(void)
{
    if (!ocl_has_compiler()) {
        ocl_due(CL_COMPILER_NOT_AVAILABLE);
        return unbuilt();
    }
    if (ocl_misuse("with_kernel", CL_INVALID_OPERATION)) {
        ocl_build_afresh(valid, NULL);
        ocl_kernel("k");
        return program;
    }
    if (ocl_has_linker() && ocl_misuse("linked", CL_INVALID_OPERATION))
        return ocl_linked((cl_program[]){ocl_compiled(valid, NULL)}, 1, NULL);
    return OCL_A_PROGRAM(program_in(ocl_context_of_device()));
}

static cl_context context_of(cl_program made)
{
    return *(cl_context *)ocl_answer_of_size(OCL_OF(PROGRAM, made), CL_PROGRAM_CONTEXT, sizeof ctx);
}

/* The error for a program of another context is new in OpenCL 3.1. */
static bool is_foreign(const char *name)
{
    if (!ocl_platform_has_version(3, 1) || !ocl_misuse(name, CL_INVALID_CONTEXT))
        return false;
    ocl_premise_platform_version(3, 1);
    return true;
}

static void compile(void)
{
    OCL_EACH_MISUSE()
    {
        cl_program compiled = buildable();
        cl_context home = compiled ? context_of(compiled) : ctx;
        cl_program header = program_in(is_foreign("foreign_header") ? ocl_foreign_context() : home);
        if (ocl_has_compiler() && ocl_misuse("from_binary", CL_INVALID_OPERATION))
            compiled = ocl_reloaded(ocl_compiled(valid, NULL));
        const char *name = ocl_guarded_text("unused.h");
        OCL_TRY(clCompileProgram, compiled, SOME_DEVICES, options(CL_INVALID_COMPILER_OPTIONS),
                OCL_WRONG("no_headers", CL_INVALID_VALUE, 1, 0),
                OCL_NEEDED_VALUE("headers", OCL_GUARDED(cl_program, header)),
                OCL_NEEDED_VALUE("header_names", OCL_GUARDED(const char *, name)), THE_NOTIFIER);
    }
}

static void link_objects(void)
{
    cl_program object = ocl_compiled(valid, NULL), function = ocl_compiled("void f(void) {}", NULL);
    OCL_EACH_MISUSE()
    {
        cl_program second = OCL_WRONG("not_compiled", CL_INVALID_OPERATION, OCL_A_PROGRAM(function),
                                      program_in(ctx));
        const char *given = OCL_WRONG("link_options_without_library", CL_INVALID_LINKER_OPTIONS,
                                      options(CL_INVALID_LINKER_OPTIONS), "-enable-link-options");
        OCL_TRY_CREATOR(
            clLinkProgram, is_foreign("foreign_programs") ? ocl_foreign_context() : OCL_THE_CONTEXT,
            SOME_DEVICES, given, OCL_WRONG("no_programs", CL_INVALID_VALUE, 2, 0),
            OCL_NEEDED_VALUE("programs", OCL_GUARDED(cl_program, object, second)), THE_NOTIFIER);
    }
}

/* Kernels that exist go on working, and the next build loads the compiler again. */
static void unload_compiler(bool of_platform)
{
    cl_program before = ocl_build_afresh(ocl_probe_source("", "1"), NULL);
    OCL_CHECK("legal") {
        const cl_int status = of_platform ? clUnloadPlatformCompiler(platform) : clUnloadCompiler();
        OCL_ASSERT_EQUAL(status, CL_SUCCESS);
        ocl_check_probe("earlier", before, 1);
        ocl_check_probe("later", ocl_build_afresh(ocl_probe_source("", "2"), NULL), 2);
    }
}

static void runtime_call_program(void)
{
    ocl_errors_of_clause("Creating Program Objects");
    OCL_VARIANT("clCreateProgramWithSource", create_from_source());
    OCL_VARIANT("clCreateProgramWithBinary", create_from_binary());
    ocl_next_variant_since(2, 1);
    OCL_VARIANT("clCreateProgramWithIL", create_from_il());
    OCL_CREATOR_VARIANT(clCreateProgramWithBuiltInKernels,
                        OCL_NEEDED("context", CL_INVALID_CONTEXT, ocl_context_of_device()),
                        THE_DEVICES, built_in_name());
    ocl_errors_of_clause("Retaining and Releasing Program Objects");
    OCL_COUNTING_VARIANTS(Program, CL_INVALID_PROGRAM, program_in(ctx));
    ocl_next_variant_since(2, 2);
    OCL_CALL_VARIANT(clSetProgramReleaseCallback, program_with_destructors(),
                     OCL_NEEDED_VALUE("callback", ignore), NULL);
    ocl_errors_of_clause("Setting SPIR-V Specialization Constants");
    ocl_next_variant_since(2, 2);
    OCL_VARIANT("clSetProgramSpecializationConstant", set_constant());
    ocl_errors_of_clause("Building Program Executables");
    OCL_CALL_VARIANT(clBuildProgram, buildable(), SOME_DEVICES, options(CL_INVALID_BUILD_OPTIONS),
                     THE_NOTIFIER);
    ocl_errors_of_clause("Separate Compilation and Linking of Programs");
    OCL_VARIANT("clCompileProgram", compile());
    OCL_VARIANT("clLinkProgram", link_objects());
    OCL_VARIANT("clUnloadPlatformCompiler", unload_compiler(true));
    OCL_VARIANT("clUnloadCompiler", unload_compiler(false));
    ocl_errors_of_clause("Program Object Queries");
    OCL_CALL_VARIANT(clGetProgramInfo, unbuilt(),
                     OCL_THE_QUESTION(CL_PROGRAM_NUM_DEVICES, cl_uint));
    OCL_CALL_VARIANT(clGetProgramBuildInfo, OCL_A_PROGRAM(program_in(ocl_context_of_device())),
                     OCL_THE_DEVICE, OCL_THE_QUESTION(CL_PROGRAM_BUILD_STATUS, cl_build_status));
}

OCL_LIST_CASE(runtime_call_program, "Makes each call on programs, rightly and wrongly.")

OCL_CLAUSE("Program Objects")
