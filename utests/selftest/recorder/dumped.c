/* Cases that fail on every driver, so that the tests can read their reproducers. */
#include "utests/lib/queueing.h"

/* Every element is 7, and the comment would break a careless generator of C or Markdown. */
static const cl_int *sevens(void)
{
    OCL_CREATE_KERNEL_FROM_SOURCE("// \"quotes\" \\n */ ?\?/ ``` %s \xc3\xa9\n"
                                  "kernel void unused(void)\n{\n}\n"
                                  "kernel void seven(global int *out)\n{\n"
                                  "    out[get_global_id(0)] = 7;\n}\n",
                                  "seven", NULL);
    buf[0] = ocl_output_buffer(64 * sizeof(cl_int));
    OCL_ARGS(buf[0]);
    globals[0] = 64;
    OCL_NDRANGE(1);
    return ocl_read(buf[0]);
}

static void dumped(void)
{
    const cl_int *out = sevens();
    OCL_ASSERT_EACH_EQUAL(i, 8, out[3 * i + 2], i == 5 ? -9 : 7);
}

static void with_tolerance(void)
{
    const cl_float *out = ocl_read(ocl_input_buffer((cl_float[]){1, 5}, 2 * sizeof(cl_float)));
    OCL_ASSERT_EACH_NEAR(i, 2, out[i], 1.0, 0.5);
}

static void around_zero(void)
{
    ocl_give_range(NULL, sevens(), sizeof(cl_int), -2, 2);
    OCL_FAIL("too far from 0");
}

static void without_evidence(void)
{
    OCL_ASSERTM(sevens()[0] == 8, "``` </details> */");
}

static void plain_condition(void)
{
    const cl_int *out = sevens();
    OCL_ASSERT(out[9] > 100 && out[9] <= 5000);
}

/* No range of one element says what each of these conditions does. */
static void doubtful_conditions(void)
{
    const cl_uint *out = ocl_read(ocl_input_buffer((cl_uint[]){7, 0, 5, 0}, 4 * sizeof(cl_uint)));
    size_t (*const count)(const char *) = strlen;
    OCL_CHECK("two_answers")
        OCL_ASSERT(out[0] <= out[2]);
    OCL_CHECK("alternative")
        OCL_ASSERT(out[0] == 0 || out[0] == (uintptr_t)out >> 4);
    OCL_CHECK("call")
        OCL_ASSERT(out[0] > 100 && (*count)("") == 0);
}

static void one_bit(void)
{
    const cl_uint *out = ocl_read(ocl_input_buffer(&(cl_uint){0}, sizeof(cl_uint)));
    OCL_ASSERT(*out & 1 << 28);
}

/* The second write is held back only by the first, which is to other memory. */
static void held_back(void)
{
    cl_event gate = ocl_new_gate(ctx), *done = ocl_event();
    const cl_int *data = ocl_alloc(sizeof *data);
    for (int i = 0; i < 2; i++) {
        OCL_CREATE_BUFFER(buf[i], 0, sizeof *data, NULL);
        OCL_CALL(clEnqueueWriteBuffer, queue, buf[i], CL_FALSE, 0, sizeof *data, data, !i,
                 i ? NULL : &gate, i ? done : NULL);
    }
    ocl_open_gate(gate);
    OCL_FINISH();
    OCL_ASSERT_EQUAL(ocl_status_of(*done), CL_QUEUED);
}

static void host_address(void)
{
    char *host = ocl_alloc(64);
    OCL_CREATE_BUFFER(buf[0], CL_MEM_USE_HOST_PTR, 64, host);
    OCL_ASSERT_EQUAL(OCL_QUERY(clGetMemObjectInfo, buf[0], CL_MEM_HOST_PTR), (uintptr_t)host + 13);
}

static void two_kinds(void)
{
    for (int i = 0; i < 2; i++)
        OCL_CHECK("first%d", i)
            OCL_CALL(clFinish, NULL);
    OCL_CHECK("second")
        OCL_CALL(clFlush, NULL);
    OCL_CHECK("own_crash")
        abort();
}

static void hang(void)
{
    OCL_WAIT_FOR(ocl_new_gate(ctx));
}

static void early_return(void)
{
    OCL_FINISH();
    ocl_give_early_return();
    OCL_FAIL("it did not wait");
}

static void printed(void)
{
    OCL_CREATE_KERNEL_FROM_SOURCE("kernel void say(int n) { printf(\"n is %d\\n\", n); }", "say",
                                  NULL);
    OCL_ARGS((cl_int){7});
    globals[0] = 1;
    OCL_NDRANGE(1);
    OCL_FINISH();
    ocl_give_printed(NULL, "\nn is 8\n");
    OCL_FAIL("another line was printed");
}

static void past_a_limit(void)
{
    cl_int status;
    clCreateBuffer(ctx, 0, ocl_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE) + 1, NULL, &status);
    ocl_assert_error("clCreateBuffer", status, CL_INVALID_CONTEXT, "Creating Buffer Objects");
}

static void woken(void)
{
    cl_event gate = ocl_new_gate(ctx);
    cl_int *out = ocl_alloc(sizeof *out);
    buf[0] = ocl_input_buffer(&(cl_int){7}, sizeof *out);
    ocl_set_gate_later(gate, CL_COMPLETE);
    OCL_CALL(clEnqueueReadBuffer, queue, buf[0], CL_TRUE, 0, sizeof *out, out, 1, &gate, NULL);
    OCL_ASSERT_EQUAL(*out, 8);
}

static void misaligned(void)
{
    const cl_buffer_region part = {ocl_device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 16, 1};
    cl_int status;
    OCL_CREATE_BUFFER(buf[0], 0, 4096, NULL);
    clCreateSubBuffer(buf[0], 0, CL_BUFFER_CREATE_TYPE_REGION, &part, &status);
    ocl_assert_error("clCreateSubBuffer", status, CL_INVALID_CONTEXT, "Creating Buffer Objects");
}

static void from_binary(void)
{
    size_t size;
    cl_int status;
    sevens();
    OCL_CALL(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    const unsigned char *binary = ocl_alloc(size);
    OCL_CALL(clGetProgramInfo, program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL);
    clCreateProgramWithBinary(ctx, 1, &device, &size, &binary, NULL, &status);
    OCL_FINISH();
    ocl_assert_error("a helper", status, CL_INVALID_BINARY, "Creating Program Objects");
}

/* The first fill leaves no trace in the answer. */
static void overwritten(void)
{
    buf[0] = ocl_output_buffer(sizeof(cl_int));
    for (cl_int value = 0x1111; value <= 0x2222; value += 0x1111)
        OCL_CALL(clEnqueueFillBuffer, queue, buf[0], &value, sizeof value, 0, sizeof value, 0, NULL,
                 NULL);
    const cl_int *out = ocl_read(buf[0]);
    OCL_ASSERT_EQUAL(*out, 0);
}

/* Only the wait for a command on another buffer says that the read has finished. */
static void awaited_later(void)
{
    cl_int value = 7, *out = ocl_alloc_zeroed(sizeof *out);
    cl_event *later = ocl_event();
    buf[0] = ocl_input_buffer(&value, sizeof value);
    buf[1] = ocl_output_buffer(sizeof value);
    OCL_CALL(clRetainMemObject, buf[0]);
    OCL_CALL(clEnqueueReadBuffer, queue, buf[0], CL_FALSE, 0, sizeof *out, out, 0, NULL, NULL);
    OCL_CALL(clEnqueueFillBuffer, queue, buf[1], &value, sizeof value, 0, sizeof value, 0, NULL,
             later);
    OCL_CALL(clWaitForEvents, 1, later);
    OCL_ASSERT_EQUAL(*out, 8);
}

OCL_CASE(dumped, "Fails in ways that --dump must explain.")
{
    OCL_UTEST("among_equals");
    OCL_UTEST("with_tolerance", .run = with_tolerance);
    OCL_UTEST("around_zero", .run = around_zero);
    OCL_UTEST("without_evidence", .run = without_evidence);
    OCL_UTEST("plain_condition", .run = plain_condition);
    OCL_UTEST("doubtful_conditions", .run = doubtful_conditions);
    OCL_UTEST("one_bit", .run = one_bit);
    OCL_UTEST("held_back", .run = held_back);
    OCL_UTEST("host_address", .run = host_address);
    OCL_UTEST("hang", .run = hang);
    OCL_UTEST("early_return", .run = early_return);
    OCL_UTEST("printed", .run = printed);
    OCL_UTEST("past_a_limit", .run = past_a_limit);
    OCL_UTEST("overwritten", .run = overwritten);
    OCL_UTEST("awaited_later", .run = awaited_later);
    OCL_UTEST("misaligned", .run = misaligned);
    OCL_UTEST("woken", .run = woken);
    OCL_UTEST("from_binary", .run = from_binary);
    OCL_UTEST("two_kinds", .run = two_kinds);
}
