/* Loading SPIR-V, asking about it, and linking it. */
#include "utests/lib/building.h"
#include "utests/lib/spirv_module.h"

#define TAKES_INTEGER                                                                              \
    "%signature = OpTypeFunction %u32 %u32; %callee = OpFunction %u32 None %signature; %n = "      \
    "OpFunctionParameter %u32;"

static const char import[] =
    "OpDecorate %callee LinkageAttributes \"triple\" Import;" TAKES_INTEGER "OpFunctionEnd";
static const char definition[] = TAKES_INTEGER
    "%top = OpLabel; %product = OpIMul %u32 %n %u32_3; OpReturnValue %product; OpFunctionEnd";
static const char exported[] = "OpDecorate %callee LinkageAttributes \"triple\" Export";

/* With a kernel, the module has the `probe` of building.h, which stores triple(14). */
static struct ocl_module module_of(int minor, const char *linkage, const char *callee,
                                   bool has_kernel)
{
    struct ocl_spirv module = {.minor = minor};
    ocl_spirv_add(&module, "%s; %s", linkage, callee);
    if (has_kernel) {
        ocl_spirv_begin_kernel(&module, "probe", "%global_u32 %out");
        ocl_spirv_add(&module, "%s", "%r = OpFunctionCall %u32 %callee %u32_14; OpStore %out %r");
        ocl_spirv_end_kernel(&module);
    }
    return ocl_spirv_finish(&module);
}

/* -1 if the device need not take SPIR-V. */
static int newest_required_minor(void)
{
    if (ocl_has_version(3, 1))
        return 4;
    if (ocl_has_version(2, 1) && !ocl_has_version(3, 0))
        return ocl_has_version(2, 2) ? 2 : 0;
    return ocl_has_extension("cl_khr_il_program") ? 0 : -1;
}

/* The driver must have its own copy of the module. */
static void version(void)
{
    const int minor = (int)ocl_axis_value("minor");
    if (minor <= newest_required_minor() && ocl_has_compiler() && !ocl_has_spirv_version(minor))
        OCL_FAIL("CL_DEVICE_IL_VERSION is '%s', and must list SPIR-V_1.%d",
                 ocl_device_text(CL_DEVICE_IL_VERSION), minor);
    const struct ocl_module module = module_of(minor, "", definition, true);
    cl_program loaded = ocl_program_from_spirv(module);
    memset((void *)module.bytes, OCL_POISON, module.size);
    ocl_check_probe("results", ocl_built(loaded, NULL), 42);
}

static void extension_function(void)
{
    const struct ocl_module module = module_of(0, "", definition, true);
    OCL_CALL2(OCL_EXTENSION_FUNCTION("cl_khr_il_program", clCreateProgramWithILKHR), program, ctx,
              module.bytes, module.size);
    ocl_check_probe("results", ocl_built(ocl_own_program(program), NULL), 42);
}

static void program_il(void)
{
    const struct ocl_module module = module_of(0, "", definition, true);
    cl_program loaded = ocl_built(ocl_program_from_spirv(module), NULL);
    size_t size = 0;
    OCL_CALL(clGetProgramInfo, loaded, CL_PROGRAM_IL, 0, NULL, &size);
    OCL_ASSERT_EQUAL(size, module.size);
    void *answer = ocl_alloc_zeroed(size);
    OCL_CALL(clGetProgramInfo, loaded, CL_PROGRAM_IL, size, answer, NULL);
    OCL_ASSERT_BYTES(answer, module.bytes, size);
}

static void saved_binary(void)
{
    cl_program built = ocl_built(ocl_program_from_spirv(module_of(0, "", definition, true)), NULL);
    ocl_check_probe("results", ocl_built(ocl_reloaded(built), NULL), 42);
}

static cl_program object_of(const char *linkage, const char *callee, bool has_kernel)
{
    cl_program object = ocl_program_from_spirv(module_of(0, linkage, callee, has_kernel));
    ocl_require_linker();
    const cl_int status = clCompileProgram(object, 1, &device, NULL, 0, NULL, NULL, NULL, NULL);
    ocl_assert_built("clCompileProgram", status, object);
    return object;
}

static void check_link(cl_program caller, cl_program callee)
{
    ocl_check_probe("results", ocl_linked((cl_program[]){caller, callee}, 2, NULL), 42);
}

static void link_modules(void)
{
    check_link(object_of("", import, true), object_of(exported, definition, false));
}

static void link_library(void)
{
    cl_program callee = object_of(exported, definition, false);
    check_link(object_of("", import, true), ocl_linked(&callee, 1, "-create-library"));
}

static void link_to_source(void)
{
    cl_program caller = object_of("", import, true);
    check_link(caller, ocl_compiled("uint triple(uint n) { return 3 * n; }", NULL));
}

static void link_from_source(void)
{
    cl_program callee = object_of(exported, definition, false);
    check_link(ocl_compiled(ocl_probe_source("uint triple(uint n);", "triple(14)"), NULL), callee);
}

static void link_once(void)
{
    static const char once[] = "OpExtension \"SPV_KHR_linkonce_odr\"; OpDecorate %callee "
                               "LinkageAttributes \"triple\" LinkOnceODR";
    ocl_require_extension("cl_khr_spirv_linkonce_odr");
    check_link(object_of(once, definition, true), object_of(once, definition, false));
}

static const void *answer_to(cl_device_info query, size_t *size)
{
    OCL_CALL(clGetDeviceInfo, device, query, 0, NULL, size);
    void *answer = ocl_alloc_zeroed(*size + 1);
    OCL_CALL(clGetDeviceInfo, device, query, *size, answer, NULL);
    return answer;
}

static void check_listed(cl_device_info query, const char *name, const char *check)
{
    size_t size;
    const char *const *names = answer_to(query, &size);
    bool found = false;
    for (size_t i = 0; i < size / sizeof *names; i++)
        found |= strcmp(names[i], name) == 0;
    OCL_CHECK("%s", check)
        OCL_ASSERTM(found, ocl_format("the device does not list %s", name));
}

static void queries(void)
{
    enum { INSTRUCTION_SETS = 0x12B9, EXTENSIONS, CAPABILITIES }; /* old headers lack them */
    if (!ocl_has_version(3, 1))
        ocl_require_extension("cl_khr_spirv_queries");
    ocl_require_spirv();
    check_listed(INSTRUCTION_SETS, "OpenCL.std", "OpenCL_std");
    if (ocl_has_extension("cl_khr_spirv_linkonce_odr"))
        check_listed(EXTENSIONS, "SPV_KHR_linkonce_odr", "linkonce_odr");
    const struct {
        const char *name;
        cl_uint token;
        bool is_required;
    } capabilities[] = {{"Addresses", 4, true},
                        {"Linkage", 5, true},
                        {"Kernel", 6, true},
                        {"Vector16", 7, true},
                        {"Float16Buffer", 8, true},
                        {"Float64", 10, ocl_has_fp64()},
                        {"Int64", 11, ocl_has_int64()},
                        {"ImageBasic", 13, ocl_has_images()},
                        {"Int16", 22, true},
                        {"Int8", 39, true}};
    size_t size;
    const cl_uint *listed = answer_to(CAPABILITIES, &size);
    for (size_t i = 0; i < OCL_COUNT(capabilities); i++) {
        bool found = false;
        for (size_t at = 0; at < size / sizeof *listed; at++)
            found |= listed[at] == capabilities[i].token;
        if (capabilities[i].is_required)
            OCL_CHECK("%s", capabilities[i].name)
                OCL_ASSERTM(found, "the device does not list this required capability");
    }
}

OCL_NAMED_CASE(programs, "spirv_program", NULL,
               "Loads SPIR-V of each version, asks about it, and links it.")
{
    OCL_AXIS_NUMBERS(minor, 0, 1, 2, 3, 4, 5, 6)
        OCL_UTEST("version_1_{minor}", .run = version, .covers = ocl_format("SPIR-V_1.%ld", minor));
    OCL_UTEST("extension_function", .run = extension_function, .covers = "cl_khr_il_program");
    OCL_UTEST("program_il", .run = program_il);
    OCL_UTEST("saved_binary", .run = saved_binary);
    OCL_UTEST("queries", .run = queries, .covers = "cl_khr_spirv_queries");
    OCL_UTEST("link_modules", .run = link_modules);
    OCL_UTEST("link_library", .run = link_library);
    OCL_UTEST("link_to_source", .run = link_to_source);
    OCL_UTEST("link_from_source", .run = link_from_source);
    OCL_UTEST("link_once", .run = link_once, .covers = "cl_khr_spirv_linkonce_odr");
}

OCL_CLAUSE("Creating Program Objects; Separate Compilation and Linking of Programs")
