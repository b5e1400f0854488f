/* Cases that fail a check. */
#include "trace.h"

#include <pthread.h>

static void assertion(void)
{
    puts("said before failing");
    ocl_trying("the number %d", 7);
    OCL_ASSERT(ocl_param("n") == 0);
}

static void call(void)
{
    OCL_CREATE_BUFFER(buf[0], 0, 0, NULL);
}

static cl_int status_after_other_calls(void)
{
    ocl_read(ocl_output_buffer(4));
    return CL_SUCCESS;
}

static void operand(void)
{
    OCL_ASSERT_ERROR(status_after_other_calls(), CL_INVALID_VALUE, "a clause");
}

static void elements(void)
{
    int grid[4][5] = {0};
    grid[2][3] = 41;
    grid[3][0] = 1;
    OCL_ASSERT_EACH_EQUAL_2D(x, 5, y, 4, grid[y][x], 0);
}

static void not_a_number(void)
{
    const float values[] = {1, NAN};
    OCL_ASSERT_EACH_NEAR(i, 2, values[i], 1, 1e30);
}

static void bytes(void)
{
    OCL_ASSERT_BYTES("abXd", "abcd", 4);
}

static void build(void)
{
    ocl_build("kernel void broken(void) { not_declared_anywhere++; }", NULL);
}

static void long_build(void)
{
    struct ocl_text source = {0};
    for (int i = 1; i <= 500; i++)
        ocl_append(&source, "constant int line_%d = %s;\n", i, i == 300 ? "undeclared" : "0");
    ocl_build_afresh(source.chars, NULL);
}

static void unwritten(void)
{
    OCL_CREATE_KERNEL("selftest_squares");
    buf[0] = ocl_output_buffer(64 * sizeof(cl_uint));
    OCL_ARGS(buf[0]);
    globals[0] = 6;
    locals[0] = 1;
    OCL_NDRANGE(1);
    const cl_uint *out = ocl_read(buf[0]);
    const cl_ushort *halves = (const cl_ushort *)out;
    const float *reals = (const float *)out;
    const cl_uint written = 65535;
    OCL_CHECK("integer")
        OCL_ASSERT_EACH_EQUAL(i, 8, out[i], i * i);
    OCL_CHECK("narrow")
        OCL_ASSERT_EQUAL(halves[20], 0);
    OCL_CHECK("real")
        OCL_ASSERT_EACH_NEAR(i, 1, reals[10], 1, 0.25);
    OCL_CHECK("bytes")
        OCL_ASSERT_BYTES(&out[10], "abcd", 4);
    OCL_CHECK("written")
        OCL_ASSERT_EQUAL(written, 0);
    OCL_CHECK("argument")
        OCL_SET_ARG(5, 3, "ab");
}

static void missing_file(void)
{
    OCL_CREATE_KERNEL("no_such_kernel");
}

static void *fail_elsewhere(void *message)
{
    OCL_FAIL("%s", (char *)message);
}

static void thread(void)
{
    pthread_t other;
    pthread_create(&other, NULL, fail_elsewhere, "failed on another thread");
    pthread_join(other, NULL);
}

static void bad_bytes(void)
{
    static const char garbage[] = "<a b=\"c\">&amp; ]]> \001\033[31m \xff\xfe \xef\xbf\xbe "
                                  "\xed\xa0\x80 caf\xc3\xa9 \0 after the zero \xc3";
    fwrite(garbage, 1, sizeof garbage - 1, stderr);
    OCL_FAIL("%s", garbage);
}

OCL_NAMED_CASE(failing, "failing", assertion, "Fails in each way that the API offers.")
{
    OCL_UTEST("assertion", .params = "n=1");
    OCL_UTEST("call", .run = call);
    OCL_UTEST("operand", .run = operand);
    OCL_UTEST("elements", .run = elements);
    OCL_UTEST("not_a_number", .run = not_a_number);
    OCL_UTEST("bytes", .run = bytes);
    OCL_UTEST("build", .run = build);
    OCL_UTEST("long_build", .run = long_build);
    OCL_UTEST("unwritten", .run = unwritten);
    OCL_UTEST("missing_file", .run = missing_file);
    OCL_UTEST("thread", .run = thread);
    OCL_UTEST("bad_bytes", .run = bad_bytes);
}

static void flaky(void)
{
    const bool first = is_first_time("flaky");
    puts(first ? "first attempt" : "later attempt");
    OCL_ASSERT(!first);
}
OCL_SIMPLE_CASE(flaky, "Fails the first time only.")

OCL_CLAUSE("Sections of Failing")

static void wrong(void)
{
    OCL_CHECK("result") {
        trace(ocl_data());
        OCL_FAIL("a wrong result");
    }
}

static void unnamed(void)
{
    trace(ocl_data());
    OCL_FAIL("outside any named check");
}

OCL_CASE(wrong, "Records its process, and fails.")
{
    OCL_UTEST("harmless", .data = "harmless", .harmless = true);
    OCL_UTEST("unnamed", .data = "unnamed", .harmless = true, .run = unnamed);
    OCL_UTEST("plain", .data = "plain");
    OCL_UTEST("last", .data = "last");
}
