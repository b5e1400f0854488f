#include "utests/lib/spirv_module.h"

#include <stdarg.h>

enum section {
    CAPABILITIES,
    EXTENSIONS,
    IMPORTS,
    MODES,
    SOURCES,
    NAMES,
    PROCESSES,
    ANNOTATIONS,
    GLOBALS,
    FUNCTIONS,
    BLOCKS /* of the open function, after its variables */
};

/* The first row that an opcode starts with holds. */
static const struct {
    const char *start;
    enum section section;
} placements[] = {{"OpCapability", CAPABILITIES},
                  {"OpExtension", EXTENSIONS},
                  {"OpExtInstImport", IMPORTS},
                  {"OpExecutionMode", MODES},
                  {"OpString", SOURCES},
                  {"OpSource", SOURCES},
                  {"OpName", NAMES},
                  {"OpMemberName", NAMES},
                  {"OpModuleProcessed", PROCESSES},
                  {"OpDecorat", ANNOTATIONS},
                  {"OpMemberDecorate", ANNOTATIONS},
                  {"OpGroupDecorate", ANNOTATIONS},
                  {"OpGroupMemberDecorate", ANNOTATIONS},
                  {"OpType", GLOBALS},
                  {"OpConstant", GLOBALS},
                  {"OpSpecConstant", GLOBALS}};

struct name_meaning {
    const char *name, *meaning;
};

static const struct name_meaning fixed_names[] = {
    {"void", "%void = OpTypeVoid"},
    {"bool", "%bool = OpTypeBool"},
    {"u8", "OpCapability Int8; %u8 = OpTypeInt 8 0"},
    {"u16", "OpCapability Int16; %u16 = OpTypeInt 16 0"},
    {"u32", "%u32 = OpTypeInt 32 0"},
    {"u64", "OpCapability Int64; %u64 = OpTypeInt 64 0"},
    {"f16", "OpCapability Float16Buffer; %f16 = OpTypeFloat 16"},
    {"f32", "%f32 = OpTypeFloat 32"},
    {"f64", "OpCapability Float64; %f64 = OpTypeFloat 64"},
    {"true", "%true = OpConstantTrue %bool"},
    {"false", "%false = OpConstantFalse %bool"},
    {"std", "%std = OpExtInstImport \"OpenCL.std\""}};

static const struct name_meaning spaces[] = {
    {"global_", "CrossWorkgroup"},    {"local_", "Workgroup"}, {"private_", "Function"},
    {"constant_", "UniformConstant"}, {"generic_", "Generic"}, {"input_", "Input"}};

/* The built-in variables, with their types. */
static const struct name_meaning built_ins[] = {{"GlobalInvocationId", "sizex3"},
                                                {"LocalInvocationId", "sizex3"},
                                                {"WorkgroupId", "sizex3"},
                                                {"GlobalSize", "sizex3"},
                                                {"WorkgroupSize", "sizex3"},
                                                {"EnqueuedWorkgroupSize", "sizex3"},
                                                {"NumWorkgroups", "sizex3"},
                                                {"GlobalOffset", "sizex3"},
                                                {"GlobalLinearId", "size"},
                                                {"LocalInvocationIndex", "size"},
                                                {"WorkDim", "u32"},
                                                {"SubgroupSize", "u32"},
                                                {"SubgroupMaxSize", "u32"},
                                                {"NumSubgroups", "u32"},
                                                {"NumEnqueuedSubgroups", "u32"},
                                                {"SubgroupId", "u32"},
                                                {"SubgroupLocalInvocationId", "u32"}};

/* The environment specification's "Required Capabilities": the query that must not be 0. */
static const struct {
    const char *capability;
    cl_device_info query;
} conditions[] = {{"GenericPointer", CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT},
                  {"Pipes", CL_DEVICE_PIPE_SUPPORT},
                  {"DeviceEnqueue", CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES}};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *text_of(const struct ocl_text *text)
{
    return text->chars ? text->chars : "";
}

const char *ocl_spirv_type(const struct ocl_type *type, int width)
{
    return ocl_format("%c%zu%s%s", type->digits ? 'f' : 'u', 8 * type->size, width > 1 ? "x" : "",
                      ocl_width_suffix(width));
}

static const char *constant_declaration(const char *name, const char *value)
{
    const char *type = ocl_format("%.*s", (int)(value - name), name), *lanes = strchr(type, 'x');
    if (!lanes)
        return ocl_format("%%%s = OpConstant %%%s %s", name, type, value + 1);
    struct ocl_text text = {0};
    ocl_append(&text, "%%%s = OpConstantComposite %%%s", name, type);
    for (long lane = strtol(lanes + 1, NULL, 10); lane--;)
        ocl_append(&text, " %%%.*s%s", (int)(lanes - type), type, value);
    return text.chars;
}

/* NULL for a name that the module defines itself. */
static const char *declaration_of(const char *name)
{
    for (size_t i = 0; i < OCL_COUNT(fixed_names); i++) {
        const size_t length = strlen(fixed_names[i].name);
        if (!starts_with(name, fixed_names[i].name))
            continue;
        if (!name[length])
            return fixed_names[i].meaning;
        if (strchr(name, '_'))
            return constant_declaration(name, strchr(name, '_'));
        if (name[length] == 'x')
            return ocl_format("%s%%%s = OpTypeVector %%%s %s",
                              strtol(name + length + 1, NULL, 10) > 4 ? "OpCapability Vector16;"
                                                                      : "",
                              name, fixed_names[i].name, name + length + 1);
    }
    for (size_t i = 0; i < OCL_COUNT(spaces); i++)
        if (starts_with(name, spaces[i].name))
            return ocl_format("%s%%%s = OpTypePointer %s %%%s",
                              starts_with(name, "generic") ? "OpCapability GenericPointer;" : "",
                              name, spaces[i].meaning, name + strlen(spaces[i].name));
    for (size_t i = 0; i < OCL_COUNT(built_ins); i++)
        if (strcmp(name, built_ins[i].name) == 0)
            return ocl_format("OpDecorate %%%1$s BuiltIn %1$s; OpDecorate %%%1$s Constant;"
                              "OpDecorate %%%1$s LinkageAttributes \"__spirv_BuiltIn%1$s\" Import;"
                              "%%%1$s = OpVariable %%input_%2$s Input",
                              name, built_ins[i].meaning);
    return NULL;
}

/* Returns whether the word is new. */
static bool remember(struct ocl_spirv *module, const char *word)
{
    if (strstr(text_of(&module->declared), ocl_format("<%s>", word)))
        return false;
    ocl_append(&module->declared, "<%s>", word);
    return true;
}

/* Declares what the word names, and returns it as the assembler needs it. */
static const char *resolved(struct ocl_spirv *module, char *word) /* NOLINT(misc-no-recursion) */
{
    if (*word == '$')
        return ocl_format("%%s%d_%s", module->scope, word + 1);
    if (*word != '%')
        return word;
    const char *size = strstr(word, "size");
    if (size)
        word = ocl_format("%.*su%d%s", (int)(size - word), word,
                          (int)ocl_device_number(CL_DEVICE_ADDRESS_BITS), size + strlen("size"));
    const char *declaration = remember(module, word) ? declaration_of(word + 1) : NULL;
    if (declaration)
        ocl_spirv_add(module, "%s", declaration);
    return word;
}

static enum section section_of(const struct ocl_spirv *module, const char *instruction)
{
    for (size_t i = 0; i < OCL_COUNT(placements); i++)
        if (starts_with(instruction, placements[i].start))
            return placements[i].section;
    if (starts_with(instruction, "OpVariable"))
        return strstr(instruction, " Function") ? FUNCTIONS : GLOBALS;
    return module->in_block ? BLOCKS : FUNCTIONS;
}

static void place(struct ocl_spirv *module, const char *line)
{
    const char *instruction = strstr(line, "Op");
    const enum section section = section_of(module, instruction);
    if (section == CAPABILITIES && !remember(module, line))
        return;
    ocl_append(&module->sections[section], "%s\n", line);
    /* From SPIR-V 1.4 on, an entry point lists all global variables, and not only its inputs. */
    if (section == GLOBALS && starts_with(instruction, "OpVariable") &&
        (module->minor >= 4 || strstr(instruction, " Input")))
        ocl_append(&module->interface, " %.*s", (int)strcspn(line, " "), line);
    module->in_block |= starts_with(instruction, "OpLabel");
    if (starts_with(instruction, "OpFunctionEnd")) {
        ocl_append(&module->sections[FUNCTIONS], "%s", text_of(&module->sections[BLOCKS]));
        module->sections[BLOCKS] = (struct ocl_text){0};
        module->in_block = false;
    }
}

/* "id = Vector type lane...", as one OpCompositeInsert for each lane. */
static const char *insertions(char *words)
{
    char *rest;
    const char *id = strtok_r(words, " ", &rest);
    rest = strstr(rest, "Vector") + strlen("Vector");
    const char *type = strtok_r(NULL, " ", &rest);
    struct ocl_text text = {0};
    ocl_append(&text, "%s_with0 = OpUndef %s;", id, type);
    int lane = 0;
    for (const char *value; (value = strtok_r(NULL, " ", &rest)); lane++)
        ocl_append(&text, "%s_with%d = OpCompositeInsert %s %s %s_with%d %d;", id, lane + 1, type,
                   value, id, lane, lane);
    ocl_append(&text, "%s = OpCopyObject %s %s_with%d", id, type, id, lane);
    return text.chars;
}

void ocl_spirv_add(struct ocl_spirv *module, const char *format,
                   ...) /* NOLINT(misc-no-recursion) */
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        ocl_skip_for_machine("out of memory");
    ocl_defer(free, text);
    for (char *words, *rest; (words = strsep(&text, ";"));) {
        if (strstr(words, " = Vector ")) {
            ocl_spirv_add(module, "%s", insertions(words));
            continue;
        }
        struct ocl_text line = {0};
        for (char *word; (word = strtok_r(words, " ", &rest)); words = NULL) {
            const char *known = resolved(module, word);
            ocl_append(&line, "%s ", known);
        }
        if (line.chars)
            place(module, line.chars);
    }
}

void ocl_spirv_begin_kernel(struct ocl_spirv *module, const char *name, const char *parameters)
{
    struct ocl_text types = {0}, declarations = {0};
    char *words = ocl_format("%s", parameters), *rest;
    for (const char *type; (type = strtok_r(words, " ,", &rest)); words = NULL) {
        ocl_append(&types, " %s", type);
        ocl_append(&declarations, "%s = OpFunctionParameter %s;", strtok_r(NULL, " ,", &rest),
                   type);
    }
    module->entry_point = name;
    ocl_spirv_add(module,
                  "%%kernel_type = OpTypeFunction %%void%s;"
                  "%%kernel = OpFunction %%void None %%kernel_type; %s %%entry = OpLabel;"
                  "%%ids = OpLoad %%sizex3 %%GlobalInvocationId;"
                  "%%id = OpCompositeExtract %%size %%ids 0",
                  text_of(&types), text_of(&declarations));
}

void ocl_spirv_end_kernel(struct ocl_spirv *module)
{
    ocl_spirv_add(module, "OpReturn; OpFunctionEnd");
}

static bool declares(const struct ocl_spirv *module, const char *capability)
{
    return strstr(text_of(&module->sections[CAPABILITIES]), ocl_format(" %s ", capability));
}

static void require_capabilities(const struct ocl_spirv *module)
{
    ocl_require_spirv();
    if (!ocl_has_spirv_version(module->minor) && module->minor)
        ocl_skip("needs SPIR-V 1.%d", module->minor);
    if (declares(module, "Int64"))
        ocl_require_int64();
    if (declares(module, "Float64"))
        ocl_require_fp64();
    if (declares(module, "ImageBasic"))
        ocl_require_images();
    for (size_t i = 0; i < OCL_COUNT(conditions); i++)
        if (declares(module, conditions[i].capability) &&
            !(ocl_has_version(3, 0) ? ocl_device_number(conditions[i].query)
                                    : ocl_has_version(2, 0)))
            ocl_skip("needs the SPIR-V capability %s", conditions[i].capability);
}

struct ocl_module ocl_spirv_finish(const struct ocl_spirv *module)
{
    struct ocl_text text = {0};
    ocl_append(&text, "OpCapability Addresses\nOpCapability Kernel\nOpCapability Linkage\n");
    for (int section = 0; section < BLOCKS; section++) {
        if (section == MODES)
            ocl_append(&text, "OpMemoryModel Physical%d OpenCL\n",
                       (int)ocl_device_number(CL_DEVICE_ADDRESS_BITS));
        if (section == MODES && module->entry_point)
            ocl_append(&text, "OpEntryPoint Kernel %%kernel \"%s\"%s\n", module->entry_point,
                       text_of(&module->interface));
        ocl_append(&text, "%s", text_of(&module->sections[section]));
    }
    /* First, so that our modules are validated on a device without SPIR-V too. */
    const struct ocl_module made = ocl_assemble_spirv(text.chars, module->minor);
    require_capabilities(module);
    return made;
}

cl_program(ocl_spirv_build)(const struct ocl_spirv *module)
{
    const struct ocl_module made = ocl_spirv_finish(module);
    return ocl_build_spirv(made.bytes, made.size, NULL);
}
