#include "utests/lib/building.h"
#include "utests/lib/device_queue.h"
#include "utests/lib/language.h"

enum { ITEMS = 12 };

static const struct ocl_named_results *run(const char *name)
{
    return ocl_run_parent("enqueue_event.cl", name, "", 1, ITEMS);
}

static void enqueue_event(void)
{
    const struct ocl_named_results *results = run("wait_lists");

    OCL_CHECK_RESULT(results, two_events, i, 11 * i);
    OCL_CHECK_RESULT(results, with_local_argument, i, 11 * i + 1);
}

static void user_event(void)
{
    const struct ocl_named_results *results = run("user_event");

    OCL_CHECK_FIRST_RESULTS(results, valid, i, 1, true);
    OCL_CHECK_RESULT(results, set_by_child, i, 50 + i);
}

static void marker(void)
{
    const struct ocl_named_results *results = run("marker");

    OCL_CHECK_FIRST_RESULTS(results, marker_success, i, 1, true);
    OCL_CHECK_RESULT(results, after_marker, i, 7 * i + 1);
}

static void grandchildren(void)
{
    const struct ocl_named_results *results = run("grandchildren");

    OCL_CHECK_RESULT(results, after_family, i, 9 * i + 1);
}

static void profiling(void)
{
    const double start = ocl_now();
    const struct ocl_named_results *results = run("profiling");

    OCL_CHECK_RESULT(results, profiled, i, i);
    OCL_CHECK("child_times") {
        struct {
            cl_ulong until_end, until_complete;
        } times;
        memcpy(&times, ocl_read_result(results, "times"), sizeof times);
        OCL_ASSERT(times.until_end <= times.until_complete);
        /* A second is added for the coarsest of clocks. */
        OCL_ASSERT(times.until_complete < 1e9 * (ocl_now() - start + 1));
    }
    OCL_CHECK("parent_times") {
        cl_command_queue timed;
        cl_event *parent = ocl_event();
        OCL_CALL2(clCreateCommandQueue, timed, ctx, device, CL_QUEUE_PROFILING_ENABLE);
        OCL_CALL(clEnqueueNDRangeKernel, timed, kernel, 1, NULL, globals, locals, 0, NULL, parent);
        OCL_CALL(clWaitForEvents, 1, parent);
        OCL_ASSERT(OCL_QUERY(clGetEventProfilingInfo, *parent, CL_PROFILING_COMMAND_END) <=
                   OCL_QUERY(clGetEventProfilingInfo, *parent, CL_PROFILING_COMMAND_COMPLETE));
    }
}

static void null_event(void)
{
    const char *language = ocl_require_language_2_feature("__opencl_c_device_enqueue");

    ocl_build(ocl_probe_source("", "is_valid_event(CLK_NULL_EVENT)"), language);
    ocl_check_probe("is_valid", program, false);
}

OCL_CASE(enqueue_event, "Events, markers and profiling on a device queue.")
{
    OCL_UTEST("wait_lists");
    OCL_UTEST("user_event", .run = user_event);
    OCL_UTEST("null_event", .run = null_event);
    OCL_UTEST("marker", .run = marker);
    OCL_UTEST("grandchildren", .run = grandchildren);
    OCL_UTEST("profiling", .run = profiling);
}

OCL_CLAUSE("OpenCL C, Built-in Functions - Event Functions; OpenCL C, Determining When a Parent "
           "Kernel has Finished Execution")
OCL_COVERS("__opencl_c_device_enqueue")
