/* Each row builds a kernel with some options, and asks it for one value. */
#include "building.h"

#include <unistd.h>

static const char macro_probes[] = "#ifdef __FAST_RELAXED_MATH__\n"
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
    {"language_default", NULL, "__OPENCL_C_VERSION__ / 100", 1, 1, 2},
};

static void compiler_build_option(void)
{
    const struct row *row = ocl_data();
    ocl_require_version(row->major_version, row->minor_version);
    ocl_trying("%s, with options \"%s\"", row->expression, row->options ? row->options : "");
    OCL_ASSERT_EQUAL(
        probe_value(ocl_build(probe_source(macro_probes, row->expression), row->options)),
        row->expected);
}

static void many_defines(void)
{
    enum { DEFINES = 400 };
    struct ocl_text options = {0}, sum = {0};
    cl_int total = 0;
    for (int i = 1; i <= DEFINES; i++) {
        total += i;
        ocl_append(&options, "-D NUMBER_%d=%d ", i, i);
        ocl_append(&sum, "+ NUMBER_%d", i);
    }
    OCL_ASSERT_EQUAL(probe_value(ocl_build(probe_source("", sum.chars), options.chars)), total);
}

/* One source, whose meaning lies in the options alone. */
static void two_programs(void)
{
    const char *source = probe_source("", "VALUE");
    cl_program first = built(program_from_source(source), "-D VALUE=1");
    cl_program second = built(program_from_source(source), "-D VALUE=2");
    OCL_ASSERT_EQUAL(probe_value(first), 1);
    OCL_ASSERT_EQUAL(probe_value(second), 2);
}

static void rebuild(void)
{
    cl_program subject = program_from_source(probe_source("", "VALUE"));
    OCL_ASSERT_EQUAL(probe_value(built(subject, "-D VALUE=1")), 1);

    /* The finished launch may hold its kernel, and so bar a build, a little longer. */
    const double deadline = ocl_now() + 1;
    cl_int status;
    do {
        OCL_FINISH();
        status = clBuildProgram(subject, 1, &device, "-D VALUE=2", NULL, NULL);
    } while (status == CL_INVALID_OPERATION && usleep(10000) == 0 && ocl_now() < deadline);
    assert_built("clBuildProgram", status, subject);
    OCL_ASSERT_EQUAL(probe_value(subject), 2);
}

static void rebuild_after_failure(void)
{
    cl_program subject = program_from_source(probe_source("", "VALUE"));
    OCL_ASSERT_ERROR(clBuildProgram(subject, 1, &device, NULL, NULL, NULL),
                     CL_BUILD_PROGRAM_FAILURE, "Building Program Executables");
    OCL_ASSERT_EQUAL(probe_value(built(subject, "-D VALUE=1")), 1);
}

/* Valid source that compilers warn of. It is new each time, since a cache may not keep logs. */
static const char *doubtful_source(void)
{
    return probe_source(ocl_format("void idle(long x) { x == %.0f; }", 1e6 * ocl_now()), "1");
}

/* Of that comparison. Whatever else a log holds is the driver's affair. */
static bool warns(cl_program subject)
{
    return strcasestr(ocl_build_log(subject), "comparison") != NULL;
}

static void warnings(void)
{
    if (!warns(ocl_build_afresh(doubtful_source(), NULL)))
        ocl_skip("the compiler does not warn of an unused comparison");
    if (warns(ocl_build_afresh(doubtful_source(), "-w")))
        OCL_FAIL("the log has a warning despite -w:\n%s", ocl_build_log(program));
    OCL_ASSERT_ERROR(
        clBuildProgram(program_from_source(doubtful_source()), 1, &device, "-Werror", NULL, NULL),
        CL_BUILD_PROGRAM_FAILURE, "Options to Request or Suppress Warnings");
}

OCL_CASE(compiler_build_option, "Build options, and building again with others.")
{
    for (size_t i = 0; i < OCL_COUNT(rows); i++)
        OCL_UTEST(rows[i].name, .data = &rows[i]);
    OCL_UTEST("many_defines", .run = many_defines);
    OCL_UTEST("warnings", .run = warnings);
    OCL_UTEST("two_programs", .run = two_programs);
    OCL_UTEST("rebuild", .run = rebuild);
    OCL_UTEST("rebuild_after_failure", .run = rebuild_after_failure);
}
