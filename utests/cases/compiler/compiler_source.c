/* How source text reaches the compiler, and what is defined before it. */
#include "utests/lib/building.h"
#include "utests/lib/query.h"

/* A length of 0 means that the string ends at its null; any other ends it early. */
static void pieces(void)
{
    const char *strings[] = {"kernel void pro#error", "be(global int *out) {\r\n *out = 1\\\n", "",
                             "23; } // no final newline"};
    const size_t lengths[] = {strlen("kernel void pro"), 0, 0, strlen("23; }")};
    ocl_require_compiler();
    OCL_CALL2(clCreateProgramWithSource, program, ctx, OCL_COUNT(strings), strings, lengths);
    ocl_check_probe("value", ocl_built(program, NULL), 123);
}

static void append_expectation(struct ocl_text *source, const char *macro, bool defined)
{
    ocl_append(source, "#if%s %s\n#error %s disagrees with the device's queries\n#endif\n",
               defined ? "ndef" : "def", macro, macro);
}

static void device_macros(void)
{
    static const char *const extensions[] = {"cl_khr_fp64", "cl_khr_int64_base_atomics",
                                             "cl_khr_global_int32_base_atomics",
                                             "cl_khr_byte_addressable_store"};
    struct ocl_text checks = {0};
    append_expectation(&checks, "__ENDIAN_LITTLE__", ocl_device_number(CL_DEVICE_ENDIAN_LITTLE));
    append_expectation(&checks, "__IMAGE_SUPPORT__", ocl_has_images());
    for (size_t i = 0; i < OCL_COUNT(extensions); i++)
        if (ocl_has_extension(extensions[i]))
            append_expectation(&checks, extensions[i], true);
    ocl_build(ocl_probe_source(checks.chars, "8 * sizeof(size_t)"), NULL);
    ocl_check_probe("bits_of_size_t", program, ocl_device_number(CL_DEVICE_ADDRESS_BITS));
}

/* The macro is the device's version up to OpenCL 2.0, and any number over 200 after that. */
static void version_macro(void)
{
    const cl_int version =
        ocl_probe_value(ocl_build(ocl_probe_source("", "__OPENCL_VERSION__"), NULL));
    const char *exact = ocl_format("OpenCL %d.%d ", version / 100, version / 10 % 10);
    const char *reported = ocl_device_text(CL_DEVICE_VERSION);
    if (ocl_has_version(2, 1) ? version <= 200 : strncmp(reported, exact, strlen(exact)) != 0)
        OCL_FAIL("__OPENCL_VERSION__ is %d on a device of version \"%s\"", version, reported);
}

static void remove_path(void *path)
{
    remove(path);
}

/* The folders above it are plain ones, so that only `suffix` may need quotes. */
static char *new_folder(const char *suffix)
{
    char *folder = ocl_format("%s/clafoutis%s-XXXXXX", P_tmpdir, suffix);
    if (!mkdtemp(folder))
        ocl_skip_for_machine("cannot create a folder in %s", P_tmpdir);
    ocl_defer(remove_path, folder);
    return folder;
}

static void write_header(const char *folder, int value)
{
    char *path = ocl_format("%s/value.h", folder);
    FILE *file = fopen(path, "w");
    OCL_ASSERT(file);
    ocl_defer(remove_path, path);
    fprintf(file, "#define VALUE %d\n", value);
    OCL_ASSERT(fclose(file) == 0);
}

/* The first folder that has the header supplies it, and a cache must notice when it changes. */
static void include_folders(void)
{
    const char *empty = new_folder(""), *first = new_folder(""), *second = new_folder("");
    const char *options = ocl_format("-I %s -I %s -I %s", empty, first, second);
    const char *source = ocl_probe_source("#include \"value.h\"", "VALUE");
    write_header(second, 100);
    for (int value = 1; value <= 2; value++) {
        write_header(first, value);
        ocl_check_probe(value == 1 ? "first" : "changed", ocl_build_afresh(source, options), value);
    }
}

static const struct spelling {
    const char *name, *suffix, *before, *after;
} spellings[] = {
    {"quoted", "", "-I \"", "\""},
    {"quoted_with_spaces", " with  spaces", "-I \"", "\" -D UNUSED"},
    {"quoted_like_options", " -w -D VALUE", "-I \"", "\""},
    {"final_slash", "=,+", "-I /no/such/folder -I ", "/"},
    {"utf_8", "-\u00e9\u4e2d", "-I ", ""},
};

static void include_spelling(void)
{
    const struct spelling *spelling = ocl_axis_row("spelling");
    const char *folder = new_folder(spelling->suffix);
    const char *options = ocl_format("%s%s%s", spelling->before, folder, spelling->after);
    write_header(folder, 8);
    program = ocl_program_from_source(ocl_probe_source("#include <value.h>", "VALUE"));
    ocl_trying("the options %s", options);
    OCL_CHECK("build")
        ocl_check_probe("value", ocl_built(program, options), 8);
}

static void utf_8_text(void)
{
    const char *source = ocl_probe_source("/* \u00e9 \u4e2d %s %n */", "9");
    program = ocl_program_from_source(source);
    ocl_check_probe("value", ocl_built(program, NULL), 9);
    OCL_CHECK_TEXT_ANSWER(OCL_OF(PROGRAM, program), CL_PROGRAM_SOURCE, source);
}

OCL_NAMED_CASE(source, "compiler_source", NULL, "Source in pieces, headers and predefined macros.")
{
    OCL_UTEST("pieces", .run = pieces);
    OCL_UTEST("device_macros", .run = device_macros);
    OCL_UTEST("version_macro", .run = version_macro);
    OCL_UTEST("include_folders", .run = include_folders);
    OCL_AXIS(spelling, spellings)
        OCL_UTEST("include-{spelling}", .run = include_spelling);
    OCL_UTEST("utf_8_text", .run = utf_8_text);
}

OCL_CLAUSE("Creating Program Objects; OpenCL C, Preprocessor Directives and Macros")
