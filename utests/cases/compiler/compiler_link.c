/* Programs that are compiled apart and then linked. */
#include "utests/lib/building.h"
#include "utests/lib/query.h"
#include "utests/lib/queueing.h"

#include <stdatomic.h>

static void objects(void)
{
    const cl_program halves[] = {ocl_compiled(OCL_SAMPLE_MAIN, NULL),
                                 ocl_compiled(OCL_SAMPLE_PARTS, NULL)};
    OCL_CHECK("link")
        ocl_check_sample("results", ocl_linked(halves, 2, NULL), 8);
}

/* The inputs are gone by the time that the kernel is made. */
static void library(void)
{
    cl_program parts = ocl_compiled(OCL_SAMPLE_PARTS, NULL);
    const cl_program inputs[] = {ocl_linked(&parts, 1, "-create-library"),
                                 ocl_compiled(OCL_SAMPLE_MAIN, NULL)};
    OCL_CHECK("link") {
        cl_program executable = ocl_linked(inputs, 2, NULL);
        OCL_CALL(clReleaseProgram, parts);
        OCL_CALL(clReleaseProgram, inputs[0]);
        OCL_CALL(clReleaseProgram, inputs[1]);
        ocl_check_sample("results", executable, 8);
    }
}

static void binary_types(void)
{
    cl_program object = ocl_compiled(ocl_probe_source("", "1"), NULL);
    OCL_ASSERT_EQUAL(ocl_binary_type(object), CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    cl_program archive = ocl_linked(&object, 1, "-create-library");
    OCL_ASSERT_EQUAL(ocl_binary_type(archive), CL_PROGRAM_BINARY_TYPE_LIBRARY);
    OCL_ASSERT_EQUAL(ocl_binary_type(ocl_linked(&archive, 1, NULL)),
                     CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
}

static cl_program caller(void)
{
    return ocl_compiled(ocl_probe_source("int supplied(void);", "supplied()"), NULL);
}

static cl_program supplier(int value)
{
    return ocl_compiled("int supplied(void) { return VALUE; }", ocl_format("-D VALUE=%d", value));
}

static void three_objects(void)
{
    const cl_program chain[] = {
        caller(), ocl_compiled("int last(void);\nint supplied(void) { return last() + 1; }", NULL),
        ocl_compiled("int last(void) { return 30; }", NULL)};
    ocl_check_probe("value", ocl_linked(chain, OCL_COUNT(chain), NULL), 31);
}

static void one_object_twice(void)
{
    cl_program shared = caller();
    cl_program first = ocl_linked((cl_program[]){shared, supplier(1)}, 2, NULL);
    cl_program second = ocl_linked((cl_program[]){shared, supplier(2)}, 2, NULL);
    ocl_check_probe("first", first, 1);
    ocl_check_probe("second", second, 2);
}

static void link_options(void)
{
    cl_program object = ocl_compiled(ocl_probe_source("", "1"), NULL);
    OCL_CHECK("link")
        ocl_check_probe("value", ocl_linked(&object, 1, "-cl-denorms-are-zero"), 1);
}

static void library_link_options(void)
{
    cl_program object = supplier(1);
    const cl_program inputs[] = {caller(),
                                 ocl_linked(&object, 1, "-create-library -enable-link-options")};
    ocl_check_probe("value", ocl_linked(inputs, 2, NULL), 1);
}

static void static_names(void)
{
    const char *own = "static constant int table[1] = {VALUE};\n"
                      "static int own(void) { return table[get_global_id(0)]; }\n"
                      "int supplied(void);\n";
    const cl_program units[] = {
        ocl_compiled(ocl_probe_source(own, "own() + supplied()"), "-D VALUE=1"),
        ocl_compiled(ocl_format("%sint supplied(void) { return own(); }", own), "-D VALUE=20")};
    OCL_CHECK("link")
        ocl_check_probe("value", ocl_linked(units, 2, NULL), 21);
}

/* One header includes the other. The second round changes nothing but a header. */
static void embedded_headers(void)
{
    const char *names[] = {"outer.h", "deep/er/inner.h"};
    ocl_require_linker();
    for (int value = 1; value <= 2; value++) {
        const cl_program headers[] = {
            ocl_program_from_source("#include \"deep/er/inner.h\"\n"),
            ocl_program_from_source(ocl_format("#define VALUE %d\n", value))};
        cl_program object =
            ocl_program_from_source(ocl_probe_source("#include \"outer.h\"", "VALUE"));
        ocl_assert_built("clCompileProgram",
                         clCompileProgram(object, 1, &device, NULL, 2, headers, names, NULL, NULL),
                         object);
        ocl_check_probe(value == 1 ? "first" : "changed", ocl_linked(&object, 1, NULL), value);
    }
}

/* Of two headers of one name, the first counts. */
static void repeated_header(void)
{
    const char *names[] = {"empty.h", "value.h", "value.h"};
    ocl_require_linker();
    const cl_program headers[] = {ocl_program_from_source("\n"),
                                  ocl_program_from_source("#define VALUE 1\n"),
                                  ocl_program_from_source("#define VALUE 2\n")};
    cl_program object = ocl_program_from_source(
        ocl_probe_source("#include <empty.h>\n#include <value.h>", "VALUE"));
    OCL_CHECK("compile") {
        ocl_assert_built("clCompileProgram",
                         clCompileProgram(object, 0, NULL, NULL, 3, headers, names, NULL, NULL),
                         object);
        ocl_check_probe("value", ocl_linked(&object, 1, NULL), 1);
    }
}

static void library_of_libraries(void)
{
    const cl_program archives[] = {ocl_linked((cl_program[]){supplier(6)}, 1, "-create-library"),
                                   ocl_linked((cl_program[]){caller()}, 1, "-create-library")};
    cl_program both = ocl_linked(archives, 2, "-create-library");
    ocl_check_probe("value", ocl_linked(&both, 1, NULL), 6);
}

static void shared_constant(void)
{
    const cl_program units[] = {
        ocl_compiled(
            ocl_probe_source("extern constant int table[];", "table[get_global_id(0) + 1]"), NULL),
        ocl_compiled("constant int table[] = {1, 12};", NULL)};
    OCL_CHECK("link")
        ocl_check_probe("value", ocl_linked(units, 2, NULL), 12);
}

static void compiled_again(void)
{
    cl_program object = supplier(1);
    OCL_CALL(clCompileProgram, object, 0, NULL, "-D VALUE=2", 0, NULL, NULL, NULL, NULL);
    ocl_check_probe("value", ocl_linked((cl_program[]){caller(), object}, 2, NULL), 2);
}

static void each_link_option(void)
{
    static const char *const options[] = {"no-signed-zeros", "unsafe-math-optimizations",
                                          "finite-math-only", "fast-relaxed-math",
                                          "no-subgroup-ifp"};
    cl_program object = ocl_compiled(ocl_probe_source("", "1"), NULL);
    for (size_t i = 0; i < OCL_COUNT(options) - !ocl_has_version(2, 1); i++)
        OCL_CHECK("%s", options[i])
            OCL_ASSERT_EQUAL(
                ocl_binary_type(ocl_linked(&object, 1, ocl_format("-cl-%s", options[i]))),
                CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
}

/* A link that could begin gives a program, which tells of the failure. */
static void assert_link_fails(const cl_program *inputs, cl_uint count, bool may_succeed)
{
    cl_int status;
    cl_program failed = clLinkProgram(ctx, 1, &device, NULL, count, inputs, NULL, NULL, &status);
    if (may_succeed && status == CL_SUCCESS)
        ocl_skip("the linker takes one of the definitions, as C allows");
    OCL_ASSERT_ERROR(status, CL_LINK_PROGRAM_FAILURE,
                     "Separate Compilation and Linking of Programs");
    OCL_CHECK("program") {
        if (!failed)
            ocl_give_object("clLinkProgram", true);
        OCL_ASSERTM(failed, "clLinkProgram returned NULL, so that the log cannot be read");
        ocl_answer_text(OCL_OF(BUILD, failed), CL_PROGRAM_BUILD_LOG);
        OCL_CHECK_ANSWER(OCL_OF(BUILD, failed), CL_PROGRAM_BUILD_STATUS, cl_build_status,
                         CL_BUILD_ERROR);
        OCL_CHECK("no_kernel") {
            clCreateKernel(failed, "probe", &status);
            OCL_ASSERT_ERROR(status, CL_INVALID_PROGRAM_EXECUTABLE, "Creating Kernel Objects");
        }
    }
}

static void undefined_function(void)
{
    assert_link_fails((cl_program[]){caller()}, 1, false);
}

static void defined_twice(void)
{
    assert_link_fails((cl_program[]){caller(), supplier(1), supplier(2)}, 3, true);
}

/* Static, as a faulty driver may call after the case has ended. */
static struct {
    cl_program program;
    cl_build_status status;
    atomic_int calls;
} notice;

static void CL_CALLBACK note(cl_program done, void *data)
{
    (void)data;
    notice.program = done;
    clGetProgramBuildInfo(done, device, CL_PROGRAM_BUILD_STATUS, sizeof notice.status,
                          &notice.status, NULL);
    notice.calls++;
}

static const char *const steps[] = {"build", "compile", "link"}, *const ends[] = {"success",
                                                                                  "failure"};
enum { BUILD, COMPILE, LINK };

/* With a callback, the call may return before it knows of a failure. */
static void notified(void)
{
    const long step = ocl_axis_value("step");
    const bool fails = ocl_axis_value("end");
    ocl_require_linker();
    cl_program made = step == LINK && fails ? caller()
                      : step == LINK
                          ? supplier(1)
                          : ocl_program_from_source(ocl_probe_source("", fails ? "?" : "1"));
    cl_int status;
    notice.calls = 0;
    OCL_CHECK("callback") {
        if (step == BUILD)
            status = clBuildProgram(made, 0, NULL, NULL, note, &notice);
        else if (step == COMPILE)
            status = clCompileProgram(made, 0, NULL, NULL, 0, NULL, NULL, note, &notice);
        else
            made =
                clLinkProgram(ctx, 0, NULL, NULL, 1, (cl_program[]){made}, note, &notice, &status);
        if (!fails)
            ocl_assert_built(steps[step], status, made);
        OCL_AWAIT(notice.calls,
                  status == CL_SUCCESS ? OCL_WORK_MILLISECONDS : OCL_NOTICE_MILLISECONDS,
                  "the callback had not come");
        OCL_ASSERTM(made && notice.program == made,
                    "the callback and the call have no one program");
        OCL_ASSERT_EQUAL(notice.status, fails ? CL_BUILD_ERROR : CL_BUILD_SUCCESS);
        OCL_ASSERT_EQUAL(notice.calls, 1);
    }
}

OCL_NAMED_CASE(link, "compiler_link", NULL, "Programs that are compiled apart and then linked.")
{
    OCL_UTEST("objects", .run = objects);
    OCL_UTEST("library", .run = library);
    OCL_UTEST("binary_types", .run = binary_types);
    OCL_UTEST("three_objects", .run = three_objects);
    OCL_UTEST("one_object_twice", .run = one_object_twice);
    OCL_UTEST("link_options", .run = link_options);
    OCL_UTEST("library_link_options", .run = library_link_options);
    OCL_UTEST("static_names", .run = static_names);
    OCL_UTEST("embedded_headers", .run = embedded_headers);
    OCL_UTEST("repeated_header", .run = repeated_header);
    OCL_UTEST("library_of_libraries", .run = library_of_libraries);
    OCL_UTEST("shared_constant", .run = shared_constant);
    OCL_UTEST("compiled_again", .run = compiled_again);
    OCL_UTEST("each_link_option", .run = each_link_option);
    OCL_UTEST("undefined_function", .run = undefined_function);
    OCL_UTEST("defined_twice", .run = defined_twice);
    OCL_AXIS_NAMES(step, steps)
        OCL_AXIS_NAMES(end, ends)
            OCL_UTEST("notified-{step}-{end}", .run = notified);
}

OCL_CLAUSE("Separate Compilation and Linking of Programs")
