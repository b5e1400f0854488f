/* Empty and very long names, sources, options and lists. The specification limits none of them. */
#include "utests/lib/building.h"
#include "utests/lib/query.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

static const char *name_of_length(size_t length, char last)
{
    char *name = memset(ocl_alloc_zeroed(length + 1), 'n', length);
    name[length - 1] = last;
    return name;
}

static void assert_stores(const char *name, cl_int expected)
{
    ocl_kernel(ocl_guarded_text(name));
    ocl_assert_text_answer(OCL_OF(KERNEL, kernel), CL_KERNEL_FUNCTION_NAME, name);
    buf[0] = ocl_output_buffer(sizeof expected);
    OCL_ARGS(buf[0]);
    globals[0] = locals[0] = 1;
    OCL_NDRANGE(1);
    OCL_ASSERT_EQUAL(*(cl_int *)ocl_read(buf[0]), expected);
}

/* Two names that differ only in their last letter. Drivers use them for files. */
static void kernel_names(size_t length, bool from_binary)
{
    const char *first = name_of_length(length, 'a'), *second = name_of_length(length, 'b');
    program = ocl_program_from_source(ocl_format("kernel void %s(global int *out) { *out = 1; }\n"
                                                 "kernel void %s(global int *out) { *out = 2; }\n",
                                                 first, second));
    OCL_CHECK("run") {
        ocl_built(program, NULL);
        OCL_ASSERT_EQUAL(strlen(ocl_answer_text(OCL_OF(PROGRAM, program), CL_PROGRAM_KERNEL_NAMES)),
                         2 * length + 1);
        if (from_binary)
            program = ocl_built(ocl_reloaded(program), NULL);
        assert_stores(first, 1);
        assert_stores(second, 2);
    }
}

static void other_names(size_t length)
{
    const char *argument = name_of_length(length, 'a'), *type = name_of_length(length, 't');
    const char *function = name_of_length(length, 'f'), *variable = name_of_length(length, 'v');
    ocl_require_source_form();
    OCL_CHECK("run") {
        ocl_build(
            ocl_format("typedef int %2$s;\nint %3$s(void) { return 3; }\n"
                       "kernel void k(global %2$s *%1$s) {\n"
                       "    local volatile int %4$s;\n    %4$s = %3$s();\n    *%1$s = %4$s;\n}\n",
                       argument, type, function, variable),
            "-cl-kernel-arg-info");
        assert_stores("k", 3);
        OCL_CHECK_TEXT_ANSWER(OCL_OF(ARGUMENT, kernel, 0), CL_KERNEL_ARG_NAME, argument);
        OCL_CHECK_TEXT_ANSWER(OCL_OF(ARGUMENT, kernel, 0), CL_KERNEL_ARG_TYPE_NAME,
                              ocl_format("%s*", type));
    }
}

static void without_kernels(const char *source)
{
    cl_uint count = CL_UINT_MAX;
    program = ocl_program_from_source(ocl_guarded_text(source));
    OCL_CHECK("build") {
        const cl_int status = clBuildProgram(program, 1, &device, NULL, NULL, NULL);
        if (!*source && status == CL_BUILD_PROGRAM_FAILURE)
            ocl_skip("the compiler refuses a source without declarations, as C allows");
        ocl_assert_built("clBuildProgram", status, program);
        OCL_CHECK_ANSWER(OCL_OF(PROGRAM, program), CL_PROGRAM_NUM_KERNELS, size_t, 0);
        OCL_CHECK_TEXT_ANSWER(OCL_OF(PROGRAM, program), CL_PROGRAM_KERNEL_NAMES, "");
        OCL_CHECK("kernels") {
            OCL_CALL(clCreateKernelsInProgram, program, 0, NULL, &count);
            OCL_ASSERT_EQUAL(count, 0);
        }
        OCL_CHECK("reloaded")
            ocl_built(ocl_reloaded(program), NULL);
    }
}

static void without_arguments(void)
{
    cl_event *done = ocl_event();
    OCL_CREATE_KERNEL_FROM_SOURCE("kernel void k(void) {}", "k", NULL);
    OCL_CHECK_ANSWER(OCL_OF(KERNEL, kernel), CL_KERNEL_NUM_ARGS, cl_uint, 0);
    if (ocl_has_version(2, 1))
        OCL_CALL2(clCloneKernel, kernel, kernel);
    OCL_CALL(clEnqueueNDRangeKernel, queue, kernel, 1, NULL, OCL_SIZES(1), NULL, 0, NULL, done);
    OCL_WAIT_FOR(*done);
}

/* Each piece is one character, and the whole is one line. */
static void many_pieces(void)
{
    const char *source = ocl_probe_source(ocl_format("/*%0300000d*/", 0), "5");
    const size_t count = strlen(source);
    const char **strings = ocl_guarded(count * sizeof *strings);
    size_t *lengths = ocl_guarded(count * sizeof *lengths);
    for (size_t i = 0; i < count; i++) {
        strings[i] = source + i;
        lengths[i] = 1;
    }
    ocl_require_compiler();
    OCL_CALL2(clCreateProgramWithSource, program, ctx, count, strings, lengths);
    OCL_ASSERT_BYTES(ocl_answer_of_size(OCL_OF(PROGRAM, program), CL_PROGRAM_SOURCE, count + 1),
                     source, count + 1);
    ocl_check_probe("value", ocl_built(program, NULL), 5);
}

static void many_kernels(void)
{
    enum { KERNELS = 300 };
    struct ocl_text source = {0};
    cl_uint count;
    for (int i = 0; i < KERNELS; i++)
        ocl_append(&source, "kernel void k%d(global int *out) { *out = %d; }\n", i, i);
    ocl_build(source.chars, NULL);
    OCL_CALL(clCreateKernelsInProgram, program, KERNELS, ocl_guarded(KERNELS * sizeof kernel),
             &count);
    OCL_ASSERT_EQUAL(count, KERNELS);
    const char *names =
        ocl_format(";%s;", ocl_answer_text(OCL_OF(PROGRAM, program), CL_PROGRAM_KERNEL_NAMES));
    OCL_ASSERT_EACH_EQUAL(i, KERNELS, strstr(names, ocl_format(";k%zu;", i)) != NULL, 1);
    assert_stores("k29", 29);
}

static void long_option(size_t length)
{
    const char *name = name_of_length(length, 'm');
    const char *options = ocl_guarded_text(ocl_format("-D %s=7", name));
    program = ocl_program_from_source(ocl_probe_source("", name));
    OCL_CHECK("build") {
        ocl_check_probe("value", ocl_built(program, options), 7);
        OCL_CHECK_TEXT_ANSWER(OCL_OF(BUILD, program), CL_PROGRAM_BUILD_OPTIONS, options);
    }
}

/* The log's contents are the driver's own, but it must be one whole text. */
static void long_log(void)
{
    program =
        ocl_program_from_source(ocl_format("#error %%s%%n%%s %s\n", name_of_length(100000, 'e')));
    OCL_ASSERT_ERROR(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_BUILD_PROGRAM_FAILURE,
                     "Building Program Executables");
    ocl_answer_text(OCL_OF(BUILD, program), CL_PROGRAM_BUILD_LOG);
}

/* With the least room that a device may have, a kernel can take 128 arguments of 8 bytes. */
static void many_arguments(const char *type)
{
    const size_t count = ocl_min(ocl_device_number(CL_DEVICE_MAX_PARAMETER_SIZE) / 8, 300) - 1;
    const bool are_buffers = strchr(type, '*');
    struct ocl_text parameters = {0}, sum = {0};
    cl_uint expected = 0;
    for (size_t i = 1; i <= count; i++) {
        ocl_append(&parameters, ", %s a%zu", type, i);
        ocl_append(&sum, " + %zu * %sa%zu", i, are_buffers ? "*" : "", i);
    }
    OCL_CREATE_KERNEL_FROM_SOURCE(ocl_format("kernel void k(global uint *out%s) { *out = 0%s; }",
                                             parameters.chars, sum.chars),
                                  "k", NULL);
    for (cl_uint i = 1; i <= count; i++) {
        const cl_uint value = ocl_random_below(1000);
        expected += i * value;
        if (are_buffers)
            OCL_ARG(i, (cl_mem){ocl_input_buffer(&value, sizeof value)});
        else
            OCL_ARG(i, value);
    }
    buf[0] = ocl_output_buffer(sizeof expected);
    OCL_ARG(0, buf[0]);
    globals[0] = locals[0] = 1;
    OCL_NDRANGE(1);
    OCL_ASSERT_EQUAL(*(cl_uint *)ocl_read(buf[0]), expected);
}

enum { LONG_LIST = 3000 };

static void long_wait_list(void)
{
    cl_event *list = ocl_guarded(LONG_LIST * sizeof *list), *done = ocl_event();
    for (size_t i = 0; i < LONG_LIST; i++)
        list[i] = ocl_new_gate(ctx);
    OCL_CALL(clEnqueueMarkerWithWaitList, queue, LONG_LIST, list, done);
    for (size_t i = 0; i < LONG_LIST - 1; i++)
        ocl_open_gate(list[i]);
    ocl_assert_held_then_open(queue, *done, list[LONG_LIST - 1]);
    OCL_CALL(clWaitForEvents, LONG_LIST, list);
    OCL_WAIT_FOR(*done);
}

/* A driver that starts each command from the end of the one before may run out of stack. */
static void long_chain(void)
{
    enum { MARKERS = 20000 };
    cl_event gate = ocl_new_gate(ctx), *done = ocl_event();
    OCL_CALL(clEnqueueMarkerWithWaitList, queue, 1, &gate, NULL);
    ocl_set_gate_later(gate, CL_COMPLETE);
    for (size_t i = 1; i <= MARKERS; i++)
        OCL_CALL(clEnqueueMarkerWithWaitList, queue, 0, NULL, i == MARKERS ? done : NULL);
    OCL_WAIT_FOR(*done);
    OCL_ASSERT_EQUAL(ocl_status_of(*done), CL_COMPLETE);
}

/* One buffer is in the list many times. */
static void long_migration(void)
{
    enum { BUFFERS = 500 };
    cl_mem *list = ocl_guarded(BUFFERS * sizeof *list);
    for (size_t i = 0; i < BUFFERS; i++)
        list[i] = i % 5 == 4 ? list[0] : ocl_input_buffer(&i, sizeof i);
    OCL_CALL(clEnqueueMigrateMemObjects, queue, BUFFERS, list, 0, OCL_NO_EVENTS);
    OCL_ASSERT_EQUAL(*(size_t *)ocl_read(list[BUFFERS - 2]), BUFFERS - 2);
    OCL_ASSERT_EQUAL(*(size_t *)ocl_read(list[BUFFERS - 1]), 0);
}

static void runtime_length(void)
{
    OCL_VARIANT("kernel_name-1", kernel_names(1, false));
    OCL_VARIANT("kernel_name-300", kernel_names(300, false));
    OCL_VARIANT("kernel_name-1100", kernel_names(1100, false));
    OCL_VARIANT("kernel_name-5000", kernel_names(5000, false));
    OCL_VARIANT("kernel_name-300_in_binary", kernel_names(300, true));
    OCL_VARIANT("other_names-5000", other_names(5000));
    OCL_VARIANT("source-empty", without_kernels(""));
    OCL_VARIANT("source-functions_only", without_kernels("int f(void) { return 1; }"));
    OCL_VARIANT("source-many_pieces", many_pieces());
    OCL_VARIANT("source-many_kernels", many_kernels());
    OCL_VARIANT("option-1100", long_option(1100));
    OCL_VARIANT("option-70000", long_option(70000));
    OCL_VARIANT("log", long_log());
    OCL_VARIANT("arguments-none", without_arguments());
    OCL_VARIANT("arguments-values", many_arguments("uint"));
    OCL_VARIANT("arguments-buffers", many_arguments("global uint *"));
    OCL_VARIANT("wait_list", long_wait_list());
    OCL_VARIANT("chain_of_markers", long_chain());
    OCL_VARIANT("migration", long_migration());
}

OCL_LIST_CASE(runtime_length, "Gives the driver empty and very long names, sources and lists.")

OCL_CLAUSE("Program Objects; Kernel Objects; Event Objects")
