/* The suggested group is the one that a launch without a local size gets. */

#include "utests/lib/dispatch.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

static const char *const spellings[] = {"extension", "core"};

/* Loaders older than OpenCL 3.1 lack the core function. A driver's dispatch table, which each of
 * its objects starts with, has it right after the last function of 3.0. */
static ocl_clGetKernelSuggestedLocalWorkSizeKHR_fn suggester(void)
{
    if (!ocl_axis_value("core"))
        return OCL_EXT(clGetKernelSuggestedLocalWorkSizeKHR);
    ocl_require_version(3, 1);

    void *function = OCL_DISPATCH_OF(queue)->table[OCL_SLOT_OF(clSetContextDestructorCallback) + 1];
    if (!function && OCL_HAS_ICD2_TAG(queue, clGetPlatformIDs))
        ocl_skip("the driver leaves its dispatch table to the loader");
    OCL_ASSERTM(function, "the dispatch table has no clGetKernelSuggestedLocalWorkSize");
    return function;
}

static void make_kernel(void)
{
    OCL_CREATE_KERNEL("device_suggested_size");
    buf[0] = ocl_output_buffer(3 * sizeof(cl_uint));
}

static void device_suggested_size(void)
{
    static const size_t ranges[][3] = {{1},      {97},     {4096},     {100000},
                                       {64, 48}, {7, 300}, {16, 9, 10}};
    const ocl_clGetKernelSuggestedLocalWorkSizeKHR_fn suggest = suggester();

    make_kernel();
    OCL_ARGS(buf[0]);
    for (size_t i = 0; i < OCL_COUNT(ranges); i++) {
        const size_t *range = ranges[i];
        const cl_uint dimensions = range[2] ? 3 : range[1] ? 2 : 1;

        OCL_CHECK("%zux%zux%zu", range[0], ocl_max(range[1], 1), ocl_max(range[2], 1))
            for (size_t offset = 0; offset <= 3; offset += 3) {
                size_t *suggested = ocl_alloc_zeroed(dimensions * sizeof *suggested);

                ocl_offsets[0] = offset;
                OCL_CALL(suggest, queue, kernel, dimensions, ocl_offsets, range, suggested);
                ocl_output(buf[0]);
                ocl_launch(kernel, dimensions, range, NULL);
                const cl_uint *used = ocl_read(buf[0]);
                OCL_ASSERT_EACH_EQUAL(axis, dimensions, used[axis], suggested[axis]);
            }
    }
}

#define CHECK_REFUSED(name, error, ...)                                                            \
    OCL_CHECK(name)                                                                                \
    OCL_ASSERT_ERROR(suggest(__VA_ARGS__), error, "Kernel Object Queries")

static void errors(void)
{
    const ocl_clGetKernelSuggestedLocalWorkSizeKHR_fn suggest = suggester();
    const size_t *range = OCL_SIZES(8, 8, 8, 8, 8, 8, 8, 8);
    const cl_uint too_many = ocl_device_number(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS) + 1;
    size_t *answer = ocl_scratch();

    make_kernel();
    CHECK_REFUSED("arguments_unset", CL_INVALID_KERNEL_ARGS, queue, kernel, 1, NULL, range, answer);
    OCL_ARGS(buf[0]);
    CHECK_REFUSED("no_kernel", CL_INVALID_KERNEL, queue, NULL, 1, NULL, range, answer);
    CHECK_REFUSED("other_context", CL_INVALID_CONTEXT, ocl_new_queue(ocl_new_context(), 0), kernel,
                  1, NULL, range, answer);
    CHECK_REFUSED("too_many_dimensions", CL_INVALID_WORK_DIMENSION, queue, kernel, too_many, NULL,
                  range, answer);
    CHECK_REFUSED("no_range", CL_INVALID_GLOBAL_WORK_SIZE, queue, kernel, 1, NULL, NULL, answer);
    CHECK_REFUSED("empty_range", CL_INVALID_GLOBAL_WORK_SIZE, queue, kernel, 2, NULL,
                  OCL_SIZES(8, 0), answer);
    CHECK_REFUSED("offset_wraps", CL_INVALID_GLOBAL_OFFSET, queue, kernel, 1, OCL_SIZES(SIZE_MAX),
                  range, answer);
    CHECK_REFUSED("no_answer", CL_INVALID_VALUE, queue, kernel, 1, NULL, range, NULL);
}

OCL_CASE(device_suggested_size,
         "Holds the suggested local size against the one that a launch gets.")
{
    OCL_AXIS_NAMES(core, spellings) {
        const char *covers = core ? "OpenCL_3.1" : "cl_khr_suggested_local_work_size";

        OCL_UTEST("{core}", .covers = covers);
        OCL_UTEST("{core}_errors", .run = errors, .covers = covers);
    }
}

OCL_CLAUSE("Kernel Object Queries")
