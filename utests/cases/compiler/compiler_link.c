/* Programs that are compiled apart and then linked. */
#include "utests/lib/building.h"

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

static void undefined_function(void)
{
    cl_program object = caller();
    cl_int status;
    clLinkProgram(ctx, 1, &device, NULL, 1, &object, NULL, NULL, &status);
    OCL_ASSERT_ERROR(status, CL_LINK_PROGRAM_FAILURE,
                     "Separate Compilation and Linking of Programs");
}

OCL_NAMED_CASE(link, "compiler_link", NULL, "Programs that are compiled apart and then linked.")
{
    OCL_UTEST("objects", .run = objects);
    OCL_UTEST("library", .run = library);
    OCL_UTEST("binary_types", .run = binary_types);
    OCL_UTEST("one_object_twice", .run = one_object_twice);
    OCL_UTEST("link_options", .run = link_options);
    OCL_UTEST("library_link_options", .run = library_link_options);
    OCL_UTEST("static_names", .run = static_names);
    OCL_UTEST("embedded_headers", .run = embedded_headers);
    OCL_UTEST("undefined_function", .run = undefined_function);
}

OCL_CLAUSE("Separate Compilation and Linking of Programs")
