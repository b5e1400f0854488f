#include "utests/lib/launch_report.h"

#include "utests/lib/pointers.h"

struct report {
    cl_uint id[3], global_size[3], local_size[3], value;
};
enum { REPORT_WORDS = sizeof(struct report) / sizeof(cl_uint), SCRATCH_BYTES = 1024 };

cl_mem ocl_new_reports(void)
{
    return ocl_output_buffer(OCL_REPORT_SLOTS * sizeof(struct report));
}

struct ocl_reported_launch(ocl_new_reported_launch)(cl_uint dimensions,
                                                    const struct ocl_memory_kind *pointed)
{
    struct ocl_reported_launch launch = {
        .dimensions = dimensions, .global = {24, 1, 1}, .local = {2, 1, 1}};

    launch.pointed = ocl_track_buffer(pointed, sizeof(cl_uint));
    if (!kernel)
        OCL_CREATE_KERNEL("launch_report");
    ocl_require_group_shape(2, 1, 1);
    for (cl_uint axis = 0; axis < dimensions; axis++) {
        launch.offset[axis] = 5 + axis;
        launch.global[axis] += axis;
    }
    launch.reports = ocl_new_reports();
    launch.scalar = ocl_random();
    ocl_fill_random(&launch.vector, sizeof launch.vector);
    OCL_ARGS(launch.reports, launch.scalar, launch.vector);
    ocl_set_memory_argument(OCL_POINTED_ARG, launch.pointed, 0);
    OCL_SET_ARG(OCL_SCRATCH_ARG, SCRATCH_BYTES, NULL);
    return launch;
}

cl_int ocl_record_reported(const struct ocl_reported_launch *launch, struct ocl_recording how)
{
    return OCL_EXT(clCommandNDRangeKernelKHR)(
        how.into, how.queue, how.properties, kernel, launch->dimensions, launch->offset,
        launch->global, launch->local, how.waits, how.wait_list, how.point, how.handle);
}

void(ocl_assert_reports)(const struct ocl_reported_launch *launch)
{
    const size_t bytes = OCL_REPORT_SLOTS * sizeof(struct report);
    struct report *expected = memset(ocl_alloc(bytes), OCL_POISON, bytes);
    const cl_uint *reported = ocl_read(launch->reports);

    OCL_CALL(clEnqueueWriteBuffer, queue, launch->reports, CL_TRUE, 0, bytes, expected,
             OCL_NO_EVENTS);
    for (size_t slot = 0; slot < ocl_volume(launch->global); slot++) {
        for (size_t axis = 0, rest = slot; axis < 3; rest /= launch->global[axis++]) {
            expected[slot].id[axis] = launch->offset[axis] + rest % launch->global[axis];
            expected[slot].global_size[axis] = launch->global[axis];
            expected[slot].local_size[axis] = launch->local[axis];
        }
        expected[slot].value = launch->scalar + launch->vector.s[0] + 3 * launch->vector.s[3] +
                               *(const cl_uint *)launch->pointed->expected.start;
    }
    ocl_trying("reports of 10 words: 3 ids, 3 global sizes, 3 local sizes, the arguments' sum");
    OCL_ASSERT_EACH_EQUAL_2D(word, REPORT_WORDS, slot, OCL_REPORT_SLOTS,
                             reported[slot * REPORT_WORDS + word],
                             ((const cl_uint *)&expected[slot])[word]);
}
