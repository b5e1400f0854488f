/* Copies within one allocation: regions that share a byte are refused, all others are copied. */
#include "pitched.h"
#include "tracked_buffer.h"

#define CLAUSE "Reading, Writing and Copying Buffer Objects"

enum relation { SAME_BUFFER, SAME_SUB_BUFFER, SIBLINGS, RELATIONS };
static const char *const relation_names[RELATIONS] = {"buffer", "sub_buffer", "siblings"};

enum { ROW = 11, ROWS = 8, SLICES = 8, SLICE = ROW * ROWS, SIZE = SLICE * SLICES };

struct ends {
    struct tracked_buffer from, to;
    size_t from_shift; /* where the shared bytes start in `from`; in `to` they start at 0 */
};

static struct ends create_ends(enum relation relation, bool overlapping)
{
    if (relation != SIBLINGS) {
        const struct tracked_buffer only =
            track_buffer(relation == SAME_BUFFER ? BUFFER_PLAIN : BUFFER_SUB, SIZE);

        return (struct ends){only, only, 0};
    }

    /* The specification can be read to refuse any copy between sub-buffers that overlap, so those
     * for the valid copies do not. */
    const size_t step = ocl_round_up(SIZE, sub_buffer_margin());
    const struct tracked_buffer parent = track_buffer(BUFFER_PLAIN, 3 * step);
    const size_t shift = overlapping ? step : 0;

    return (struct ends){track_sub_buffer(&parent, step, shift + SIZE),
                         track_sub_buffer(&parent, 2 * step, SIZE), shift};
}

static void buffer_overlap_linear(void)
{
    enum { FROM = 40, LENGTH = 17 };
    const bool refused = ocl_axis(1);
    const struct ends ends = create_ends(ocl_axis(0), refused);

    for (size_t to = FROM - LENGTH - 1; to <= FROM + LENGTH + 1; to++) {
        if ((to + LENGTH > FROM && to < FROM + LENGTH) != refused)
            continue;
        ocl_trying("%d bytes from %d to %zu", LENGTH, FROM, to);
        OCL_ASSERT_ERROR(clEnqueueCopyBuffer(queue, ends.from.object, ends.to.object,
                                             ends.from_shift + FROM, to, LENGTH, 0, NULL, NULL),
                         refused ? CL_MEM_COPY_OVERLAP : CL_SUCCESS, CLAUSE);
        if (!refused)
            memcpy(ends.to.expected + to, ends.from.expected + FROM, LENGTH);
        assert_buffer(&ends.to);
    }
}

static void buffer_overlap_rect(void)
{
    const size_t region[3] = {3, 2, 2}, from[3] = {4, 3, 3};
    const bool refused = ocl_axis(1);
    const struct ends ends = create_ends(ocl_axis(0), refused);
    const size_t shifted[3] = {from[0] + ends.from_shift, from[1], from[2]};
    const struct pitched source = {ends.from.expected, ROW, SLICE};
    const struct pitched target = {ends.to.expected, ROW, SLICE};

    /* Every position around the source, interleaved ones included. */
    for (size_t at = 0; at < SIZE; at++) {
        const size_t to[3] = {at % ROW, at / ROW % ROWS, at / SLICE};

        if (to[0] + region[0] > ROW || to[1] + region[1] > ROWS || to[2] + region[2] > SLICES ||
            regions_overlap(from, to, region) != refused)
            continue;
        ocl_trying("3x2x2 from (4, 3, 3) to (%zu, %zu, %zu), pitches %d and %d", to[0], to[1],
                   to[2], ROW, SLICE);
        OCL_ASSERT_ERROR(clEnqueueCopyBufferRect(queue, ends.from.object, ends.to.object, shifted,
                                                 to, region, ROW, SLICE, ROW, SLICE, 0, NULL, NULL),
                         refused ? CL_MEM_COPY_OVERLAP : CL_SUCCESS, CLAUSE);
        if (!refused)
            pitched_copy(pitched_from(target, to), pitched_from(source, from), region);
        assert_buffer(&ends.to);
    }
}

static void declare_relations(void)
{
    for (int relation = 0; relation < RELATIONS; relation++) {
        OCL_UTEST(ocl_format("%s_apart", relation_names[relation]), .axes = {relation, false});
        OCL_UTEST(ocl_format("%s_refused", relation_names[relation]), .axes = {relation, true});
    }
}

OCL_CASE(buffer_overlap_linear, "Copies within an allocation fail exactly where they overlap.")
{
    declare_relations();
}

OCL_CASE(buffer_overlap_rect, "Box copies within an allocation fail exactly where they overlap.")
{
    declare_relations();
}
