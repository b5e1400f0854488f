/* When printf's output appears, and that none of it is lost. */
#include "utests/lib/groups.h"
#include "utests/lib/printed.h"
#include "utests/lib/variant_list.h"

#include <unistd.h>

static void make_kernel(const char *name)
{
    ocl_require_version(1, 2);
    OCL_CREATE_KERNEL_FROM_FILE("printf_output", name);
}

static void prepare_count(cl_uint first, cl_uint lines)
{
    make_kernel("count");
    OCL_ARGS(first, lines);
}

static const char *counted(size_t lines)
{
    struct ocl_text text = {0};
    for (size_t i = 0; i < lines; i++)
        ocl_append(&text, "%zu\n", i);
    return text.chars;
}

static void assert_counted(const char *text, size_t lines)
{
    const char *expected = counted(lines);
    OCL_ASSERT_EQUAL(strlen(text), strlen(expected));
    OCL_ASSERT_BYTES(text, expected, strlen(expected));
}

static void one_work_item(cl_uint lines)
{
    /* How much of the buffer a call takes is the driver's affair, so this leaves plenty. */
    if (ocl_device_number(CL_DEVICE_PRINTF_BUFFER_SIZE) < 128 * (size_t)lines)
        ocl_skip("needs a larger buffer for printf");
    prepare_count(0, lines);
    assert_counted(ocl_printed_by_launch(1, 1), lines);
}

/* Their output may be mixed in any way, so only the number of each character is fixed. */
static void many_work_items(void)
{
    size_t printed[UCHAR_MAX + 1] = {0}, expected[UCHAR_MAX + 1] = {0};

    prepare_count(0, 1);
    const size_t group = ocl_fit_group(ocl_is_embedded() ? 2 : 32), items = 7 * group;
    for (const char *at = ocl_printed_by_launch(items, group); *at; at++)
        printed[(unsigned char)*at]++;
    for (const char *at = counted(items); *at; at++)
        expected[(unsigned char)*at]++;
    OCL_ASSERT_EACH_EQUAL(character, OCL_COUNT(printed), printed[character], expected[character]);
}

enum wait { FINISH, WAIT_FOR_EVENT, POLL_EVENT, BLOCKING_READ };

static void flushed_by(enum wait wait)
{
    enum { LAUNCHES = 3, LINES = 2 };
    const size_t one = 1;
    cl_event *last = NULL;

    prepare_count(0, LINES);
    buf[0] = ocl_input_buffer(&one, sizeof one);
    ocl_begin_capture();
    for (cl_uint first = 0; first < LAUNCHES * LINES; first += LINES) {
        last = wait == WAIT_FOR_EVENT || wait == POLL_EVENT ? ocl_event() : NULL;
        OCL_ARG(0, first);
        OCL_CALL(clEnqueueNDRangeKernel, queue, kernel, 1, NULL, &one, &one, 0, NULL, last);
    }
    if (wait == FINISH) {
        OCL_FINISH();
    } else if (wait == WAIT_FOR_EVENT) {
        OCL_CALL(clWaitForEvents, 1, last);
    } else if (wait == POLL_EVENT) {
        OCL_FLUSH();
        while ((cl_int)OCL_QUERY(clGetEventInfo, *last, CL_EVENT_COMMAND_EXECUTION_STATUS) > 0)
            usleep(100);
    } else {
        ocl_read(buf[0]);
    }
    assert_counted(ocl_end_capture(), LAUNCHES * LINES);
}

/* The form is the driver's choice, but two addresses cannot look the same. */
static void pointers(void)
{
    static const char *const spaces[] = {"global", "constant", "local", "private"};
    const cl_int pair[2] = {0};

    make_kernel("pointers");
    buf[0] = ocl_input_buffer(pair, sizeof pair);
    OCL_ARGS(buf[0], buf[0]);
    OCL_SET_ARG(2, sizeof pair, NULL);
    char *rest = ocl_format("%s", ocl_printed_by_launch(1, 1));
    for (size_t i = 0; i < OCL_COUNT(spaces); i++) {
        const char *first = strsep(&rest, "\n"), *second = strsep(&rest, "\n");
        OCL_CHECK("%s", spaces[i])
            OCL_ASSERT(first && second && *first && *second && strcmp(first, second) != 0);
    }
}

/* The buffer for the output has to reach functions that the compiler does not inline. */
static void from_functions(const char *options)
{
    ocl_require_version(1, 2);
    ocl_kernel_from_file("printf_output.cl", "through_functions", options);
    OCL_ARGS((cl_uint){0});
    assert_counted(ocl_printed_by_launch(1, 1), 6);
}

static void printf_output(void)
{
    OCL_VARIANT("few_lines", one_work_item(5));
    OCL_VARIANT("many_lines", one_work_item(5000));
    OCL_VARIANT("many_work_items", many_work_items());
    OCL_VARIANT("finish", flushed_by(FINISH));
    OCL_VARIANT("wait_for_event", flushed_by(WAIT_FOR_EVENT));
    OCL_VARIANT("poll_event", flushed_by(POLL_EVENT));
    OCL_VARIANT("blocking_read", flushed_by(BLOCKING_READ));
    OCL_VARIANT("pointers", pointers());
    OCL_VARIANT("functions", from_functions(NULL));
    OCL_VARIANT("functions_unoptimized", from_functions("-cl-opt-disable"));
}

OCL_LIST_CASE(printf_output,
              "printf from loops, functions, many work-items and launches; pointers.")

OCL_CLAUSE("OpenCL C, printf Output Synchronization")
