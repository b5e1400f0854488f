/* Each row builds a kernel with some options, and asks it for one value. */
#include "utests/lib/building.h"
#include "utests/lib/guarded.h"
#include "utests/lib/query.h"

#include <unistd.h>

static const char relaxed_macro[] = "#ifdef __FAST_RELAXED_MATH__\n"
                                    "#define RELAXED __FAST_RELAXED_MATH__\n"
                                    "#else\n"
                                    "#define RELAXED 0\n"
                                    "#endif";

static const struct row {
    const char *name, *options, *expression;
    cl_int expected;
    int major_version, minor_version;
} rows[] = {
    {"define", "-D BARE -D SUM=(20+300) -D EQUAL=(4==4)", "BARE + SUM + 4000 * EQUAL", 4321, 1, 0},
    {"spare_spaces", "  -D  A=1   -D B=20  ", "A + B", 21, 1, 0},
    {"empty", "", "RELAXED", 0, 1, 0},
    {"fast_relaxed_math", "-cl-fast-relaxed-math", "RELAXED", 1, 1, 0},
    {"other_math",
     "-cl-mad-enable -cl-no-signed-zeros -cl-unsafe-math-optimizations -cl-denorms-are-zero -w",
     "RELAXED + 5", 5, 1, 0},
    {"single_precision_constant", "-cl-single-precision-constant", "sizeof(0.1)", 4, 1, 0},
    {"language_1_2", "-cl-std=CL1.2 -Werror", "__OPENCL_C_VERSION__", 120, 1, 2},
    {"language_3_0", "-cl-std=CL3.0", "__OPENCL_C_VERSION__", 300, 3, 0},
    {"language_1_1", "-cl-std=CL1.1", "__OPENCL_C_VERSION__", 110, 1, 1},
    {"only_spaces", "   ", "RELAXED", 0, 1, 0},
    {"empty_definition", "-D NOTHING= -D A=2", "NOTHING A NOTHING", 2, 1, 0},
    {"defined_in_order", "-D A=1 -D B=A -D A=3", "B", 3, 1, 0},
    {"definition_like_option", "-D w=4 -D g=3 -D A=-w -D B=-g", "A * B", 12, 1, 0},
    {"definition_with_signs", "-D A=(1<2?7%4:0)&~0|8^1 -D LIST=1,2", "(A) + max(LIST)", 13, 1, 0},
    {"option_in_definition", "-D cl=9 -D fast=1 -D relaxed=2 -D math=3 -D A=-cl-fast-relaxed-math",
     "A + 100 * RELAXED", -15, 1, 0},
    {"repeated", "-w -w -cl-mad-enable -cl-mad-enable -D A=6 -D A=6", "A", 6, 1, 0},
    {"opt_disable", "-cl-opt-disable", "RELAXED + abs(-5)", 5, 1, 0},
    {"finite_math", "-cl-finite-math-only", "RELAXED + 5", 5, 1, 0},
    {"options_of_2_0", "-g -cl-uniform-work-group-size", "abs(-6)", 6, 2, 0},
    {"options_of_2_1", "-cl-no-subgroup-ifp", "7", 7, 2, 1},
    {"language_default", NULL, "__OPENCL_C_VERSION__ / 100", 1, 1, 2},
};

static void compiler_build_option(void)
{
    const struct row *row = ocl_axis_row("row");
    ocl_require_version(row->major_version, row->minor_version);
    ocl_trying("%s, with options \"%s\"", row->expression, row->options ? row->options : "");
    ocl_build(ocl_probe_source(relaxed_macro, row->expression),
              row->options ? ocl_guarded_text(row->options) : NULL);
    ocl_check_probe("value", program, row->expected);
}

static void many_defines(void)
{
    enum { DEFINES = 400 };
    struct ocl_text options = {0}, sum = {0};
    for (int i = 1; i <= DEFINES; i++) {
        ocl_append(&options, "-D NUMBER_%d=%d ", i, i);
        ocl_append(&sum, "+ NUMBER_%d", i);
    }
    ocl_build(ocl_probe_source("", sum.chars), options.chars);
    ocl_check_probe("value", program, DEFINES * (DEFINES + 1) / 2);
}

/* One source, whose meaning lies in the options alone. */
static void two_programs(void)
{
    const char *source = ocl_probe_source("", "VALUE");
    cl_program first = ocl_built(ocl_program_from_source(source), "-D VALUE=1");
    cl_program second = ocl_built(ocl_program_from_source(source), "-D VALUE=2");
    ocl_check_probe("first", first, 1);
    ocl_check_probe("second", second, 2);
}

static void rebuild(void)
{
    program = ocl_program_from_source(ocl_probe_source("", "VALUE"));
    ocl_check_probe("first", ocl_built(program, "-D VALUE=1"), 1);

    /* The finished launch may hold its kernel, and so bar a build, a little longer. */
    const double deadline = ocl_now() + 1;
    cl_int status;
    do {
        OCL_FINISH();
        status = clBuildProgram(program, 1, &device, "-D VALUE=2", NULL, NULL);
    } while (status == CL_INVALID_OPERATION && usleep(10000) == 0 && ocl_now() < deadline);
    ocl_assert_built("clBuildProgram", status, program);
    ocl_check_probe("second", program, 2);
}

static void rebuild_after_failure(void)
{
    program = ocl_program_from_source(ocl_probe_source("", "VALUE"));
    OCL_ASSERT_ERROR(clBuildProgram(program, 1, &device, NULL, NULL, NULL),
                     CL_BUILD_PROGRAM_FAILURE, "Building Program Executables");
    OCL_CHECK("second_build")
        ocl_check_probe("value", ocl_built(program, "-D VALUE=1"), 1);
}

/* A device that does not offer the option must fail to compile with it. */
static void rounded_divide(void)
{
    ocl_require_source_form();
    const char *option = "-cl-fp32-correctly-rounded-divide-sqrt";
    program =
        ocl_program_from_source(ocl_probe_source("", "as_int(1.0f / (3 + get_global_id(0)))"));
    if (ocl_device_number(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT)
        ocl_check_probe("value", ocl_built(program, option), 0x3eaaaaab);
    else
        OCL_CHECK("not_offered") {
            const cl_int status = clBuildProgram(program, 0, NULL, option, NULL, NULL);
            ocl_premise_without_bits(CL_DEVICE_SINGLE_FP_CONFIG,
                                     CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
            if (status == CL_SUCCESS)
                ocl_give_acceptance("clBuildProgram");
            OCL_ASSERTM(status != CL_SUCCESS,
                        "clBuildProgram took an option that the device does not offer");
        }
}

/* A value that is wrong or missing may also count as a failure to build. */
static void malformed(void)
{
    static const char *const options[][2] = {
        {"define_without_name", "-D"},          {"include_without_folder", "-I"},
        {"language_without_value", "-cl-std="}, {"unknown_language", "-cl-std=CL1.7"},
        {"bare_word", "no-such-thing"},         {"longer_option", "-cl-mad-enabled"},
        {"shorter_option", "-cl-mad"}};
    for (size_t i = 0; i < OCL_COUNT(options); i++)
        OCL_CHECK("%s", options[i][0]) {
            program = ocl_program_from_source(ocl_probe_source("", "1"));
            const cl_int status =
                clBuildProgram(program, 0, NULL, ocl_guarded_text(options[i][1]), NULL, NULL);
            ocl_trying("the option %s", options[i][1]);
            if (status != CL_BUILD_PROGRAM_FAILURE)
                ocl_assert_error("clBuildProgram", status, CL_INVALID_BUILD_OPTIONS,
                                 "Building Program Executables");
        }
}

/* The status, the options and the kernels are those of the latest build. */
static void failure_after_success(void)
{
    program = ocl_built(ocl_program_from_source(ocl_probe_source("", "VALUE")), "-D VALUE=1");
    OCL_ASSERT_ERROR(clBuildProgram(program, 0, NULL, "-D OTHER", NULL, NULL),
                     CL_BUILD_PROGRAM_FAILURE, "Building Program Executables");
    OCL_CHECK_ANSWER(OCL_OF(BUILD, program), CL_PROGRAM_BUILD_STATUS, cl_build_status,
                     CL_BUILD_ERROR);
    OCL_CHECK_TEXT_ANSWER(OCL_OF(BUILD, program), CL_PROGRAM_BUILD_OPTIONS, "-D OTHER");
}

static void rebuild_with_other_kernels(void)
{
    program = ocl_program_from_source(
        ocl_probe_source("#ifdef MORE\nkernel void more(int x, int y) {}\n#endif", "1"));
    ocl_built(program, "-D MORE");
    OCL_ASSERT_EQUAL(OCL_QUERY(clGetProgramInfo, program, CL_PROGRAM_NUM_KERNELS), 2);
    ocl_built(program, NULL);
    OCL_CHECK_TEXT_ANSWER(OCL_OF(PROGRAM, program), CL_PROGRAM_KERNEL_NAMES, "probe");
    OCL_CHECK_TEXT_ANSWER(OCL_OF(BUILD, program), CL_PROGRAM_BUILD_OPTIONS, "");
    ocl_check_probe("value", program, 1);
}

/* Valid source that compilers warn of. It is new each time, since a cache may not keep logs. */
static const char *doubtful_source(void)
{
    return ocl_probe_source(ocl_format("void idle_%.0f(int x) { x == 1; }", 1e6 * ocl_now()), "1");
}

/* Looks for that one warning, since a log may hold anything else. */
static bool warns(const char *options)
{
    ocl_require_source_form();
    return strcasestr(ocl_build_log(ocl_build_afresh(doubtful_source(), options)), "comparison");
}

static void warnings(void)
{
    if (!warns(NULL))
        ocl_skip("the compiler does not warn of an unused comparison");
    program = ocl_program_from_source(doubtful_source());
    OCL_CHECK("as_errors")
        OCL_ASSERT_ERROR(clBuildProgram(program, 1, &device, "-Werror", NULL, NULL),
                         CL_BUILD_PROGRAM_FAILURE, "Options to Request or Suppress Warnings");
    OCL_CHECK("suppressed")
        if (warns("-w"))
            OCL_FAIL("the log has a warning despite -w:\n%s", ocl_build_log(program));
}

OCL_CASE(compiler_build_option, "Build options, and building again with others.")
{
    OCL_AXIS(row, rows)
        OCL_UTEST("{row}");
    OCL_UTEST("many_defines", .run = many_defines);
    OCL_UTEST("warnings", .run = warnings);
    OCL_UTEST("rounded_divide", .run = rounded_divide);
    OCL_UTEST("malformed", .run = malformed);
    OCL_UTEST("failure_after_success", .run = failure_after_success);
    OCL_UTEST("rebuild_with_other_kernels", .run = rebuild_with_other_kernels);
    OCL_UTEST("two_programs", .run = two_programs);
    OCL_UTEST("rebuild", .run = rebuild);
    OCL_UTEST("rebuild_after_failure", .run = rebuild_after_failure);
}

OCL_CLAUSE("Building Program Executables; Compiler Options")
