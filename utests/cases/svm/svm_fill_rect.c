/* PoCL's calls that fill a box of SVM repeat the pattern along each row, and nowhere else. */
#include "utests/lib/pocl_commands.h"
#include "utests/lib/tracked_command.h"

/* The first axis and the row pitch count patterns; the slice pitch counts rows. */
static const struct shape {
    const char *name;
    size_t origin[3], region[3], row_pitch, slice_pitch;
} shapes[] = {
    {"inner", {3, 2, 1}, {5, 3, 2}, 11, 6},
    {"packed_rows", {0, 1, 1}, {7, 3, 2}, 7, 5},
    {"packed_slices", {0, 0, 1}, {7, 3, 2}, 7, 3},
    {"column", {4, 0, 0}, {1, 9, 1}, 5, 9},
};

static void fill(const struct shape *shape, size_t width, const struct ocl_way *way)
{
    const size_t row_pitch = shape->row_pitch * width, slice_pitch = shape->slice_pitch * row_pitch;
    const size_t origin[3] = {shape->origin[0] * width, shape->origin[1], shape->origin[2]};
    const size_t region[3] = {shape->region[0] * width, shape->region[1], shape->region[2]};
    const struct ocl_memory *svm =
        ocl_track_buffer(&ocl_svm_kinds[OCL_COARSE_SVM], (origin[2] + region[2] + 1) * slice_pitch);
    const struct ocl_pitched model =
        ocl_pitched_at(ocl_pitched(svm->expected.start, 1, region, row_pitch, slice_pitch), origin);
    uint8_t *pattern = ocl_random_bytes(width);

    for (size_t row = 0; row < region[1] * region[2]; row++)
        for (size_t at = 0; at < region[0]; at += width)
            memcpy(ocl_row(model, region, row) + at, pattern, width);
    ocl_trying("%s, a pattern of %zu bytes, %s", shape->name, width, way->name);
    OCL_SEND(ocl_routed(way), CL_COMMAND_SVM_MEMFILL, .from.memory = pattern,
             .to = {NULL, svm->host.start, OCL_XYZ(origin), row_pitch, slice_pitch},
             .region = OCL_XYZ(region), .pattern_size = width);
    ocl_assert_memory(svm);
}

static void svm_fill_rect(void)
{
    /* A fill cannot block. */
    static const size_t turns[] = {1, 2, 4};

    ocl_require_route(&ocl_svm_kinds[OCL_COARSE_SVM]);
    for (size_t i = 0; i < OCL_COUNT(shapes); i++)
        for (size_t shift = 0; shift < 8; shift++)
            fill(&shapes[i], (size_t)1 << shift, ocl_way(turns[shift % OCL_COUNT(turns)]));
}

static const struct ocl_memory *new_small_svm(void)
{
    return ocl_track_buffer(&ocl_svm_kinds[OCL_COARSE_SVM], 1024);
}

static struct ocl_command small_fill(const struct ocl_memory *svm)
{
    return (struct ocl_command){CL_COMMAND_SVM_MEMFILL, .from.memory = ocl_random_bytes(4),
                                .to = {NULL, svm->host.start, {8, 2, 1}, 32, 256},
                                .region = {16, 3, 2}, .pattern_size = 4};
}

/* A recorded fill does nothing until its command buffer is enqueued. */
static void never_enqueued(void)
{
    ocl_require_extension(OCL_POCL_RECORDED_SVM);
    ocl_require_command_buffers(0);

    const struct ocl_memory *svm = new_small_svm();
    const struct ocl_command command = small_fill(svm);
    cl_command_buffer_khr recorded = ocl_new_command_buffer(queue, 0);

    OCL_CALL(ocl_record_by_pocl, &command, OCL_INTO(recorded));
    ocl_finalize(recorded);
    OCL_FINISH();
    ocl_assert_memory(svm);
}

/* No text lists this call's error codes, so any error serves as a refusal. */
static void foreign_event(void)
{
    ocl_require_extension(OCL_POCL_SVM_RECT);

    const struct ocl_memory *svm = new_small_svm();
    struct ocl_command command = small_fill(svm);
    cl_event foreign = ocl_open_gate(ocl_new_gate(ocl_new_context()));

    OCL_ASSERT(ocl_enqueue_svm_rect(&command, queue, 1, &foreign, NULL) < 0);
    OCL_FINISH();
    ocl_assert_memory(svm);
}

OCL_CASE(svm_fill_rect, "Fills boxes of SVM with patterns of 1 to 128 bytes.")
{
    /* Slow, because PoCL never completes such a fill. */
    OCL_AXIS_OF(vendor_route, ocl_vendor_routes, OCL_RECORDED_SVM_ROUTE + 1)
        OCL_UTEST("{vendor_route}", .covers = vendor_route->extension, .slow = true);
    OCL_UTEST("never_enqueued", .run = never_enqueued, .covers = OCL_POCL_RECORDED_SVM);
    OCL_UTEST("event_of_other_context", .run = foreign_event);
}

OCL_CLAUSE("SVM Operations")
