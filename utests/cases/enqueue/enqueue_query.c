#include "utests/lib/device_queue.h"
#include "utests/lib/language.h"

enum { LARGEST_CHILD_GROUP = 100 };

static const struct ocl_named_results *run(const char *options)
{
    return ocl_run_parent("enqueue_query.cl", "enqueue_query", options, 1, 1);
}

static void enqueue_query(void)
{
    const struct ocl_named_results *results = run("-DSUB_GROUPS=0");
    const cl_int size = *ocl_read_result(results, "group_size");

    OCL_CHECK("group_size")
        OCL_ASSERT(size >= 1 && (size_t)size <= ocl_device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE));
    OCL_CHECK("preferred_multiple")
        OCL_ASSERT(*ocl_read_result(results, "preferred_multiple") >= 1);
    OCL_CHECK_RESULT(results, actual_group_size, i, ocl_min(size, LARGEST_CHILD_GROUP));
}

static void sub_groups(void)
{
    if (!ocl_has_sub_group_functions())
        ocl_skip("needs sub-groups");
    const struct ocl_named_results *results = run("-DSUB_GROUPS=1");
    const cl_int count = *ocl_read_result(results, "actual_sub_group_count");
    const cl_int largest = *ocl_read_result(results, "actual_sub_group_size");

    OCL_ASSERT(count >= 1 && largest >= 1);
    OCL_CHECK_RESULT(results, sub_group_count, i, count);
    OCL_CHECK_RESULT(results, sub_group_size, i, largest);
}

OCL_CASE(enqueue_query, "What a kernel is told about a block holds when the block runs.")
{
    OCL_UTEST("work_group");
    /* Intel's compiler hangs on it. */
    OCL_UTEST("sub_group", .run = sub_groups, .slow = true);
}

OCL_CLAUSE("OpenCL C, Built-in Functions - Kernel Query Functions; OpenCL C, Sub-Group Functions")
OCL_COVERS("__opencl_c_device_enqueue")
