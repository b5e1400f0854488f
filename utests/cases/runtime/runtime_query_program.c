/* Every query of a program and of its kernel, for each way to make them. */
#include "utests/lib/building.h"
#include "utests/lib/query.h"
#include "utests/lib/variant_list.h"

static const char source[] =
    "kernel __attribute__((reqd_work_group_size(1,1,1))) __attribute__((vec_type_hint(float4)))\n"
    "void probe(global int *out) { *out = 1; }\n";
static const char options[] = "-cl-kernel-arg-info -D UNUSED=1";

static const struct ocl_query_row
    program_queries[] =
        {
            OCL_QUERY_ROW(CL_PROGRAM_REFERENCE_COUNT, CHANGING, cl_uint, 12),
            OCL_QUERY_ROW(CL_PROGRAM_CONTEXT, ONE, cl_context, 12),
            OCL_QUERY_ROW(CL_PROGRAM_NUM_DEVICES, ONE, cl_uint, 12),
            OCL_QUERY_ROW(CL_PROGRAM_DEVICES, ARRAY, cl_device_id, 12),
            OCL_QUERY_ROW(CL_PROGRAM_SOURCE, ARRAY, char, 12),
            OCL_QUERY_ROW(CL_PROGRAM_BINARY_SIZES, ONE, size_t, 12),
            OCL_QUERY_ROW(CL_PROGRAM_IL, ARRAY, char, 21),
},
    executable_queries[] =
        {
            OCL_QUERY_ROW(CL_PROGRAM_NUM_KERNELS, ONE, size_t, 12),
            OCL_QUERY_ROW(CL_PROGRAM_KERNEL_NAMES, TEXT, char, 12),
            OCL_QUERY_ROW(CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, BOOLEAN, cl_bool, 22),
            OCL_QUERY_ROW(CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT, BOOLEAN, cl_bool, 22),
},
    build_queries[] =
        {
            OCL_QUERY_ROW(CL_PROGRAM_BUILD_STATUS, ONE, cl_build_status, 12),
            OCL_QUERY_ROW(CL_PROGRAM_BUILD_OPTIONS, TEXT, char, 12),
            OCL_QUERY_ROW(CL_PROGRAM_BUILD_LOG, TEXT, char, 12),
            OCL_QUERY_ROW(CL_PROGRAM_BINARY_TYPE, ONE, cl_program_binary_type, 12),
            OCL_QUERY_ROW(CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, ONE, size_t, 20),
},
    kernel_queries[] =
        {
            OCL_QUERY_ROW(CL_KERNEL_FUNCTION_NAME, TEXT, char, 12),
            OCL_QUERY_ROW(CL_KERNEL_NUM_ARGS, ONE, cl_uint, 12),
            OCL_QUERY_ROW(CL_KERNEL_REFERENCE_COUNT, CHANGING, cl_uint, 12),
            OCL_QUERY_ROW(CL_KERNEL_CONTEXT, ONE, cl_context, 12),
            OCL_QUERY_ROW(CL_KERNEL_PROGRAM, ONE, cl_program, 12),
            OCL_QUERY_ROW(CL_KERNEL_ATTRIBUTES, TEXT, char, 12),
},
    group_queries[] =
        {
            OCL_QUERY_ROW(CL_KERNEL_WORK_GROUP_SIZE, ONE, size_t, 12),
            OCL_QUERY_ROW(CL_KERNEL_COMPILE_WORK_GROUP_SIZE, ONE, size_t[3], 12),
            OCL_QUERY_ROW(CL_KERNEL_LOCAL_MEM_SIZE, ONE, cl_ulong, 12),
            OCL_QUERY_ROW(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, ONE, size_t, 12),
            OCL_QUERY_ROW(CL_KERNEL_PRIVATE_MEM_SIZE, ONE, cl_ulong, 12),
},
    argument_queries[] = {
        OCL_QUERY_ROW(CL_KERNEL_ARG_ADDRESS_QUALIFIER, ONE, cl_uint, 12),
        OCL_QUERY_ROW(CL_KERNEL_ARG_ACCESS_QUALIFIER, ONE, cl_uint, 12),
        OCL_QUERY_ROW(CL_KERNEL_ARG_TYPE_NAME, TEXT, char, 12),
        OCL_QUERY_ROW(CL_KERNEL_ARG_TYPE_QUALIFIER, ONE, cl_bitfield, 12),
        OCL_QUERY_ROW(CL_KERNEL_ARG_NAME, TEXT, char, 12),
};

enum origin { FROM_SOURCE, FROM_BINARY, FROM_IL, FROM_LINK };
struct expected {
    cl_program program;
    enum origin origin;
    cl_build_status status;
    cl_program_binary_type type;
    const char *options; /* NULL if the specification leaves them open */
    bool cloned;
};

/* Their order is left open. */
static void assert_attributes(struct ocl_queried of)
{
    const char *text = ocl_answer_text(of, CL_KERNEL_ATTRIBUTES);
    if (strstr(text, "reqd_work_group_size(1,1,1)") && strstr(text, "vec_type_hint(float4)"))
        return;
    if (*text < 'r' || *text > 'v')
        ocl_give_range(NULL, text, 1, 'r', 'v');
    OCL_FAIL("the answer is \"%s\", and should have both attributes as declared", text);
}

static void check_kernel(struct expected expected)
{
    const size_t side = expected.origin != FROM_IL;
    program = expected.program;
    ocl_kernel("probe");
    if (expected.cloned)
        OCL_CALL2(clCloneKernel, kernel, kernel);
    const struct ocl_queried of = OCL_OF(KERNEL, kernel), first = OCL_OF(ARGUMENT, kernel, 0);
    OCL_CHECK_QUERY_SIZES(of, kernel_queries);
    OCL_CHECK_QUERY_SIZES(OCL_OF(GROUP, kernel), group_queries);
    OCL_CHECK_TEXT_ANSWER(of, CL_KERNEL_FUNCTION_NAME, "probe");
    OCL_CHECK_ANSWER(of, CL_KERNEL_NUM_ARGS, cl_uint, 1);
    OCL_CHECK_ANSWER(of, CL_KERNEL_CONTEXT, cl_context, ctx);
    OCL_CHECK_ANSWER(of, CL_KERNEL_PROGRAM, cl_program, program);
    OCL_CHECK_ANSWER(OCL_OF(GROUP, kernel), CL_KERNEL_COMPILE_WORK_GROUP_SIZE, size_t, side, side,
                     side);
    if (expected.origin == FROM_SOURCE)
        OCL_CHECK("CL_KERNEL_ATTRIBUTES")
            assert_attributes(of);
    if (expected.origin == FROM_BINARY || expected.origin == FROM_IL)
        OCL_CHECK_TEXT_ANSWER(of, CL_KERNEL_ATTRIBUTES, "");
    /* Only a program from source must have these, but one that has them must have them right. */
    if (expected.origin == FROM_SOURCE || expected.origin == FROM_LINK ||
        ocl_query(first, CL_KERNEL_ARG_ADDRESS_QUALIFIER, 0, NULL, &(size_t){0}) !=
            CL_KERNEL_ARG_INFO_NOT_AVAILABLE)
        OCL_CHECK_ANSWER(first, CL_KERNEL_ARG_ADDRESS_QUALIFIER, cl_uint,
                         CL_KERNEL_ARG_ADDRESS_GLOBAL);
    if (expected.origin == FROM_SOURCE || expected.origin == FROM_LINK) {
        OCL_CHECK_QUERY_SIZES(first, argument_queries);
        OCL_CHECK_TEXT_ANSWER(first, CL_KERNEL_ARG_NAME, "out");
    }
}

static void check_binaries(struct ocl_queried of, bool has_binary)
{
    OCL_CHECK("CL_PROGRAM_BINARIES") {
        size_t size = SIZE_MAX;
        const size_t bytes = ocl_answer_number(of, CL_PROGRAM_BINARY_SIZES, sizeof bytes);
        OCL_ASSERT_EQUAL(bytes > 0, has_binary);
        void **places = OCL_GUARDED(void *, ocl_guarded(bytes));
        OCL_CALL(ocl_query, of, CL_PROGRAM_BINARIES, sizeof *places, places, &size);
        OCL_ASSERT_EQUAL(size, sizeof *places);
        OCL_CHECK("short_room")
            OCL_ASSERT_ERROR(ocl_query(of, CL_PROGRAM_BINARIES, size - 1, places, NULL),
                             CL_INVALID_VALUE, "Program Object Queries");
    }
}

static void check_input(struct ocl_queried of, enum origin origin)
{
    size_t bytes;
    const void *module = ocl_sample_module(&bytes);
    if (origin == FROM_SOURCE)
        OCL_CHECK_TEXT_ANSWER(of, CL_PROGRAM_SOURCE, source);
    if (origin == FROM_BINARY || origin == FROM_IL)
        OCL_CHECK("CL_PROGRAM_SOURCE") {
            const char *text = ocl_answer_text(of, CL_PROGRAM_SOURCE);
            OCL_ASSERT(!*text || (origin == FROM_BINARY && strcmp(text, source) == 0));
        }
    if (origin == FROM_IL)
        OCL_CHECK("CL_PROGRAM_IL")
            ocl_assert_answer(of, CL_PROGRAM_IL, module, bytes);
    else if (origin != FROM_LINK && ocl_has_version(2, 1))
        OCL_CHECK_EMPTY_ANSWER(of, CL_PROGRAM_IL);
}

static void check_program(struct expected expected)
{
    const struct ocl_queried of = OCL_OF(PROGRAM, expected.program);
    const struct ocl_queried build = OCL_OF(BUILD, expected.program);
    const bool is_executable = expected.type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
    const bool is_built = is_executable && expected.status == CL_BUILD_SUCCESS;
    OCL_CHECK_QUERY_SIZES(of, program_queries);
    /* Only an executable has an answer to the last query, the size of its variables. */
    ocl_check_query_sizes(build, build_queries, OCL_COUNT(build_queries) - !is_built);
    OCL_CHECK_ANSWER(of, CL_PROGRAM_CONTEXT, cl_context, ctx);
    OCL_CHECK_ANSWER(of, CL_PROGRAM_DEVICES, cl_device_id, device);
    OCL_CHECK_ANSWER(build, CL_PROGRAM_BUILD_STATUS, cl_build_status, expected.status);
    /* Before a build, the type of an executable's binary is left open. */
    if (is_built || !is_executable)
        OCL_CHECK_ANSWER(build, CL_PROGRAM_BINARY_TYPE, cl_program_binary_type, expected.type);
    if (expected.options)
        OCL_CHECK_TEXT_ANSWER(build, CL_PROGRAM_BUILD_OPTIONS, expected.options);
    if (expected.status == CL_BUILD_NONE)
        OCL_CHECK_TEXT_ANSWER(build, CL_PROGRAM_BUILD_LOG, "");
    check_input(of, expected.origin);
    if (expected.origin != FROM_IL || is_built)
        check_binaries(of, expected.type != CL_PROGRAM_BINARY_TYPE_NONE);
    /* The queries about constructors and destructors may answer CL_FALSE instead. */
    if (!is_executable)
        for (size_t i = 0; i < 2; i++)
            OCL_CHECK("%s", executable_queries[i].name)
                OCL_ASSERT_ERROR(ocl_query(of, executable_queries[i].query, 0, NULL, &(size_t){0}),
                                 CL_INVALID_PROGRAM_EXECUTABLE, "Program Object Queries");
    if (is_built) {
        OCL_CHECK_QUERY_SIZES(of, executable_queries);
        OCL_CHECK_ANSWER(of, CL_PROGRAM_NUM_KERNELS, size_t, 1);
        OCL_CHECK_TEXT_ANSWER(of, CL_PROGRAM_KERNEL_NAMES, "probe");
        check_kernel(expected);
    }
}

static cl_program built(void)
{
    return ocl_built(ocl_program_from_source(source), options);
}

static cl_program failed(void)
{
    cl_program made = ocl_program_from_source(source);
    OCL_ASSERT_ERROR(clBuildProgram(made, 0, NULL, "-D out=1", NULL, NULL),
                     CL_BUILD_PROGRAM_FAILURE, "Building Program Executables");
    return made;
}

static cl_program linked(const char *link_options)
{
    return ocl_linked((cl_program[]){ocl_compiled(source, options)}, 1, link_options);
}

static cl_program from_il(void)
{
    size_t bytes;
    const void *module = ocl_sample_module(&bytes);
    cl_program made;
    ocl_require_version(2, 1);
    ocl_require_spirv();
    OCL_CALL2(clCreateProgramWithIL, made, ctx, module, bytes);
    return made;
}

#define PROGRAM(name, made, origin, status, type, ...)                                             \
    OCL_VARIANT(name, check_program((struct expected){made, origin, CL_BUILD_##status,             \
                                                      CL_PROGRAM_BINARY_TYPE_##type,               \
                                                      .options = __VA_ARGS__}))

static void runtime_query_program(void)
{
    PROGRAM("source-unbuilt", ocl_program_from_source(source), FROM_SOURCE, NONE, NONE, "");
    PROGRAM("source-built", built(), FROM_SOURCE, SUCCESS, EXECUTABLE, options);
    PROGRAM("source-failed", failed(), FROM_SOURCE, ERROR, NONE, "-D out=1");
    PROGRAM("source-compiled", ocl_compiled(source, options), FROM_SOURCE, SUCCESS, COMPILED_OBJECT,
            options);
    PROGRAM("source-cloned_kernel", (ocl_require_version(2, 1), built()), FROM_SOURCE, SUCCESS,
            EXECUTABLE, NULL, .cloned = true);
    PROGRAM("link-library", linked("-create-library"), FROM_LINK, SUCCESS, LIBRARY,
            "-create-library");
    PROGRAM("link-executable", linked(NULL), FROM_LINK, SUCCESS, EXECUTABLE, "");
    PROGRAM("binary-unbuilt", ocl_reloaded(built()), FROM_BINARY, NONE, EXECUTABLE, "");
    PROGRAM("binary-built", ocl_built(ocl_reloaded(built()), options), FROM_BINARY, SUCCESS,
            EXECUTABLE, options);
    PROGRAM("binary-object", ocl_reloaded(ocl_compiled(source, options)), FROM_BINARY, NONE,
            COMPILED_OBJECT, "");
    PROGRAM("il-unbuilt", from_il(), FROM_IL, NONE, NONE, "");
    PROGRAM("il-built", ocl_built(from_il(), NULL), FROM_IL, SUCCESS, EXECUTABLE, "");
}

OCL_LIST_CASE(runtime_query_program, "Asks every query of programs and kernels of each origin.")

OCL_CLAUSE("Program Object Queries; Kernel Object Queries")
