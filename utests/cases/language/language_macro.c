/* Each version of OpenCL C that the device lists must define the macros of what the device lists,
 * and no others. Any other version must be refused. */
#include "utests/lib/building.h"

static const struct version {
    const char *name, *covers;
    int major, minor;
} versions[] = {
    {"1_1", NULL, 1, 1},           {"1_2", NULL, 1, 2},           {"2_0", "OpenCL_C_2.0", 2, 0},
    {"3_0", "OpenCL_C_3.0", 3, 0}, {"3_1", "OpenCL_C_3.1", 3, 1},
};

/* The extensions that change the language. The later ones need not be defined for OpenCL C 1.x. */
static const char first_extensions[] =
    "cl_khr_3d_image_writes cl_khr_byte_addressable_store cl_khr_fp16 cl_khr_fp64 "
    "cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "
    "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics "
    "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics";
static const char later_extensions[] =
    "cl_ext_float_atomics cl_khr_async_work_group_copy_fence cl_khr_depth_images "
    "cl_khr_device_enqueue_local_arg_types cl_khr_extended_async_copies cl_khr_extended_bit_ops "
    "cl_khr_gl_msaa_sharing cl_khr_integer_dot_product cl_khr_kernel_clock cl_khr_mipmap_image "
    "cl_khr_mipmap_image_writes cl_khr_srgb_image_writes cl_khr_subgroup_ballot "
    "cl_khr_subgroup_clustered_reduce cl_khr_subgroup_extended_types "
    "cl_khr_subgroup_non_uniform_arithmetic cl_khr_subgroup_non_uniform_vote "
    "cl_khr_subgroup_rotate cl_khr_subgroup_shuffle cl_khr_subgroup_shuffle_relative "
    "cl_khr_subgroups cl_khr_work_group_uniform_arithmetic";

/* What follows __opencl_c_. */
static const char features[] =
    "3d_image_writes atomic_order_acq_rel atomic_order_seq_cst atomic_scope_all_devices "
    "atomic_scope_device device_enqueue fp64 generic_address_space images int64 pipes "
    "program_scope_global_variables read_write_images subgroups work_group_collective_functions "
    "integer_dot_product_input_4x8bit integer_dot_product_input_4x8bit_packed "
    "kernel_clock_scope_device kernel_clock_scope_sub_group kernel_clock_scope_work_group "
    "ext_fp16_global_atomic_load_store ext_fp16_local_atomic_load_store "
    "ext_fp16_global_atomic_add ext_fp16_local_atomic_add "
    "ext_fp32_global_atomic_add ext_fp32_local_atomic_add "
    "ext_fp64_global_atomic_add ext_fp64_local_atomic_add "
    "ext_fp16_global_atomic_min_max ext_fp16_local_atomic_min_max "
    "ext_fp32_global_atomic_min_max ext_fp32_local_atomic_min_max "
    "ext_fp64_global_atomic_min_max ext_fp64_local_atomic_min_max "
    "ext_image_unorm_int_2_101010 ext_image_unsigned_10x6_12x4_14x2";

/* Beside these, a macro may be expected to have one value. */
enum { UNDEFINED = -1, DEFINED = -2, MAX_MACROS = 128 };

struct macros {
    size_t count;
    struct macro {
        const char *name;
        cl_int expected;
    } list[MAX_MACROS];
};

static void expect(struct macros *macros, const char *name, cl_int expected)
{
    OCL_ASSERT(macros->count < MAX_MACROS);
    macros->list[macros->count++] = (struct macro){name, expected};
}

#define FOR_EACH_WORD(word, words)                                                                 \
    for (char *rest, *word = strtok_r(ocl_format("%s", words), " ", &rest); word;                  \
         word = strtok_r(NULL, " ", &rest))

static cl_int number_of(const struct version *version)
{
    return 100 * version->major + 10 * version->minor;
}

static void list_macros(struct macros *macros, const struct version *version)
{
    if (number_of(version) >= 120)
        expect(macros, "__OPENCL_C_VERSION__", number_of(version));
    expect(macros, "CL_VERSION_1_0", 100);
    for (const struct version *older = versions; older <= version; older++)
        expect(macros, ocl_format("CL_VERSION_%s", older->name), number_of(older));
    expect(macros, "__IMAGE_SUPPORT__", ocl_has_images() ? 1 : UNDEFINED);
    FOR_EACH_WORD(name, first_extensions)
    expect(macros, name, ocl_has_extension(name) ? DEFINED : UNDEFINED);
    if (version->major < 2)
        return;
    FOR_EACH_WORD(name, later_extensions)
    expect(macros, name, ocl_has_extension(name) ? DEFINED : UNDEFINED);
    if (version->major < 3)
        return;
    FOR_EACH_WORD(name, features)
    {
        const char *feature = ocl_format("__opencl_c_%s", name);
        expect(macros, feature, ocl_has_feature(feature) ? 1 : UNDEFINED);
    }
}

static const cl_int *read_macros(const struct macros *macros, const char *option)
{
    struct ocl_text source = {0};

    ocl_append(&source, "kernel void language_macro(global int *values)\n{\n");
    for (size_t i = 0; i < macros->count; i++) {
        const struct macro *macro = &macros->list[i];
        /* An extension's macro may be defined as nothing. */
        const bool has_value = macro->expected >= 0;
        ocl_append(&source, "#ifdef %s\nvalues[%zu] = %s;\n#else\nvalues[%zu] = 0;\n#endif\n",
                   macro->name, i, has_value ? macro->name : "1", i);
    }
    ocl_append(&source, "}\n");
    OCL_CREATE_KERNEL_FROM_SOURCE(source.chars, "language_macro", option);
    buf[0] = ocl_output_buffer(macros->count * sizeof(cl_int));
    OCL_ARGS(buf[0]);
    globals[0] = 1;
    OCL_NDRANGE(1);
    return ocl_read(buf[0]);
}

static void check_macros(const struct version *version, const char *option)
{
    struct macros macros = {0};

    list_macros(&macros, version);
    const cl_int *values = read_macros(&macros, option);
    for (size_t i = 0; i < macros.count; i++) {
        const struct macro *macro = &macros.list[i];
        const cl_int right = macro->expected >= 0 ? macro->expected : macro->expected == DEFINED;
        struct ocl_tally tally = {0};

        if (values[i] != right) {
            ocl_give_range(&tally, &values[i], sizeof right, right, right);
            ocl_tally_wrong(&tally, "with %s, %s is %s", option, macro->name,
                            !right       ? "defined, but the device does not list it"
                            : !values[i] ? "not defined"
                                         : ocl_format("%d and should be %d", values[i], right));
        }
        OCL_CHECK_TALLY(&tally, 1, "%s", macro->name);
    }
}

static void check_refusal(const char *option)
{
    const char *source = ocl_probe_source("", "1");
    const char *message = ocl_format("%s works, but the device does not list that version", option);

    OCL_CHECK("build_refused") {
        const cl_int status =
            clBuildProgram(ocl_program_from_source(source), 1, &device, option, NULL, NULL);
        if (status == CL_SUCCESS)
            ocl_give_status("clBuildProgram", status, CL_BUILD_PROGRAM_FAILURE,
                            CL_INVALID_BUILD_OPTIONS);
        OCL_ASSERTM(status != CL_SUCCESS, message);
    }
    OCL_CHECK("compile_refused") {
        ocl_require_linker();
        const cl_int status = clCompileProgram(ocl_program_from_source(source), 1, &device, option,
                                               0, NULL, NULL, NULL, NULL);
        if (status == CL_SUCCESS)
            ocl_give_status("clCompileProgram", status, CL_COMPILE_PROGRAM_FAILURE,
                            CL_INVALID_COMPILER_OPTIONS);
        OCL_ASSERTM(status != CL_SUCCESS, message);
    }
}

static void language_macro(void)
{
    const struct version *version = ocl_axis_row("version");
    const char *option = ocl_format("-cl-std=CL%d.%d", version->major, version->minor);

    ocl_require_compiler();
    if (ocl_has_language(version->major, version->minor))
        check_macros(version, option);
    else
        check_refusal(option);
}

OCL_CASE(language_macro, "Each -cl-std defines the macros of what the device lists, or is refused.")
{
    OCL_AXIS(version, versions)
        OCL_UTEST("{version}", .covers = version->covers);
}

OCL_CLAUSE("OpenCL C, Features; OpenCL C, Preprocessor Directives for Optional Extensions; Options "
           "Controlling the OpenCL C Version")
