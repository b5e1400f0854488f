/* Outputs that are overrun, never read, or released while their handles are used again. */
#include "utests/utest_helper.h"

enum { COUNT = 61, BYTES = COUNT * sizeof(cl_uint) };

static void prepare(size_t work_items)
{
    OCL_CREATE_KERNEL("count_up");
    buf[0] = ocl_output_buffer(BYTES);
    OCL_ARGS(buf[0]);
    globals[0] = work_items;
}

static void mapped(void)
{
    prepare(COUNT + ocl_axis_value("beyond"));
    OCL_NDRANGE(1);
    OCL_MAP_BUFFER(0);
    OCL_ASSERT_EACH_EQUAL(i, COUNT, ((cl_uint *)buf_data[0])[i], i);
}

static void read_plainly(void)
{
    prepare(COUNT + ocl_axis_value("beyond"));
    OCL_NDRANGE(1);
    cl_uint last = 0;
    OCL_CALL(clEnqueueReadBuffer, queue, buf[0], CL_TRUE, BYTES - sizeof last, sizeof last, &last,
             0, NULL, NULL);
    OCL_ASSERT_EQUAL(last, COUNT - 1);
}

static void in_svm(void)
{
    ocl_require_version(2, 0);
    if (!ocl_device_number(CL_DEVICE_SVM_CAPABILITIES))
        ocl_skip("needs SVM");
    OCL_CREATE_KERNEL("count_up");
    OCL_CALL(clSetKernelArgSVMPointer, kernel, 0, ocl_output_svm(CL_MEM_READ_WRITE, BYTES));
    globals[0] = COUNT + ocl_axis_value("beyond");
    OCL_NDRANGE(1);
}

OCL_NAMED_CASE(overrun, "overrun", mapped, "Writes to the end of an output, or past it.")
{
    OCL_AXIS_NUMBERS(beyond, 0, 3) {
        OCL_UTEST("mapped_{beyond}");
        OCL_UTEST("read_{beyond}", .run = read_plainly);
        OCL_UTEST("svm_{beyond}", .run = in_svm);
    }
}

static void never_read(void)
{
    prepare(COUNT);
    OCL_MEASURE(.bytes = BYTES) {
        OCL_NDRANGE(1);
    }
    OCL_ASSERT(ocl_iterations() > 0);
}

static void never_asserted(void)
{
    OCL_MEASURE(.bytes = BYTES) {
        OCL_FLUSH();
    }
}

static void first_time_only(void)
{
    ocl_require_version(3, 0);
    OCL_CREATE_KERNEL("count_up");
    OCL_CALL2(clCreateBufferWithProperties, buf[0], ctx, NULL, CL_MEM_READ_WRITE, BYTES, NULL);
    ocl_output(buf[0]);
    OCL_ARGS(buf[0]);
    globals[0] = COUNT;
    OCL_MEASURE(.bytes = BYTES) {
        if (ocl_iterations() == 1)
            OCL_NDRANGE(1);
    }
    const cl_uint *out = ocl_read(buf[0]);
    OCL_ASSERT_EACH_EQUAL(i, COUNT, out[i], i);
}

OCL_NAMED_CASE(unchecked, "unchecked", never_read, "Benchmarks that must give no figure.")
{
    OCL_BENCHMARK("never_read");
    OCL_BENCHMARK("never_asserted", .run = never_asserted);
    OCL_BENCHMARK("first_time_only", .run = first_time_only);
}

/* The allocators hand out a freed address again sooner or later. */
static void reused_handle(void)
{
    enum { TRIES = 64 };
    const cl_uint *input = ocl_random_bytes(BYTES);
    cl_mem buffers[TRIES];
    void *copies[TRIES];
    for (int i = 0; i < TRIES; i++) {
        OCL_CALL(clReleaseMemObject, ocl_output_buffer(BYTES));
        buffers[i] = ocl_input_buffer(input, BYTES);
        ocl_free(ocl_output_host(BYTES));
        copies[i] = memcpy(ocl_alloc(BYTES), input, BYTES);
    }
    OCL_MEASURE(.bytes = BYTES) {
        OCL_FLUSH();
    }
    for (int i = 0; i < TRIES; i++) {
        OCL_ASSERT_BYTES(ocl_read(buffers[i]), input, BYTES);
        OCL_ASSERT_BYTES(copies[i], input, BYTES);
    }
}

OCL_CASE(reused_handle, "Makes its inputs just after releasing outputs.")
{
    OCL_BENCHMARK(NULL);
}
