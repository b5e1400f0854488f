/* Calls of printf with literal arguments, which a compiler may fold or turn into other calls. */
#include "utests/lib/printed.h"

#define TEN(text) text text text text text text text text text text
#define CALL(...) #__VA_ARGS__

static const struct call {
    const char *name, *arguments, *expected;
    bool needs_3_1;
} calls[] = {
#define ROW(name, text, ...)                                                                       \
    {                                                                                              \
        name, #__VA_ARGS__, .expected = text                                                       \
    }
    ROW("plain", "no newline", "no newline"),
    ROW("line", "a line\n", "a line\n"),
    ROW("one_character", "x", "x"),
    ROW("empty", "", ""),
    ROW("escapes", "\t\"\\\a\r\v\f'A\n", "\t\"\\\a\r\v\f\'\101\n"),
    ROW("percent", "100% sure", "100%% sure"),
    ROW("percent_beside_conversions", "%5%d%%\n", "%%%d%%d%%%%\n", 5),
    ROW("character", "a|  b|c  |d", "%c|%3c|%-3c|%c", 'a', 'b', 'c', 0x100 + 'd'),
    ROW("string", "text", "%s", "text"),
    ROW("string_line", "text\n", "%s\n", "text"),
    ROW("empty_string", "<>", "<%s>", ""),
    ROW("string_width", "   ab|ab   |abc", "%5s|%-5s|%2s", "ab", "ab", "abc"),
    ROW("string_precision", "ab|abc|   a", "%.2s|%.9s|%4.1s", "abc", "abc", "abc"),
    ROW("string_precision_0", "<>", "<%.0s>", "abc"),
    ROW("string_like_a_format", "%d%%\\n:|;", "%s", "%d%%\\n:|;"),
    ROW("format_with_separators", "1:2;3|4,v4", "%d:%d;%d|%d,v4", 1, 2, 3, 4),
    ROW("surplus_arguments", "<1>", "<%d>", 1, 2, "three"),
    ROW("arguments_are_evaluated", "(1)", "(%d)", (printf("", ++counter), counter)),
    ROW("mixed", "c -2 1,2,3 0.50 s 7,8 ff", "%c %hd %v3hhu %.2f %s %v2hld %x", 'c', (short)-2,
        (uchar3)(1, 2, 3), 0.5f, "s", (int2)(7, 8), 255u),
    ROW("many_arguments", "123456789abcdef1011", "%x%x%x%x%x%x%x%x%x%x%x%x%x%x%x%x%x", 1u, 2u, 3u,
        4u, 5u, 6u, 7u, 8u, 9u, 10u, 11u, 12u, 13u, 14u, 15u, 16u, 17u),
    ROW("many_reals", "1 2 3 4 5 6 7 8 9 10", "%g %g %g %g %g %g %g %g %g %g", 1.f, 2.f, 3.f, 4.f,
        5.f, 6.f, 7.f, 8.f, 9.f, 10.f),
    ROW("g_changes_style", "100000 1e+06 0.000125 6.25e-05", "%g %g %g %g", 1e5f, 1e6f, 1.25e-4f,
        6.25e-5f),
    ROW("wide_field", TEN(TEN("000")) "7", "%0301d", 7),
    {"long_string", "\"%s\", \"" TEN(TEN("abcde")) "\"", .expected = TEN(TEN("abcde"))},
    {"long_format", "\"" TEN(TEN("abcde")) "%d\", 1", .expected = TEN(TEN("abcde")) "1"},
    {"size_t", CALL("%zu %zx %5zo", (size_t)4000000000u, (size_t)255, sizeof(int2)),
     "4000000000 ff    10", true},
    {"ptrdiff_t", CALL("%td %+ti", (ptrdiff_t)-70000, (ptrdiff_t)3), "-70000 +3", true},
};

/* The kernel with all the calls of a version of the language, or with only one. */
static const char *source_of(bool needs_3_1, const struct call *only)
{
    struct ocl_text source = {0};

    ocl_append(&source, "kernel void print(global int *status, uint call)\n{\n"
                        "    int counter = 0;\n    switch (call) {\n");
    for (size_t i = 0; i < OCL_COUNT(calls); i++)
        if (calls[i].needs_3_1 == needs_3_1 && (!only || only == &calls[i]))
            ocl_append(&source, "    case %zu: *status = printf(%s); break;\n", i,
                       calls[i].arguments);
    ocl_append(&source, "    }\n}\n");
    return source.chars;
}

/* A reproducer looks for the expected text. If more came after it, a second launch shows where it
 * should have ended. */
static void give_evidence(const char *expected, const char *printed)
{
    const bool runs_on = strncmp(printed, expected, strlen(expected)) == 0;

    if (runs_on && ocl_dumped_check())
        ocl_printed_by_launch(1, 1);
    ocl_give_printed(NULL, ocl_format("\n%s%s", expected, runs_on ? expected : ""));
}

static void printf_text(void)
{
    const struct call *call = ocl_axis_row("call");
    const cl_uint index = call - calls;
    const char *parts[OCL_COUNT(calls) + 1] = {NULL};

    const char *options = ocl_require_language(call->needs_3_1 ? 3 : 1, call->needs_3_1 ? 1 : 2);
    for (size_t i = 0; i < OCL_COUNT(calls); i++)
        parts[i] = source_of(call->needs_3_1, &calls[i]);
    ocl_build_shared(source_of(call->needs_3_1, NULL), parts, index, options);
    ocl_kernel("print");
    buf[0] = ocl_input_buffer(&(cl_int){INT_MIN}, sizeof(cl_int));
    OCL_ARGS(buf[0], index);
    const char *text = ocl_printed_by_launch(1, 1);

    OCL_CHECK("text") {
        if (strcmp(text, call->expected) != 0)
            give_evidence(call->expected, text);
        OCL_ASSERTM(strcmp(text, call->expected) == 0,
                    ocl_format("printf(%s) printed \"%s\", not \"%s\"", call->arguments, text,
                               call->expected));
    }
    OCL_CHECK("status") {
        const cl_int *status = ocl_read(buf[0]);
        OCL_ASSERT_EQUAL(*status, 0);
    }
}

OCL_CASE(printf_text, "printf of text, characters, strings and several arguments; its result.")
{
    OCL_AXIS(call, calls)
        OCL_UTEST("{call}", .covers = call->needs_3_1 ? "OpenCL_C_3.1" : NULL);
}

OCL_CLAUSE("OpenCL C, printf; OpenCL C, printf Format String")
