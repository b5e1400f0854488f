/* Pitches, patterns and flags that buffer commands must refuse, although they stay in bounds. */
#include "tracked_buffer.h"

#define CLAUSE "Buffer Objects, the command's errors"

enum { SIZE = 1024 };
enum rect_command { READ_RECT, WRITE_RECT, COPY_RECT };

static const struct bad_rect {
    size_t region[3], row_pitch, slice_pitch;
} bad_rects[] = {
    {{0, 2, 2}, 8, 32}, {{4, 0, 2}, 8, 32}, {{4, 2, 0}, 8, 32}, /* empty */
    {{4, 2, 2}, 3, 0},                                          /* rows that overlap */
    {{4, 3, 2}, 8, 17},                                         /* slices that overlap */
};

/* `own` has the pitches for `buffer`, and `other` those for the far side. */
static cl_int enqueue_rect(cl_mem buffer, const size_t region[3], const struct bad_rect *own,
                           const struct bad_rect *other)
{
    const size_t origin[3] = {0};

    switch (ocl_axis(0)) {
    case READ_RECT:
        return clEnqueueReadBufferRect(queue, buffer, CL_TRUE, origin, origin, region,
                                       own->row_pitch, own->slice_pitch, other->row_pitch,
                                       other->slice_pitch, ocl_alloc(SIZE), 0, NULL, NULL);
    case WRITE_RECT:
        return clEnqueueWriteBufferRect(queue, buffer, CL_TRUE, origin, origin, region,
                                        own->row_pitch, own->slice_pitch, other->row_pitch,
                                        other->slice_pitch, ocl_alloc_zeroed(SIZE), 0, NULL, NULL);
    default:
        return clEnqueueCopyBufferRect(queue, buffer, ocl_output_buffer(SIZE), origin, origin,
                                       region, own->row_pitch, own->slice_pitch, other->row_pitch,
                                       other->slice_pitch, 0, NULL, NULL);
    }
}

static void buffer_bad_rect(void)
{
    const struct bad_rect packed = {0};
    cl_mem buffer = track_buffer(BUFFER_PLAIN, SIZE).object;

    for (size_t i = 0; i < OCL_COUNT(bad_rects); i++) {
        const struct bad_rect *bad = &bad_rects[i];

        ocl_trying("%zux%zux%zu with pitches %zu and %zu", bad->region[0], bad->region[1],
                   bad->region[2], bad->row_pitch, bad->slice_pitch);
        OCL_ASSERT_ERROR(enqueue_rect(buffer, bad->region, bad, &packed), CL_INVALID_VALUE, CLAUSE);
        OCL_ASSERT_ERROR(enqueue_rect(buffer, bad->region, &packed, bad), CL_INVALID_VALUE, CLAUSE);
    }
}

OCL_CASE(buffer_bad_rect, "Empty boxes, and pitches too small on either side, are refused.")
{
    OCL_UTEST("read", .axes = {READ_RECT});
    OCL_UTEST("write", .axes = {WRITE_RECT});
    OCL_UTEST("copy", .axes = {COPY_RECT});
}

static void buffer_bad_fill(void)
{
    const size_t width = ocl_axis(0), offset = ocl_axis(1), size = ocl_axis(2);
    const struct tracked_buffer buffer = track_buffer(BUFFER_PLAIN, SIZE);

    OCL_ASSERT_ERROR(clEnqueueFillBuffer(queue, buffer.object, ocl_alloc_zeroed(SIZE), width,
                                         offset, size, 0, NULL, NULL),
                     CL_INVALID_VALUE, "Filling Buffer Objects");
    assert_buffer(&buffer);
}

OCL_CASE(buffer_bad_fill,
         "A pattern of no valid width, or that does not tile the span, is refused.")
{
    OCL_UTEST("width_0", .axes = {0, 0, 8});
    OCL_UTEST("width_3", .axes = {3, 0, 12});
    OCL_UTEST("width_256", .axes = {256, 0, 512});
    OCL_UTEST("offset", .axes = {4, 2, 8});
    OCL_UTEST("size", .axes = {4, 4, 6});
}

static void buffer_bad_map(void)
{
    cl_mem buffer = track_buffer(BUFFER_PLAIN, SIZE).object;
    cl_int status;

    clEnqueueMapBuffer(queue, buffer, CL_TRUE, ocl_axis(0), 0, ocl_axis(1), 0, NULL, NULL, &status);
    OCL_ASSERT_ERROR(status, CL_INVALID_VALUE, "Mapping Buffer Objects");
}

OCL_CASE(buffer_bad_map, "An empty mapping, or one with flags that exclude each other, is refused.")
{
    OCL_UTEST("empty", .axes = {CL_MAP_READ, 0});
    OCL_UTEST("read_invalidate", .axes = {CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION, SIZE});
    OCL_UTEST("write_invalidate", .axes = {CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION, SIZE});
}
