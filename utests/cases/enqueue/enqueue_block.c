#include "utests/lib/device_queue.h"

enum { ITEMS = 12 };

static const struct ocl_named_results *run(const char *name, size_t parents)
{
    return ocl_run_parent("enqueue_block.cl", name, "", parents, ITEMS);
}

static void enqueue_block(void)
{
    const struct ocl_named_results *results = run("called_directly", ITEMS);

    OCL_CHECK_RESULT(results, captured_by_value, i, 7 * i + 3);
    OCL_CHECK_RESULT(results, captured_pointer, i, 8);
    OCL_CHECK_RESULT(results, program_scope_block, i, 3 * i);
    OCL_CHECK_RESULT(results, nested_literal, i, i - 3);
}

static void captures(void)
{
    const struct ocl_named_results *results = run("captures", 1);

    OCL_CHECK_FIRST_RESULTS(results, success, i, 1, true);
    OCL_CHECK_RESULT(results, scalars, i, -3 + 1);
    OCL_CHECK_RESULT(results, vector, i, 2 + 60000);
    OCL_CHECK_RESULT(results, in_struct, i, 1 + 40 - 300);
    OCL_CHECK_RESULT(results, program_variable, i, 6);
    OCL_CHECK_RESULT(results, block_variable, i, i - 3);
    OCL_CHECK_RESULT(results, kernel_as_block, i, i * i);
    OCL_CHECK_RESULT(results, loop_counter, i, 2 * i);
}

static void local_arguments(void)
{
    const struct ocl_named_results *results = run("local_arguments", 1);

    OCL_CHECK_RESULT(results, first_local, i, i);
    OCL_CHECK_RESULT(results, second_local, i, 100 * i);
}

static void flags(void)
{
    const struct ocl_named_results *results = run("flags", ITEMS);

    OCL_CHECK_RESULT(results, no_wait, i, i);
    OCL_CHECK_RESULT(results, wait_work_group, i, 5 * i);
    OCL_CHECK_RESULT(results, wait_kernel, i, 5 * i);
}

static void nesting(void)
{
    const struct ocl_named_results *results = run("nesting", 1);

    OCL_CHECK_RESULT(results, tree, i, 100 * (i % 3) + i / 3);
    OCL_CHECK_RESULT(results, chain, i, 1 << i);
}

OCL_CASE(enqueue_block, "Blocks, called or enqueued by a kernel: captures, flags and nesting.")
{
    OCL_UTEST("called_directly");
    OCL_UTEST("captures", .run = captures);
    OCL_UTEST("local_arguments", .run = local_arguments);
    OCL_UTEST("flags", .run = flags);
    OCL_UTEST("nesting", .run = nesting);
}

OCL_CLAUSE("OpenCL C, Blocks; OpenCL C, Enqueuing Kernels")
OCL_COVERS("__opencl_c_device_enqueue OpenCL_2.0 OpenCL_C_2.0")
