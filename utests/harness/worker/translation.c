#include "translation.h"

#include "text.h"
#include "utests/api/spirv_translation.h"
#include "utests/utest_helper.h"

/* LLVM 14 knows neither the newer sub-group extensions nor their SPIR-V. */
enum { OLDEST_LLVM = 15, NEWEST_LLVM = 40 };
/* From SPIR-V 1.4 on, an entry point must list the constant tables that it uses. The translator
 * leaves some out (seen in 15 and 19), and those kernels would be skipped as invalid. */
enum { NEWEST_MINOR = 3 };

/* The environment specification's "OpenCL Extensions", and Intel's own. */
static const struct {
    const char *opencl, *spirv;
} extensions[] = {
    {"cl_khr_spirv_no_integer_wrap_decoration", "SPV_KHR_no_integer_wrap_decoration"},
    {"cl_khr_spirv_linkonce_odr", "SPV_KHR_linkonce_odr"},
    {"cl_khr_extended_bit_ops", "SPV_KHR_bit_instructions"},
    {"cl_khr_integer_dot_product", "SPV_KHR_integer_dot_product"},
    {"cl_khr_expect_assume", "SPV_KHR_expect_assume"},
    {"cl_khr_subgroup_rotate", "SPV_KHR_subgroup_rotate"},
    {"cl_ext_float_atomics", "SPV_EXT_shader_atomic_float_add"},
    {"cl_ext_float_atomics", "SPV_EXT_shader_atomic_float_min_max"},
    {"cl_intel_spirv_subgroups", "SPV_INTEL_subgroups"},
};

static struct product text_as_input(const char *text)
{
    return (struct product){.module = {text, strlen(text)}};
}

static void require_spirv_tools(void)
{
    if (!tools_have("spirv-as") || !tools_have("spirv-val"))
        ocl_skip_for_machine("needs spirv-as and spirv-val; install spirv-tools");
}

static struct product validated(struct product made)
{
    const uint32_t *header = made.module.bytes;
    const unsigned minor = made.module.size >= 2 * sizeof *header ? header[1] >> 8 & 0xff : 0;
    const char *const command[] = {"spirv-val", "--target-env", ocl_format("spv1.%u", minor), "-",
                                   NULL};
    made.failure = tools_run(command, made, NULL).failure;
    return made;
}

struct ocl_module(ocl_assemble_spirv)(const char *assembly, int minor)
{
    require_spirv_tools();
    const char *const command[] = {
        "spirv-as", "--target-env", ocl_format("spv1.%d", minor), "-o", "-", "-", NULL};
    const struct product made = validated(tools_run(command, text_as_input(assembly), NULL));
    if (made.failure)
        ocl_skip_for_machine("%s", made.failure);
    return made.module;
}

/* The translator reads the bitcode of its own LLVM, so both names must end alike. */
static const char *llvm_suffix(void)
{
    for (int version = NEWEST_LLVM; version >= OLDEST_LLVM; version--)
        if (tools_have(ocl_format("llvm-spirv-%d", version)) &&
            tools_have(ocl_format("clang-%d", version)))
            return ocl_format("-%d", version);
    if (!tools_have("llvm-spirv") || !tools_have("clang"))
        ocl_skip_for_machine("needs Clang and the SPIR-V translator of one LLVM version; install, "
                             "for example, clang-15 and llvm-spirv-15");
    return "";
}

/* Clang's switches for the device's extensions and features. */
static const char *offered_names(void)
{
    struct ocl_text names = {0};
    ocl_append(&names, "-cl-ext=-all");
    char *listed = ocl_format("%s", ocl_device_text(CL_DEVICE_EXTENSIONS)), *rest;
    for (const char *name; (name = strtok_r(listed, " ", &rest)); listed = NULL)
        ocl_append(&names, ",+%s", name);
    if (!ocl_has_version(3, 0))
        return names.chars;
    size_t size = 0;
    OCL_CALL(clGetDeviceInfo, device, CL_DEVICE_OPENCL_C_FEATURES, 0, NULL, &size);
    cl_name_version *features = ocl_alloc_zeroed(size + 1);
    OCL_CALL(clGetDeviceInfo, device, CL_DEVICE_OPENCL_C_FEATURES, size, features, NULL);
    for (size_t i = 0; i < size / sizeof *features; i++)
        ocl_append(&names, ",+%.*s", (int)sizeof features->name, features[i].name);
    return names.chars;
}

/* Clang's header defines some of these macros for any SPIR target, and others never. */
static const char *with_device_macros(const char *source, const char *options)
{
    const bool has_features = strstr(options, "-cl-std=CL3");
    struct ocl_text text = {0};
    char *words = ocl_format("%s", source), *rest;
    for (const char *word; (word = strtok_r(words, " \t\n()!&|,:", &rest)); words = NULL) {
        const bool is_feature = has_features && text_starts_with(word, "__opencl_c_");
        const bool is_extension = text_starts_with(word, "cl_khr_") ||
                                  text_starts_with(word, "cl_ext_") ||
                                  text_starts_with(word, "cl_intel_");
        if ((!is_feature && !is_extension) || word[strspn(word, NAME_CHARACTERS)])
            continue;
        ocl_append(&text, "#undef %s\n", word);
        if (is_feature ? ocl_has_feature(word) : ocl_has_extension(word))
            ocl_append(&text, "#define %s 1\n", word);
    }
    const char *version = ocl_device_text(CL_DEVICE_VERSION);
    char *end;
    const long major = strtol(version + strcspn(version, "0123456789"), &end, 10);
    ocl_append(&text, "#define __OPENCL_VERSION__ %ld%ld0\n%s%s#line 1\n%s", major,
               *end ? strtol(end + 1, NULL, 10) : 0,
               ocl_has_images() ? "" : "#undef __IMAGE_SUPPORT__\n",
               ocl_is_embedded() ? "#define __EMBEDDED_PROFILE__ 1\n" : "", source);
    return text.chars;
}

/* No pass of LLVM's runs, since they make types and intrinsics that SPIR-V lacks. -O0 would also
 * forbid the driver to inline. Clang splits the options itself, as it reads them from a file. */
static struct product compiled(const char *source, const char *options)
{
    const bool is_wide = ocl_device_number(CL_DEVICE_ADDRESS_BITS) == 64;
    const char *arguments = ocl_format(
        "-x cl -cl-std=CL1.2 --target=%s-unknown-unknown -O1 -Xclang -disable-llvm-passes "
        "-Xclang -disable-lifetime-markers -fgnu89-inline -Xclang %s %s -g0 -c -emit-llvm -o - -",
        is_wide ? "spir64" : "spir", offered_names(), options);
    const char *const command[] = {ocl_format("clang%s", llvm_suffix()), "@" SECOND_INPUT, NULL};
    return tools_run(command, text_as_input(with_device_macros(source, options)), arguments);
}

struct ocl_module(ocl_compile_spir)(const char *source)
{
    const struct product made = compiled(source, "");
    if (made.failure)
        ocl_skip_for_machine("%s", made.failure);
    return made.module;
}

/* The translator leaves a built-in function that it does not know as an import, under its mangled
 * name. No driver has to resolve that. */
static const char *untranslated_function(struct ocl_module module)
{
    enum { HEADER_WORDS = 5, OP_DECORATE = 71, LINKAGE_ATTRIBUTES = 41, IMPORT = 1 };
    const uint32_t *words = module.bytes, *end = words + module.size / sizeof *words;
    for (const uint32_t *at = words + HEADER_WORDS; at < end && *at >> 16; at += *at >> 16)
        if ((*at & 0xffff) == OP_DECORATE && at[2] == LINKAGE_ATTRIBUTES &&
            at[(*at >> 16) - 1] == IMPORT &&
            !text_starts_with((const char *)&at[3], "__spirv_BuiltIn"))
            return (const char *)&at[3];
    return NULL;
}

static struct product translated(struct product bitcode)
{
    const char *translator = ocl_format("llvm-spirv%s", llvm_suffix());
    int minor = NEWEST_MINOR;
    while (minor && !ocl_has_spirv_version(minor))
        minor--;
    struct ocl_text allowed = {0};
    ocl_append(&allowed, "--spirv-ext=-all");
    for (size_t i = 0; i < OCL_COUNT(extensions); i++)
        if (ocl_has_extension(extensions[i].opencl))
            ocl_append(&allowed, ",+%s", extensions[i].spirv);
    const char *const command[] = {
        translator, ocl_format("--spirv-max-version=1.%d", minor), allowed.chars, "-o", "-", "-",
        NULL};
    return tools_run(command, bitcode, NULL);
}

struct product translation_from_source(const char *source, const char *options)
{
    ocl_require_spirv();
    require_spirv_tools();
    struct product made = validated(translated(compiled(source, options ? options : "")));
    const char *unknown = made.failure ? NULL : untranslated_function(made.module);
    if (unknown)
        made.failure = ocl_format("llvm-spirv failed to translate %s, which is no fault of the "
                                  "driver",
                                  unknown);
    return made;
}

struct ocl_module ocl_compile_spirv(const char *source, const char *options)
{
    const struct product made = translation_from_source(source, options);
    if (made.failure)
        ocl_skip_for_machine("%s", made.failure);
    return made.module;
}
