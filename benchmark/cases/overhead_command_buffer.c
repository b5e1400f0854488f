/* A series of small launches: enqueued one by one, and replayed from a command buffer. */
#include "utests/lib/command_buffer.h"
#include "utests/lib/overhead.h"

enum { ENQUEUED, REPLAYED, MOST_LAUNCHES = 1 << 16 };
static const char *const methods[] = {"enqueued", "replayed"};

/* Each launch waits for the one before, as in an in-order queue. */
static cl_command_buffer_khr record(const struct ocl_command *launch, size_t launches)
{
    cl_command_buffer_khr recorded = ocl_new_command_buffer(queue, 0);
    cl_sync_point_khr previous = 0, point;

    for (size_t i = 0; i < launches; i++, previous = point)
        OCL_CALL(
            ocl_record, launch,
            OCL_INTO(recorded, .waits = i > 0, .wait_list = i ? &previous : NULL, .point = &point));
    return ocl_finalize(recorded);
}

static void overhead_command_buffer(void)
{
    const size_t launches = ocl_param("launches");
    const bool is_replayed = ocl_axis_value("method") == REPLAYED;
    /* Looked up once, outside the time. */
    const ocl_clEnqueueCommandBufferKHR_fn replay =
        is_replayed ? OCL_EXT(clEnqueueCommandBufferKHR) : NULL;

    if (launches > MOST_LAUNCHES)
        ocl_skip("a series has at most %d launches", MOST_LAUNCHES);
    ocl_prepare_counter();
    struct ocl_command launch = {CL_COMMAND_NDRANGE_KERNEL, .region = {1, 1}, .kernel = kernel};
    cl_command_buffer_khr recorded = is_replayed ? record(&launch, launches) : NULL;

    OCL_MEASURE(.counts = "the whole series and its clFinish") {
        if (is_replayed)
            OCL_CALL(replay, 0, NULL, recorded, 0, NULL, NULL);
        else
            for (size_t i = 0; i < launches; i++)
                OCL_CALL(ocl_enqueue, &launch, queue, 0, NULL, NULL);
        /* The time runs up to the clFinish with which this block begins. */
        OCL_UNTIMED() {
            if (is_replayed)
                ocl_await_executable(recorded);
        }
    }

    OCL_ASSERT_EQUAL(ocl_counter(), (cl_uint)(ocl_iterations() * launches));
}

OCL_CASE(overhead_command_buffer, "Times a command buffer against the same launches, enqueued.")
{
    OCL_AXIS_NUMBERS(count, 1, 64, 1024)
        OCL_AXIS_NAMES(method, methods)
            OCL_BENCHMARK("{method}_{launches}", .params = ocl_format("launches=%ld", count),
                          .slow = count != 64);
}
