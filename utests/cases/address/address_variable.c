/* A program keeps its variables' values, so each variant builds a new one. */
#include "utests/lib/building.h"
#include "utests/lib/groups.h"
#include "utests/lib/language.h"
#include "utests/lib/named_results.h"

#define FEATURE "__opencl_c_program_scope_global_variables"
enum { ITEMS = 16, LEAST_LIMIT = 64 << 10 };

static const struct ocl_named_results *build(void)
{
    const struct ocl_named_results *results =
        ocl_named_results("address_variable.cl", ITEMS, ocl_require_language_2_feature(FEATURE));
    ocl_build_afresh(ocl_kernel_source("address_variable.cl"), results->options);
    return results;
}

static void launch(void)
{
    globals[0] = ITEMS;
    locals[0] = ocl_fit_group(4);
    OCL_NDRANGE(1);
    OCL_FINISH();
}

static void gather(const char *name, const struct ocl_named_results *results)
{
    ocl_kernel(name);
    OCL_ARGS(results->buffer);
    launch();
}

static void address_variable(void)
{
    static const cl_int partly[ITEMS] = {3, 6, [5] = 9}, numbers[] = {4, -5, 6};
    const struct ocl_named_results *results = build();

    gather("initializers", results);
    OCL_CHECK_RESULT(results, zeroed, i, 0);
    OCL_CHECK_RESULT(results, byte, i, 200);
    OCL_CHECK_RESULT(results, vector, i, i % 2 ? 8 : 1);
    OCL_CHECK_RESULT(results, without_qualifier, i, -7);
    OCL_CHECK_RESULT(results, partly_initialized, i, partly[i]);
    OCL_CHECK_RESULT(results, in_struct, i, 'x' + 5 + numbers[i % 3]);
    OCL_CHECK_RESULT(results, in_union, i, 0x3f800000);
    OCL_CHECK_RESULT(results, string, i, "abcdefghijklmnop"[i + 1]);
    OCL_CHECK_RESULT(results, misalignment, i, i % 2);
    OCL_CHECK_RESULT(results, in_kernel, i, 77);
    OCL_CHECK_RESULT(results, atomic, i, 42);
    OCL_CHECK_RESULT(results, flag, i, false);
}

static void pointers(void)
{
    const struct ocl_named_results *results = build();

    gather("pointers", results);
    OCL_CHECK_RESULT(results, to_element, i, 12 + i % 2);
    OCL_CHECK_RESULT(results, to_constant, i, 23 - i % 4);
    OCL_CHECK_RESULT(results, to_member, i, -5);
    OCL_CHECK_RESULT(results, null, i, true);
    OCL_CHECK_RESULT(results, constant_pointer, i, 11 + i % 3);
}

static void pointers_in_structs(void)
{
    const struct ocl_named_results *results = build();

    gather("pointers_in_structs", results);
    OCL_CHECK_RESULT(results, ring, i, 1 + 2 * i % 3);
}

/* Each launch has a new kernel object, which is released at once. */
static void change(cl_int amount)
{
    ocl_kernel("change");
    OCL_ARGS(amount);
    launch();
    OCL_CALL(clReleaseKernel, kernel);
    kernel = NULL;
}

static void check_changes(const struct ocl_named_results *results, cl_int launches, cl_int total)
{
    gather("report", results);
    OCL_CHECK_RESULT(results, array, i, total * i);
    OCL_CHECK_RESULT(results, scalar, i, launches);
    OCL_CHECK_RESULT(results, in_function, i, (i ? 0 : 100) + launches + 1);
    OCL_CHECK_RESULT(results, written_through_pointer, i, 12 + total);
    OCL_CHECK_RESULT(results, stored_pointer, i, 3 * total);
}

static void persistence(void)
{
    const struct ocl_named_results *results = build();

    change(5);
    change(70);
    cl_command_queue first = queue;
    OCL_CALL2(clCreateCommandQueue, queue, ctx, device, 0);
    change(900);
    queue = first;
    check_changes(results, 3, 975);
}

/* Two programs of one source, whose launches alternate. */
static void separate_programs(void)
{
    build();
    cl_program first = program;
    change(5);
    const struct ocl_named_results *results = build();
    cl_program second = program;
    change(70);
    program = first;
    change(900);
    program = second;
    check_changes(results, 1, 70);
}

static void large(void)
{
    const char *language = ocl_require_language_2_feature(FEATURE);
    const size_t limit =
        ocl_min(ocl_device_number(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE), LEAST_LIMIT);
    const size_t words = limit / sizeof(cl_uint), bytes = words * sizeof(cl_uint);
    const cl_uint *sent = ocl_random_bytes(bytes);

    ocl_build_afresh(ocl_kernel_source("address_variable_large.cl"),
                     ocl_format("%s -DWORDS=%zu", language, words));
    ocl_kernel("exchange");
    buf[0] = ocl_input_buffer(sent, bytes);
    OCL_ARGS(buf[0]);
    globals[0] = words;
    OCL_NDRANGE(1);
    const cl_uint *initial = ocl_read(buf[0]);
    OCL_NDRANGE(1);
    const cl_uint *kept = ocl_read(buf[0]);

    OCL_CHECK("initial")
        OCL_ASSERT_EACH_EQUAL(i, words, initial[i], 0u);
    OCL_CHECK("kept")
        OCL_ASSERT_EACH_EQUAL(i, words, kept[i], sent[i]);
    OCL_CHECK("total_size") {
        const size_t total = OCL_QUERY(clGetProgramBuildInfo, program, device,
                                       CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE);
        if (total < bytes) {
            ocl_give_answer(NULL, total, bytes, SIZE_MAX);
            OCL_FAIL("a program with a variable of %zu bytes reports %zu in all", bytes, total);
        }
    }
}

/* The two halves share one variable, and each has a static one of the same name. */
static void linked(void)
{
    const char *language = ocl_require_language_2_feature(FEATURE);
    const cl_program halves[] = {
        ocl_compiled("global int shared = 100; static global int own = 1;\n"
                     "int advance(void) { shared += 100; return ++own; }",
                     language),
        ocl_compiled(ocl_probe_source("extern global int shared; static global int own = 10;\n"
                                      "int advance(void);",
                                      "advance(); own += 10; *out += shared + own"),
                     language)};
    cl_program whole = ocl_linked(halves, 2, NULL);

    ocl_check_probe("first_launch", whole, 222);
    ocl_check_probe("second_launch", whole, 333);
}

OCL_CASE(address_variable, "Program-scope and static variables in global memory.")
{
    OCL_UTEST("initializers");
    OCL_UTEST("pointers", .run = pointers);
    OCL_UTEST("pointers_in_structs", .run = pointers_in_structs);
    OCL_UTEST("persistence", .run = persistence);
    OCL_UTEST("separate_programs", .run = separate_programs);
    OCL_UTEST("large", .run = large);
    OCL_UTEST("linked", .run = linked);
}

OCL_CLAUSE("OpenCL C, Usage for Declaration Scopes and Variable Types; OpenCL C, Initialization")
OCL_COVERS(FEATURE " OpenCL_C_2.0")
