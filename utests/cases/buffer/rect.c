/* clEnqueueReadBufferRect, clEnqueueWriteBufferRect and clEnqueueCopyBufferRect. */
#include "pitched.h"
#include "submission.h"
#include "tracked_buffer.h"

enum { RANDOM_RECTS = 20 };

struct side {
    size_t origin[3], row_pitch, slice_pitch;
};

struct rect {
    size_t region[3];
    struct side from, to;
};

static const struct rect edges[] = {
    {{5, 3, 2}, {{3, 2, 1}, 11, 66}, {{1, 4, 2}, 7, 56}},
    {{1, 1, 1}, {{0, 0, 0}, 0, 0}, {{0, 0, 0}, 0, 0}},
    {{1, 9, 1}, {{6, 0, 0}, 7, 0}, {{0, 0, 0}, 0, 0}},
    {{1, 1, 9}, {{0, 0, 0}, 0, 0}, {{2, 1, 0}, 3, 6}},
    {{9, 4, 1}, {{1, 1, 0}, 12, 0}, {{2, 0, 0}, 20, 0}},
    {{9, 4, 1}, {{2, 0, 0}, 20, 0}, {{1, 1, 0}, 12, 0}},
    /* Packed rows or slices, which drivers merge, with origins that must still count. */
    {{16, 4, 3}, {{0, 0, 1}, 0, 0}, {{0, 0, 2}, 16, 64}},
    {{16, 4, 3}, {{0, 1, 0}, 16, 96}, {{0, 2, 1}, 0, 112}},
    {{16, 4, 3}, {{0, 0, 0}, 32, 0}, {{0, 0, 0}, 0, 0}},
    {{13, 5, 1}, {{2, 1, 3}, 16, 96}, {{2, 1, 3}, 16, 96}},
    {{64, 8, 2}, {{64, 1, 1}, 256, 4096}, {{128, 2, 0}, 192, 1920}},
    /* Past 16 bits in each count, and several MB in all. */
    {{65539, 2, 1}, {{1, 1, 0}, 65543, 0}, {{0, 0, 0}, 0, 0}},
    {{1, 65539, 1}, {{0, 0, 0}, 0, 0}, {{1, 0, 0}, 2, 0}},
    {{1021, 67, 31}, {{3, 1, 1}, 1024, 1024 * 68}, {{5, 2, 0}, 1031, 1031 * 70}},
};

static struct side random_side(const size_t region[3])
{
    struct side side;

    for (int axis = 0; axis < 3; axis++)
        side.origin[axis] = ocl_random_below(4);
    side.row_pitch = side.origin[0] + region[0] + ocl_random_below(3);
    side.slice_pitch = side.row_pitch * (side.origin[1] + region[1] + ocl_random_below(3));
    return side;
}

static struct rect random_rect(void)
{
    struct rect rect;

    for (int axis = 0; axis < 3; axis++)
        rect.region[axis] = 1 + ocl_random_below(axis ? 6 : 70);
    rect.from = random_side(rect.region);
    rect.to = random_side(rect.region);
    return rect;
}

/* Whole slices, unless the variant asks for memory that ends with the box's last byte. */
static size_t side_size(const struct side *side, const size_t region[3])
{
    const bool tight = ocl_axis(2);
    const struct pitched memory = pitched_memory(NULL, side->row_pitch, side->slice_pitch, region);
    const size_t first =
        side->origin[2] * memory.slice_pitch + side->origin[1] * memory.row_pitch + side->origin[0];

    if (!tight)
        return first + region[2] * memory.slice_pitch;
    return first + (region[2] - 1) * memory.slice_pitch + (region[1] - 1) * memory.row_pitch +
           region[0];
}

static struct pitched side_in(uint8_t *memory, const struct side *side, const size_t region[3])
{
    return pitched_from(pitched_memory(memory, side->row_pitch, side->slice_pitch, region),
                        side->origin);
}

static void model_rect(const struct rect *rect, uint8_t *from, uint8_t *to)
{
    pitched_copy(side_in(to, &rect->to, rect->region), side_in(from, &rect->from, rect->region),
                 rect->region);
}

static void read_rect(const struct rect *rect, struct submission submission)
{
    const struct side *from = &rect->from, *to = &rect->to;
    const struct tracked_buffer buffer = track_buffer(ocl_axis(0), side_size(from, rect->region));
    const struct tracked_host host = track_host(side_size(to, rect->region));

    model_rect(rect, buffer.expected, host.expected);
    OCL_CALL(clEnqueueReadBufferRect, queue, buffer.object, submission.blocking, from->origin,
             to->origin, rect->region, from->row_pitch, from->slice_pitch, to->row_pitch,
             to->slice_pitch, host.actual, SUBMISSION_EVENTS(submission));
    await_submission(submission);
    assert_host(&host);
    assert_buffer(&buffer);
}

static void write_rect(const struct rect *rect, struct submission submission)
{
    const struct side *from = &rect->from, *to = &rect->to;
    const struct tracked_buffer buffer = track_buffer(ocl_axis(0), side_size(to, rect->region));
    uint8_t *data = ocl_random_bytes(side_size(from, rect->region));

    model_rect(rect, data, buffer.expected);
    OCL_CALL(clEnqueueWriteBufferRect, queue, buffer.object, submission.blocking, to->origin,
             from->origin, rect->region, to->row_pitch, to->slice_pitch, from->row_pitch,
             from->slice_pitch, data, SUBMISSION_EVENTS(submission));
    await_submission(submission);
    memset(data, OCL_POISON, side_size(from, rect->region));
    assert_buffer(&buffer);
}

static void copy_rect(const struct rect *rect, struct submission submission)
{
    const struct side *from = &rect->from, *to = &rect->to;
    const struct tracked_buffer source = track_buffer(ocl_axis(0), side_size(from, rect->region));
    const struct tracked_buffer target = track_buffer(ocl_axis(1), side_size(to, rect->region));

    model_rect(rect, source.expected, target.expected);
    OCL_CALL(clEnqueueCopyBufferRect, queue, source.object, target.object, from->origin, to->origin,
             rect->region, from->row_pitch, from->slice_pitch, to->row_pitch, to->slice_pitch,
             SUBMISSION_EVENTS(submission));
    await_submission(submission);
    assert_buffer(&target);
    assert_buffer(&source);
}

static const char *describe_side(const struct side *side)
{
    return ocl_format("(%zu, %zu, %zu) with pitches %zu and %zu", side->origin[0], side->origin[1],
                      side->origin[2], side->row_pitch, side->slice_pitch);
}

static void for_each_rect(void (*command)(const struct rect *, struct submission))
{
    for (size_t i = 0; i < OCL_COUNT(edges) + RANDOM_RECTS; i++) {
        const struct rect rect = i < OCL_COUNT(edges) ? edges[i] : random_rect();
        const struct submission submission = submission_for(i);

        ocl_trying("%zux%zux%zu from %s to %s, %s", rect.region[0], rect.region[1], rect.region[2],
                   describe_side(&rect.from), describe_side(&rect.to), submission.name);
        command(&rect, submission);
    }
}

static void buffer_read_rect(void)
{
    for_each_rect(read_rect);
}

static void buffer_write_rect(void)
{
    for_each_rect(write_rect);
}

static void buffer_copy_rect(void)
{
    for_each_rect(copy_rect);
}

OCL_CASE(buffer_read_rect, "Reads boxes, with origins and pitches on both sides.")
{
    declare_buffer_kinds();
    OCL_UTEST("tight", .axes = {BUFFER_PLAIN, BUFFER_PLAIN, true});
}

OCL_CASE(buffer_write_rect, "Writes boxes, with origins and pitches on both sides.")
{
    declare_buffer_kinds();
    OCL_UTEST("tight", .axes = {BUFFER_PLAIN, BUFFER_PLAIN, true});
}

OCL_CASE(buffer_copy_rect, "Copies boxes between buffers, with origins and pitches on both sides.")
{
    declare_buffer_pairs();
    OCL_UTEST("tight", .axes = {BUFFER_PLAIN, BUFFER_PLAIN, true});
}
