/* What it costs to create an object and to release it. The last one made is then put to work. */
#include "utests/lib/overhead.h"

enum { BUFFER_BYTES = 1024 * 1024 };

static void replace_buffer(void)
{
    OCL_CALL(clReleaseMemObject, buf[0]);
    OCL_CREATE_BUFFER(buf[0], CL_MEM_READ_WRITE, BUFFER_BYTES, NULL);
}

static void fill_word(cl_command_queue on, cl_mem buffer, cl_uint value)
{
    OCL_CALL(clEnqueueFillBuffer, on, buffer, &value, sizeof value, 0, sizeof value, 0, NULL, NULL);
}

static void assert_launch_counts_to(cl_uint expected)
{
    OCL_ARGS(buf[0], (cl_uint){1});
    OCL_NDRANGE(1);
    OCL_ASSERT_EQUAL(ocl_counter(), expected);
}

static void create_buffer(void)
{
    ocl_prepare_counter();

    OCL_MEASURE(.counts = "creating and releasing a buffer of 1 MiB that is never used") {
        replace_buffer();
    }

    fill_word(queue, buf[0], 1);
    assert_launch_counts_to(2);
}

/* Most drivers allocate only when a command needs the memory. */
static void create_used_buffer(void)
{
    cl_uint round = 0;

    ocl_prepare_counter();

    OCL_MEASURE(.counts = "creating a buffer of 1 MiB, filling one word, and releasing it") {
        replace_buffer();
        fill_word(queue, buf[0], ++round);
        OCL_FINISH();
    }

    assert_launch_counts_to(round + 1);
}

static void create_kernel(void)
{
    ocl_prepare_counter();

    OCL_MEASURE(.counts = "creating and releasing a kernel of a built program") {
        OCL_CALL(clReleaseKernel, kernel);
        OCL_CALL2(clCreateKernel, kernel, program, "count");
    }

    assert_launch_counts_to(1);
}

/* Returns what the queue reads back after filling in `value`. */
static cl_uint use_new_queue(cl_context context, cl_mem buffer, cl_uint value)
{
    cl_command_queue created;
    cl_uint read = 0;

    OCL_CALL2(clCreateCommandQueue, created, context, device, 0);
    fill_word(created, buffer, value);
    OCL_CALL(clEnqueueReadBuffer, created, buffer, CL_TRUE, 0, sizeof read, &read, 0, NULL, NULL);
    OCL_CALL(clReleaseCommandQueue, created);
    return read;
}

static void create_queue(void)
{
    size_t right_reads = 0;

    OCL_CREATE_BUFFER(buf[0], CL_MEM_READ_WRITE, sizeof(cl_uint), NULL);

    OCL_MEASURE(.counts = "a queue's life: creation, a fill, a read and release") {
        const cl_uint value = ocl_random();
        right_reads += use_new_queue(ctx, buf[0], value) == value;
    }

    OCL_ASSERT_EQUAL(right_reads, ocl_iterations());
}

static void create_context(void)
{
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)platform, 0};
    size_t right_reads = 0;

    OCL_MEASURE(.counts = "a further context's life, with a queue, a buffer, a fill and a read") {
        const cl_uint value = ocl_random();
        cl_context context;
        cl_mem buffer;

        OCL_CALL2(clCreateContext, context, properties, 1, &device, NULL, NULL);
        OCL_CALL2(clCreateBuffer, buffer, context, CL_MEM_READ_WRITE, sizeof(cl_uint), NULL);
        right_reads += use_new_queue(context, buffer, value) == value;
        OCL_CALL(clReleaseMemObject, buffer);
        OCL_CALL(clReleaseContext, context);
    }

    OCL_ASSERT_EQUAL(right_reads, ocl_iterations());
}

/* A process has only one first context, so this cannot be repeated inside OCL_MEASURE. */
static void start_up(void)
{
    ocl_prepare_counter();
    assert_launch_counts_to(1);
    ocl_note("counts", "loading the drivers, listing the devices and creating the first context");
    ocl_report_figure(1e6 * ocl_start_up_seconds(), "us");
}

OCL_NAMED_CASE(overhead_create, "overhead_create", create_buffer,
               "Times creating and releasing buffers, kernels, queues and contexts.")
{
    OCL_BENCHMARK("buffer", .run = create_buffer);
    OCL_BENCHMARK("used_buffer", .run = create_used_buffer);
    OCL_BENCHMARK("kernel", .run = create_kernel);
    OCL_BENCHMARK("queue", .run = create_queue);
    OCL_BENCHMARK("context", .run = create_context);
    OCL_BENCHMARK("first_context", .run = start_up);
}
